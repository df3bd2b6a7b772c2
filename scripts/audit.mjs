// npm run audit [-- CHECK...]
import { advisoryChecks, licenceChecks } from './lib/dependencies.mjs';
import { main, runAll } from './lib/process.mjs';
import { select } from './lib/select.mjs';

await main(() => runAll(select({ ...licenceChecks, ...advisoryChecks }, [])));
