// npm runs this when it installs the repository from a git URL. The root package.json then stands in for
// web/package's, and points at what is built here.
import path from 'node:path';
import { main, root } from './lib/process.mjs';
import { npmPackage } from './lib/products.mjs';

// It also runs after a plain `npm install` in a checkout, where nobody wants to wait for a build.
const startedIn = path.resolve(process.env.INIT_CWD ?? root);
if (!`${startedIn}${path.sep}`.startsWith(root)) await main(npmPackage);
