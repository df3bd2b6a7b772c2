// One instance of the wasm, and what happens when it traps.

/** The checker met a bug of its own or ran out of memory. */
export class CrashError extends Error {
  override name = 'CrashError';
}

/** The wasm's bytes, or its `WebAssembly.Module`, a type that only the DOM library declares. */
export type WasmSource = ArrayBuffer | ArrayBufferView | object;

/** @internal */
export const compile = async (wasm: WasmSource): Promise<WebAssembly.Module> =>
  wasm instanceof WebAssembly.Module ? wasm : WebAssembly.compile(wasm as BufferSource);

interface Bindings {
  initSync(options: { module: WebAssembly.Module }): unknown;
  panicMessage(): string | undefined;
}

function describeCrash(cause: unknown, panic: string | undefined): string {
  const message = cause instanceof Error ? cause.message : String(cause);
  // Rust aborts without a panic only when it gets no memory.
  if (panic === undefined && /unreachable|allocation failed/i.test(message)) return 'crdcheck ran out of memory';
  return `crdcheck crashed: ${panic ?? message}`;
}

/** @internal */
export class Instance<B extends Bindings> {
  readonly #bindings: B;
  #crash: CrashError | undefined;

  constructor(bindings: B, module: WebAssembly.Module) {
    bindings.initSync({ module });
    this.#bindings = bindings;
  }

  /** A trap may leave any part of the memory half-written, so nothing runs in it afterwards. */
  get crashed(): boolean {
    return this.#crash !== undefined;
  }

  call<T>(action: (bindings: B) => T): T {
    if (this.#crash) throw this.#crash;
    try {
      return action(this.#bindings);
    } catch (cause) {
      // eslint-disable-next-line preserve-caught-error -- a refusal is only its message
      if (typeof cause === 'string') throw new Error(cause);
      this.#crash = new CrashError(describeCrash(cause, this.#panicMessage()), { cause });
      throw this.#crash;
    }
  }

  #panicMessage(): string | undefined {
    try {
      return this.#bindings.panicMessage();
    } catch {
      return undefined;
    }
  }
}
