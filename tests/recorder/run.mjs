// npm run record [-- [--new] SET.jsonl...]
import path from 'node:path';
import { Failure, main, say } from '../../scripts/lib/process.mjs';
import { apiServerEnvironment, environment, KUBERNETES, nodeModules } from '../../scripts/lib/tools.mjs';
import { startApiServer } from '../support/apiserver.mjs';
import { isSameAnswer } from './answers.mjs';
import { allSetFiles, crdText, readSet, writeSet } from './cases.mjs';

function questionsOf({ file, cases }, onlyNew) {
  const wanted = cases.filter(({ server }) => !onlyNew || !server);
  return wanted.map((original) => ({
    ...original,
    original,
    name: `${path.basename(file, '.jsonl')}/${original.id}`,
    kubernetes: original.kubernetes ?? KUBERNETES,
    crd: crdText(original.crd, file),
    previous_crd: crdText(original.previous_crd, file),
  }));
}

async function askServer(version, questions) {
  await Promise.all([nodeModules(), environment('kube'), environment(apiServerEnvironment(version))]);
  // Imported late, since it needs node_modules.
  const { askAll } = await import('./ask.mjs');
  say(`Asking kube-apiserver ${version} about ${questions.length} cases`);
  const server = await startApiServer({ version });
  try {
    return await askAll(server, questions);
  } finally {
    await server.stop();
  }
}

await main(async () => {
  const args = process.argv.slice(2);
  const named = args.filter((arg) => arg !== '--new').map((file) => path.resolve(process.env.INIT_CWD ?? '', file));
  const sets = (named.length > 0 ? named : allSetFiles()).map((file) => ({ file, cases: readSet(file) }));
  const questions = sets.flatMap((set) => questionsOf(set, args.includes('--new')));

  const counts = { same: 0, changed: 0, new: 0, unanswered: 0 };
  for (const version of new Set(questions.map(({ kubernetes }) => kubernetes))) {
    const ofVersion = questions.filter(({ kubernetes }) => kubernetes === version);
    for (const [{ original, name }, outcome] of await askServer(version, ofVersion)) {
      if (outcome instanceof Error) {
        console.error(`${name}: ${outcome.message}`);
        counts.unanswered++;
      } else if (original.server && isSameAnswer(original.server, outcome)) {
        // The old wording stays, so that a diff shows only what really changed.
        counts.same++;
      } else {
        const change = original.server ? 'changed' : 'new';
        console.log(`${name}: ${change}, ${outcome.accepted ? 'accepted' : 'refused'}`);
        counts[change]++;
        original.server = outcome;
      }
    }
  }
  for (const { file, cases } of sets) writeSet(file, cases);
  say(`${counts.same} answers are the same, ${counts.changed} changed and ${counts.new} are new`);
  if (counts.unanswered > 0) throw new Failure(`${counts.unanswered} cases got no answer and were left as they were`);
});
