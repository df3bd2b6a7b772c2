import type { Answer, Question } from './client.js';
import { Service } from './service.js';

const service = new Service();

async function answer({ id, method, args }: Question): Promise<void> {
  try {
    postMessage({ id, result: await Reflect.apply(service[method], service, args) } satisfies Answer);
  } catch (error) {
    postMessage({ id, failure: error instanceof Error ? error.message : String(error) } satisfies Answer);
  }
}

// In order, even while the wasm is still loading. Typing does not wait for the second wasm, though.
let queue = Promise.resolve();
addEventListener('message', ({ data }: MessageEvent<Question>) => {
  if (data.method === 'loadExtras') void answer(data);
  else queue = queue.then(() => answer(data));
});
