import path from 'node:path';
import { root } from '../support/cli.mjs';
import { testWriting } from '../support/writing.mjs';

testWriting([process.execPath, path.join(root, 'web/package/dist/command.js')]);
