// npm run format [-- FORMATTER...]
import { formatters } from './lib/linters.mjs';
import { main, runAll } from './lib/process.mjs';
import { select } from './lib/select.mjs';

await main(() => runAll(select(formatters, [])));
