// The second wasm, which is loaded on first use. It serves all that a page need not wait for before its first verdict.
import createBindings from 'bindings:command';
import { loadExtrasWasm } from '#load';
import { compile, Instance, type WasmSource } from './instance.js';

type Bindings = ReturnType<typeof createBindings>;

let loading: Promise<WebAssembly.Module> | undefined;
let instance: Instance<Bindings> | undefined;

function load(wasm?: WasmSource): Promise<WebAssembly.Module> {
  return (loading ??= (wasm ? compile(wasm) : loadExtrasWasm()).catch((cause: unknown) => {
    // The network may be back for the next call.
    loading = undefined;
    throw new Error(`cannot load command.wasm: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
  }));
}

/** Loads the second wasm ahead of its first use. Pass `crdcheck/command.wasm` where a bundler leaves it behind. */
export async function initExtras(wasm?: WasmSource): Promise<void> {
  await load(wasm);
}

/** @internal */
export async function callExtras<T>(action: (bindings: Bindings) => T): Promise<T> {
  const module = await load();
  if (!instance || instance.crashed) instance = new Instance(createBindings(), module);
  return instance.call(action);
}
