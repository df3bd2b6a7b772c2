// `crdcheck/lsp`. It is handed the wasm and imports nothing, so it can be bundled in any format.
import createBindings from 'bindings:server';
import { compile, Instance, type WasmSource } from './instance.js';
import { expectString } from './options.js';

export { CrashError } from './instance.js';
export type { WasmSource } from './instance.js';

/** The language server without a transport. Once a call has thrown `CrashError`, all do: create another. */
export interface LanguageServer {
  /** Queues one JSON-RPC message, without framing. */
  receive(json: string): void;
  /** Does a slice of work. While it returns true, deliver any input that has arrived and call it again. */
  step(): boolean;
  /** The JSON-RPC messages for the client. */
  takeMessages(): string[];
  /** Set once the client has sent `exit`. */
  exitCode(): number | undefined;
}

/** `wasm` is `crdcheck/lsp.wasm`. Each server has an instance of its own. */
export async function createLanguageServer(wasm: WasmSource): Promise<LanguageServer> {
  const instance = new Instance(createBindings(), await compile(wasm));
  const server = instance.call(({ Server }) => new Server());
  return {
    receive(json) {
      expectString(json, 'the message');
      instance.call(() => server.receive(json));
    },
    step: () => instance.call(() => server.step()),
    takeMessages: () => instance.call(() => server.takeMessages()),
    exitCode: () => instance.call(() => server.exitCode()),
  };
}
