// npm run build [-- [--quick] PRODUCT...]
import { main, say } from './lib/process.mjs';
import { binary, extension, library, playground, tarball } from './lib/products.mjs';
import { select } from './lib/select.mjs';

await main(async () => {
  const products = select({ binary, library, package: tarball, playground, extension }, ['--quick']);
  await Promise.all(products.map(([, build]) => build()));
  say('Built');
});
