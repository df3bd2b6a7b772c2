import path from 'node:path';
import { root } from '../support/cli.mjs';
import { testDownloads } from '../support/downloads.mjs';

testDownloads([process.execPath, path.join(root, 'web/package/dist/command.js')]);
