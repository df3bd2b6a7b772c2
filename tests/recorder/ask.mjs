// Puts cases to a live server. A question is a case whose `crd` and `previous_crd` are texts, never paths.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import yaml from 'js-yaml';
import { CRDS } from '../support/apiserver.mjs';
import { until } from '../support/wait.mjs';
import { answerOfKubectl, answerOfServer } from './answers.mjs';

const DRY_RUN = '?dryRun=All&fieldValidation=Warn';
/** Most of a CRD's turn is spent waiting for the server to serve it, so many take their turns at once. */
const CRDS_AT_ONCE = 24;

/** Only to learn where a text is sent. Every scalar stays a string, so YAML's dialects cannot matter. */
const read = (text) => yaml.load(text, { schema: yaml.FAILSAFE_SCHEMA, json: true });

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return [...groups.values()];
}

/** The path at which an object is created. */
async function collectionOf(server, text) {
  const { apiVersion, kind, metadata } = read(text);
  const prefix = apiVersion.includes('/') ? `/apis/${apiVersion}` : `/api/${apiVersion}`;
  const { resources = [] } = (await server.call('GET', prefix)).body;
  const resource = resources.find((served) => served.kind === kind && !served.name.includes('/'));
  if (!resource) throw new Error(`the server does not serve ${kind} in ${apiVersion}`);
  if (!resource.namespaced) return `${prefix}/${resource.name}`;
  const fitsInPath = typeof metadata?.namespace === 'string' && /^[\w.-]+$/.test(metadata.namespace);
  return `${prefix}/namespaces/${fitsInPath ? metadata.namespace : 'default'}/${resource.name}`;
}

async function replaceCrd(server, crd) {
  const apiPath = `${CRDS}/${read(crd).metadata.name}?fieldManager=recorder&force=true`;
  const { status, body } = await server.call('PATCH', apiPath, crd, { type: 'application/apply-patch+yaml' });
  if (status >= 300) throw new Error(`the server refused the CRD: ${body.message}`);
  // Nothing tells when the server has begun to use the new schema.
  await sleep(5000);
}

/** Edits the text, because parsing and printing it would change numbers such as `1.0`. */
function withResourceVersion(json, resourceVersion) {
  return json.replace(/"metadata":\s*\{/, `$&"resourceVersion": "${resourceVersion}", `);
}

async function askAboutUpdate(server, { text, previous, crd, previous_crd }) {
  const collection = await collectionOf(server, text);
  const stored = await server.call('POST', collection, previous);
  if (stored.status >= 300) throw new Error(`the server refused \`previous\`: ${stored.body.message}`);
  const apiPath = `${collection}/${stored.body.metadata.name}`;
  try {
    if (collection === CRDS) {
      await server.untilEstablished(stored.body.metadata.name);
      // Its controllers write a little more status.
      await sleep(500);
    }
    if (previous_crd) await replaceCrd(server, crd);
    const { resourceVersion } = (await server.call('GET', apiPath)).body.metadata;
    return answerOfServer(await server.call('PUT', apiPath + DRY_RUN, withResourceVersion(text, resourceVersion)));
  } finally {
    // By default a Job waits for a garbage collector, which this server lacks.
    await server.call('DELETE', `${apiPath}?propagationPolicy=Background`);
    // Nor does it have the controllers that release a claim or a volume.
    const release = { metadata: { finalizers: null } };
    if (collection !== CRDS) await server.call('PATCH', apiPath, release, { type: 'application/merge-patch+json' });
    await until(async () => (await server.call('GET', apiPath)).status === 404, `${apiPath} to be gone`);
  }
}

async function ask(server, question, kubectlCache) {
  if (question.via === 'kubectl') {
    const args = ['create', '--dry-run=server', '--validate=strict', `--cache-dir=${kubectlCache}`, '-f', '-'];
    return answerOfKubectl(await server.kubectl(args, question.text));
  }
  if (question.previous) return askAboutUpdate(server, question);
  return answerOfServer(
    await server.call('POST', (await collectionOf(server, question.text)) + DRY_RUN, question.text),
  );
}

/** Asks questions that need the same CRD, or none. */
async function askBatch(server, batch, outcomes) {
  const crd = batch[0].previous_crd ?? batch[0].crd;
  let installed;
  try {
    if (crd) installed = await server.installCrd(crd);
  } catch (error) {
    for (const question of batch) outcomes.set(question, error);
    return;
  }
  const kubectlCache = fs.mkdtempSync(path.join(server.home, 'kubectl-'));
  for (const question of batch) {
    outcomes.set(question, await ask(server, question, kubectlCache).catch((error) => error));
  }
  if (installed) await server.removeCrd(installed.name);
}

/** Resolves to a map from each question to its answer, or to the `Error` that says why there is none. */
export async function askAll(server, questions) {
  const outcomes = new Map();
  // These come first, since some are CRDs whose names the others use.
  const withoutCrd = questions.filter(({ crd }) => !crd);
  if (withoutCrd.length > 0) await askBatch(server, withoutCrd, outcomes);

  // A question that replaces its CRD shares it with no other, and the CRDs of one API group take turns.
  const withCrd = questions.filter(({ crd }) => crd);
  const batches = groupBy(withCrd, (question) => (question.previous_crd ? question : question.crd));
  const groups = groupBy(batches, ([{ crd }]) => read(crd).spec.group);
  const work = async () => {
    while (groups.length > 0) {
      for (const batch of groups.pop()) await askBatch(server, batch, outcomes);
    }
  };
  await Promise.all(Array.from({ length: CRDS_AT_ONCE }, work));
  return outcomes;
}
