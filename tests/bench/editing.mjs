// A large CRD in wasm, beside js-yaml's `load` of it.
import { createWorkspace } from 'crdcheck';
import { load } from 'js-yaml';
import { Failure } from '../../scripts/lib/process.mjs';
import { expectClean, ms, race, row } from './measure.mjs';

export async function editing({ name, crd }) {
  const middle = crd.indexOf('description: ', crd.length / 2);
  const typedAt = middle + /[a-z] [a-z]/.exec(crd.slice(middle)).index + 2;
  // Flat strings, as an editor's are by the time that they are sent.
  const edits = [...'abcdefgh'].map((letter) =>
    Buffer.from(crd.slice(0, typedAt) + letter + crd.slice(typedAt)).toString(),
  );
  const keyword = crd.indexOf(' type: ', middle) + 3;
  const lastRule = [...crd.matchAll(/ rule: .*?self\.\w/g)].at(-1);
  const spots = [keyword, ...(lastRule ? [lastRule.index + lastRule[0].length] : [])];

  const open = await createWorkspace();
  const ask = (method, spot) => () => {
    if (!open[method]('crd.yaml', spot)) throw new Failure(`${name}: ${method} has no answer at offset ${spot}`);
  };
  const questions = Object.fromEntries(
    ['complete', 'hover'].flatMap((method) =>
      spots.map((spot) => [`${method} ${spot}`, ask(method, spot + (spot > typedAt ? 1 : 0))]),
    ),
  );
  const times = await race(
    {
      peer: () => load(crd),
      async first() {
        const workspace = await createWorkspace();
        workspace.set('crd.yaml', crd);
        expectClean(workspace.check('crd.yaml'));
        workspace.dispose();
      },
      again(round) {
        open.set('crd.yaml', edits[round % edits.length]);
        expectClean(open.check('crd.yaml'));
      },
      ...questions,
    },
    { rounds: 150 },
  );
  open.dispose();

  const slowest = Math.max(...Object.keys(questions).map((question) => times[question]));
  const peer = `js-yaml ${ms(times.peer)}`;
  row(`wasm: first check of ${name}`, ms(times.first), peer, times.first / times.peer, { most: 1 });
  row(`wasm: edit and check of ${name}`, ms(times.again), peer, times.again / times.peer, { most: 0.3 });
  row(`wasm: slowest completion or hover in ${name}`, ms(slowest), 'the edit and check', slowest / times.again, {
    most: 1,
  });
}
