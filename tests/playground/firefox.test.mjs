// All the other tests of this folder once more, in Firefox.
import fs from 'node:fs';

process.env.PLAYGROUND_BROWSER = 'firefox';

const files = fs.readdirSync(new URL('.', import.meta.url)).filter((file) => file.endsWith('.test.mjs'));
await Promise.all(files.filter((file) => file !== 'firefox.test.mjs').map((file) => import(`./${file}`)));
