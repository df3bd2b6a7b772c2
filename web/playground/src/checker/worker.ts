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

// In order, even while the wasm is still loading.
let queue = Promise.resolve();
addEventListener('message', (event: MessageEvent<Question>) => (queue = queue.then(() => answer(event.data))));
