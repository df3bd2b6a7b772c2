import { createLanguageServer } from 'crdcheck/lsp';

/** The worker's first and only message from outside the protocol. */
export interface Start<Port> {
  wasm: Uint8Array<ArrayBuffer>;
  /** Carries JSON-RPC messages as text, both ways, and at last a `Crash`. */
  port: Port;
}

export interface Crash {
  crashed: string;
}

export interface Worker {
  post(message: string | Crash): void;
  listen(listener: (message: string) => void): void;
  /** Runs `task` once the messages that have arrived are delivered. */
  defer(task: () => void): void;
}

/** Drives the server in slices, so that a newer edit or a cancellation overtakes the work that it makes stale. */
export async function serve(wasm: Uint8Array<ArrayBuffer>, worker: Worker): Promise<void> {
  let crashed = false;
  let scheduled = false;
  const crash = (error: unknown) => {
    crashed = true;
    worker.post({ crashed: error instanceof Error ? error.message : String(error) });
  };
  const server = await createLanguageServer(wasm).catch(crash);
  if (!server) return;

  const run = (work: () => boolean) => {
    if (crashed) return;
    try {
      const more = work();
      for (const message of server.takeMessages()) worker.post(message);
      if (!more || scheduled) return;
      scheduled = true;
      worker.defer(() => {
        scheduled = false;
        run(() => server.step());
      });
    } catch (error) {
      crash(error);
    }
  };
  worker.listen((message) =>
    run(() => {
      server.receive(message);
      return true;
    }),
  );
}
