// npm run bench [-- [--only PART] [--no-build] FILE...]: prints the table of docs/performance.md.
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Failure, main } from '../../scripts/lib/process.mjs';
import { binary, playground } from '../../scripts/lib/products.mjs';

const PARTS = [
  'editing',
  'resources',
  'deployments',
  'footprint',
  'fresh',
  'scaling',
  'growth',
  'language-server',
  'playground',
];

await main(async () => {
  const options = { only: { type: 'string' }, 'no-build': { type: 'boolean' } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (values.only && !PARTS.includes(values.only)) throw new Failure(`--only takes one of: ${PARTS.join(', ')}`);
  if (!values['no-build']) await Promise.all([binary(), playground()]);

  // Imported late, since they need what was just installed and built.
  const { subjects } = await import('./inputs.mjs');
  const inputs = subjects(positionals.map((file) => path.resolve(process.env.INIT_CWD ?? '.', file)));
  console.log(`${os.cpus()[0].model}, ${os.availableParallelism()} cores, Node ${process.versions.node}`);
  console.log(
    inputs
      .map(
        ({ name, crd }) =>
          `${name}: ${Math.round(crd.length / 1000)} KB, ${crd.split(/\s rule: |- rule: /).length - 1} rules`,
      )
      .join('; '),
  );
  console.log('\n| Work | crdcheck | Compared with | Ratio | Target |\n| --- | --- | --- | --- | --- |');
  for (const part of values.only ? [values.only] : PARTS) {
    const { [part.replace(/-(.)/g, (_, letter) => letter.toUpperCase())]: run } = await import(`./${part}.mjs`);
    if (run.length === 0) await run();
    else for (const input of inputs) await run(input);
  }
});
