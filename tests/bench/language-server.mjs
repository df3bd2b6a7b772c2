// The native language server in large folders, beside yaml-language-server.
import fs from 'node:fs';
import path from 'node:path';
import { Failure, npm } from '../../scripts/lib/process.mjs';
import { binaryPath } from '../../scripts/lib/products.mjs';
import { environment, tool, toolsFolder } from '../../scripts/lib/tools.mjs';
import { CAPABILITIES, Client } from '../editors/support/client.mjs';
import { temporaryFolder } from '../support/cli.mjs';
import { generatedCrd, generatedResource } from './inputs.mjs';
import { median, ms, output, row } from './measure.mjs';

const PEER = 'yaml-language-server';
const PEER_VERSION = '2.0.0';
const PATIENCE_MS = 60_000;

const DEPLOYMENT = `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: web, image: nginx}]
`;
const MISSPELT = DEPLOYMENT.replace('replicas', 'replicsa');
/** No more than it takes to find that mistake, which favours the peer. */
const PEER_SCHEMA = {
  properties: { spec: { properties: { replicas: {}, selector: {}, template: {} }, additionalProperties: false } },
};

const folderOf = (count, filesOf) =>
  temporaryFolder(Object.assign({}, ...Array.from({ length: count }, (_, index) => filesOf(index))));

const OURS = { command: [binaryPath, 'lsp'], settings: {} };

/** It needs Node 22, which code-server brings. */
async function peer() {
  const prefix = path.join(toolsFolder, `${PEER}-${PEER_VERSION}`);
  const program = path.join(prefix, 'node_modules', PEER, 'bin', PEER);
  await environment('code');
  if (!fs.existsSync(program))
    await npm(['install', '--prefix', prefix, '--ignore-scripts', `${PEER}@${PEER_VERSION}`]);
  const schema = path.join(temporaryFolder({ 'schema.json': JSON.stringify(PEER_SCHEMA) }), 'schema.json');
  return {
    command: [path.join(path.dirname(tool('code', 'code-server')), 'node'), program, '--stdio'],
    settings: {
      schemas: { [schema]: '*.yaml' },
      schemaStore: { enable: false },
      kubernetesCRDStore: { enable: false },
    },
  };
}

/** The milliseconds from the start of a server to the end of `work`, and its kilobytes of memory by then. */
async function session({ command, settings }, folder, work) {
  const start = performance.now();
  const client = Object.assign(new Client(folder, 'utf-16', {}, command), { settings });
  const workspaceFolders = [{ name: 'root', uri: client.uri('.') }];
  const watchdog = setTimeout(() => client.process.kill(), PATIENCE_MS);
  await client.request('initialize', { capabilities: CAPABILITIES, workspaceFolders });
  try {
    await work(client);
    const time = performance.now() - start;
    return { time, memory: Number(output('ps', ['-o', 'rss=', '-p', String(client.process.pid)])) };
  } finally {
    clearTimeout(watchdog);
    client.process.kill();
    await client.ended;
  }
}

/** The medians of each task's sessions. They take turns, and the first round warms the disk's cache. */
async function medians(tasks, rounds) {
  const results = tasks.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, task] of tasks.entries()) results[index].push(await task());
  }
  const of = (sessions, key) => median(sessions.slice(1).map((result) => result[key]));
  return results.map((sessions) => ({ time: of(sessions, 'time'), memory: of(sessions, 'memory') }));
}

async function firstDiagnostics(client) {
  const diagnostics = await new Promise((resolve, reject) => {
    client.onHeard = ({ params }) => params?.diagnostics?.length > 0 && resolve(params.diagnostics);
    client.ended.then(() => reject(new Failure('the server gave no diagnostics')));
    client.atOnce(() => {
      client.notify('initialized', {});
      client.open('open.yaml', MISSPELT);
    });
  });
  if (diagnostics.length !== 1 || !diagnostics[0].message.includes('replicsa'))
    throw new Failure(`the first diagnostics are not those of the mistake: ${JSON.stringify(diagnostics)}`);
}

async function wholeWorkspace(client) {
  client.notify('initialized', {});
  const summary = await client.execute('checkWorkspace');
  if (summary.errors + summary.warnings + summary.unchecked > 0)
    throw new Failure(`the input is not valid: ${JSON.stringify(summary)}`);
}

const crd = generatedCrd(2);
const SHARED_CRDS = Object.fromEntries(
  ['', ...'abcdefghi'].map((prefix) => [`crds/${prefix}crd.yaml`, generatedCrd(2, `${prefix}example.com`)]),
);

const CONFIGS = {
  'that share their schemas': (index) => ({
    ...SHARED_CRDS,
    [`apps/${index}/.crdcheck.yaml`]: 'schemas: [../../crds]\n',
    [`apps/${index}/pipeline.yaml`]: generatedResource,
  }),
  'each with a CRD of its own': (index) => ({
    [`apps/${index}/.crdcheck.yaml`]: 'schemas: [crds]\n',
    [`apps/${index}/crds/crd.yaml`]: crd,
    [`apps/${index}/pipeline.yaml`]: generatedResource,
  }),
};

export async function languageServer() {
  const [empty, large] = [
    temporaryFolder(),
    folderOf(20_000, (index) => ({ [`${index % 200}/${index}.yaml`]: DEPLOYMENT })),
  ];
  const first = (server, folder) => () => session(server, folder, firstDiagnostics);
  const [alone, among, ofPeer] = await medians(
    [first(OURS, empty), first(OURS, large), first(await peer(), large)],
    15,
  );
  const work = 'language server: first diagnostics among 20,000 manifests';
  row(work, ms(among.time), `an empty folder ${ms(alone.time)}`, among.time / alone.time, { most: 2 });
  row(work, ms(among.time), `${PEER} ${ms(ofPeer.time)}`, among.time / ofPeer.time, { most: 1 });

  for (const [what, filesOf] of Object.entries(CONFIGS)) {
    const folders = [200, 2000].map((count) => folderOf(count, filesOf));
    const [one, ten] = await medians(
      folders.map((folder) => () => session(OURS, folder, wholeWorkspace)),
      5,
    );
    const memory = ten.memory / one.memory;
    row(
      `language server: 10 times the configs, ${what}`,
      `${ms(ten.time)}; memory ${memory.toFixed(1)} times`,
      `once ${ms(one.time)}`,
      Math.max(ten.time / one.time, memory),
      { most: 12 },
    );
  }
}
