import { MessageChannel, Worker } from 'node:worker_threads';
import { type ExtensionContext, Uri } from 'vscode';
import 'vscode-languageclient/node';
import { activateOn } from './extension';
import { run } from './node/run';
import * as tools from './node/tools';
import type { Platform } from './platform';

const desktop: Platform = {
  run,
  tools,

  async startWorker(folder, wasm, onMessage) {
    const { port1: port, port2 } = new MessageChannel();
    const script = Uri.joinPath(folder, 'desktop.js').fsPath;
    const worker = new Worker(script, { workerData: { wasm, port: port2 }, transferList: [port2] });
    worker.on('error', (error) => onMessage({ crashed: error.message }));
    port.on('message', onMessage);
    return { post: (message) => port.postMessage(message), terminate: () => void worker.terminate() };
  },
};

export const activate = (context: ExtensionContext) => activateOn(desktop, context);
