import { binary } from '../support/cli.mjs';
import { testDownloads } from '../support/downloads.mjs';

testDownloads([binary]);
