import { binary } from '../support/cli.mjs';
import { testWriting } from '../support/writing.mjs';

testWriting([binary]);
