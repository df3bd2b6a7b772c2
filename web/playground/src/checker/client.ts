// The page's side of the worker.
import type { Service } from './service.js';

export interface Question {
  id: number;
  method: keyof Service;
  args: unknown[];
}

export interface Answer {
  id: number;
  result?: unknown;
  failure?: string;
}

export class Checker {
  readonly #onFailure: (message: string) => void;
  readonly #waiting = new Map<number, (result: unknown) => void>();
  readonly #heard = new Set<string>();
  /** Nothing once it has failed to start. */
  #worker: Worker | undefined;
  #nextId = 0;
  /** Why the last question that failed did. */
  failure = '';

  /** `onFailure` hears each message once: a text that crashes the checker does so at every keystroke. */
  constructor(onFailure: (message: string) => void) {
    this.#onFailure = onFailure;
    this.restart();
  }

  /** The new worker knows nothing of what the old one was told. */
  restart(): void {
    this.#stop();
    this.#heard.clear();
    this.#worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    this.#worker.addEventListener('error', () => {
      this.#fail('cannot start the checker');
      this.#stop();
    });
    this.#worker.addEventListener('message', ({ data }: MessageEvent<Answer>) => {
      if (data.failure !== undefined) this.#fail(data.failure);
      this.#waiting.get(data.id)?.(data.result);
      this.#waiting.delete(data.id);
    });
  }

  /** Resolves to nothing after a failure. */
  ask<M extends keyof Service>(
    method: M,
    ...args: Parameters<Service[M]>
  ): Promise<Awaited<ReturnType<Service[M]>> | undefined> {
    if (!this.#worker) return Promise.resolve(undefined);
    const id = this.#nextId++;
    this.#worker.postMessage({ id, method, args } satisfies Question);
    return new Promise((resolve) => this.#waiting.set(id, resolve as (result: unknown) => void));
  }

  #fail(message: string): void {
    this.failure = message;
    if (!this.#heard.has(message)) this.#onFailure(message);
    this.#heard.add(message);
  }

  #stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const resolve of this.#waiting.values()) resolve(undefined);
    this.#waiting.clear();
  }
}
