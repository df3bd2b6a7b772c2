import { type ExtensionContext, Uri, workspace } from 'vscode';
import 'vscode-languageclient/browser';
import { activateOn } from './extension';
import type { Platform } from './platform';
import type { Crash } from './server/serve';

const web: Platform = {
  async startWorker(folder, wasm, onMessage) {
    // A worker cannot start from the URI of an extension that is installed on a remote.
    const script = new TextDecoder().decode(await workspace.fs.readFile(Uri.joinPath(folder, 'web.js')));
    const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
    const worker = new Worker(url, { name: 'crdcheck' });
    const { port1: port, port2 } = new MessageChannel();
    worker.onerror = (event) => onMessage({ crashed: event.message });
    port.onmessage = (event: MessageEvent<string | Crash>) => onMessage(event.data);
    worker.postMessage({ wasm, port: port2 }, [port2]);
    return {
      post: (message) => port.postMessage(message),
      terminate() {
        worker.terminate();
        URL.revokeObjectURL(url);
      },
    };
  },
};

export const activate = (context: ExtensionContext) => activateOn(web, context);
