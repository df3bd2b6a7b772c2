// npm start [-- [--quick] [--port PORT] [--host HOST] [--open]]
import { main, npm } from './lib/process.mjs';
import { playground } from './lib/products.mjs';

await main(async () => {
  await playground();
  const serverFlags = process.argv.slice(2).filter((arg) => arg !== '--quick');
  await npm(['run', '--silent', 'serve', '--workspace', 'web/playground', '--', ...serverFlags], { live: true });
});
