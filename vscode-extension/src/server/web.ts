import { serve, type Start } from './serve';

// A timer would wait 4 ms between slices.
const slices = new MessageChannel();

self.onmessage = ({ data: { wasm, port } }: MessageEvent<Start<MessagePort>>) =>
  serve(wasm, {
    post: (message) => port.postMessage(message),
    listen: (listener) => (port.onmessage = (event: MessageEvent<string>) => listener(event.data)),
    defer: (task) => {
      slices.port1.onmessage = task;
      slices.port2.postMessage(null);
    },
  });
