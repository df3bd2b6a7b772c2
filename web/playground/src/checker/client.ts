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
  readonly #worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  readonly #waiting = new Map<number, (result: unknown) => void>();
  #nextId = 0;

  /** `onFailure` hears each message once: a text that crashes the checker does so at every keystroke. */
  constructor(onFailure: (message: string) => void) {
    const heard = new Set<string>();
    const fail = (message: string) => {
      if (!heard.has(message)) onFailure(message);
      heard.add(message);
    };
    this.#worker.addEventListener('error', () => fail('The checker could not start. Reload the page to try again.'));
    this.#worker.addEventListener('message', ({ data }: MessageEvent<Answer>) => {
      if (data.failure !== undefined) fail(data.failure);
      this.#waiting.get(data.id)?.(data.result);
      this.#waiting.delete(data.id);
    });
  }

  /** Resolves to nothing after a failure. */
  ask<M extends keyof Service>(
    method: M,
    ...args: Parameters<Service[M]>
  ): Promise<Awaited<ReturnType<Service[M]>> | undefined> {
    const id = this.#nextId++;
    this.#worker.postMessage({ id, method, args } satisfies Question);
    return new Promise((resolve) => this.#waiting.set(id, resolve as (result: unknown) => void));
  }
}
