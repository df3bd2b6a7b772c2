import type { Uri } from 'vscode';
import type { run } from './node/run';
import type * as tools from './node/tools';
import type { Crash } from './server/serve';

/** All that differs between the desktop and the web extension hosts. */
export interface Platform {
  /** `folder` holds the worker's script. */
  startWorker(
    folder: Uri,
    wasm: Uint8Array<ArrayBuffer>,
    onMessage: (message: string | Crash) => void,
  ): Promise<ServerWorker>;
  /** These two are absent where no program can run. */
  run?: typeof run;
  tools?: typeof tools;
}

export interface ServerWorker {
  post(message: string): void;
  terminate(): void;
}
