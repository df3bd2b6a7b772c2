import type { Uri } from 'vscode';
import type { Crash } from './server/serve';

/** All that differs between the desktop and the web extension hosts. */
export interface Platform {
  /** `folder` holds the worker's script. */
  startWorker(
    folder: Uri,
    wasm: Uint8Array<ArrayBuffer>,
    onMessage: (message: string | Crash) => void,
  ): Promise<ServerWorker>;
  /** Absent where no program can run. Resolves to the output, or rejects with kubectl's complaint. */
  kubectl?: (program: string, args: string[]) => Promise<string>;
  /** Absent where no program can run. */
  git?: { show(file: string, revision: string): Promise<string> };
}

export interface ServerWorker {
  post(message: string): void;
  terminate(): void;
}
