import { type MessagePort, workerData } from 'node:worker_threads';
import { serve, type Start } from './serve';

const { wasm, port } = workerData as Start<MessagePort>;

void serve(wasm, {
  post: (message) => port.postMessage(message),
  listen: (listener) => port.on('message', listener),
  defer: setImmediate,
});
