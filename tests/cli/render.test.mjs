// Running Kustomize, Helm and SOPS. projects/render.jsonl has where diagnostics are put.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { tool } from '../../scripts/lib/tools.mjs';
import { crdcheck, diagnostics, execute, temporaryFolder } from '../support/cli.mjs';
import { withRenderers } from '../support/renderers.mjs';
import { BAD, GOOD } from './fixtures.mjs';

const APP = { 'app/kustomization.yaml': 'resources: [a.yaml]\nnamespace: Not_Valid\n', 'app/a.yaml': GOOD };
const CHART = {
  'chart/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
  'chart/templates/a.yaml': BAD.replace('demo', '{{ .Release.Name }}'),
};
const render = (files, env) => crdcheck(['check', '--render', '.'], { cwd: temporaryFolder(files), env });

test('a failed build gives the tool’s own message, the other roots are checked, and nothing is left behind', async () => {
  const broken = {
    'bad/kustomization.yaml': 'resources: [gone.yaml]\n',
    'worse/Chart.yaml': CHART['chart/Chart.yaml'],
    'worse/templates/a.yaml': '{{ required "set a port" .Values.port }}\n',
  };
  const TMPDIR = temporaryFolder();
  const { status, stdout, stderr } = await render({ ...APP, ...CHART, ...broken }, { ...withRenderers, TMPDIR });
  assert.equal(status, 2);
  assert.match(stderr, /cannot render bad\/kustomization.yaml: kustomize says: .*gone.yaml/);
  assert.match(stderr, /cannot render worse\/Chart.yaml: helm says: .*set a port/);
  assert.match(stdout, /app\/kustomization.yaml:2:12[^]*chart\/templates\/a.yaml:5:1[^]*The run is incomplete/);
  assert.deepEqual(fs.readdirSync(TMPDIR), []);
});

test('kubectl stands in for kustomize, and a missing tool is named', async () => {
  const PATH = temporaryFolder();
  const bare = await render({ ...APP, ...CHART }, { PATH });
  assert.equal(bare.status, 2);
  assert.match(bare.stderr, /neither kustomize nor kubectl is on PATH\n.*helm is not on PATH\n$/);
  fs.symlinkSync(tool('kube', 'kubectl'), path.join(PATH, 'kubectl'));
  const { status, stdout } = await render(APP, { PATH });
  assert.equal(status, 1);
  assert.match(stdout, /in ConfigMap `demo`, as rendered from here/);
});

test('a repository can neither turn rendering on nor have a plugin run', async () => {
  const asking = temporaryFolder({ ...APP, '.crdcheck.yaml': 'render: true\n' });
  assert.match((await crdcheck(['check', '.'], { cwd: asking })).stderr, /unknown field `render`/);
  const marks = '{config.kubernetes.io/function: "exec: {path: ./plugin}"}';
  const cwd = temporaryFolder({
    'kustomization.yaml': 'generators: [plugin.yaml]\n',
    'plugin.yaml': `apiVersion: example.com/v1\nkind: Plugin\nmetadata: {name: a, annotations: ${marks}}\n`,
    plugin: '#!/bin/sh\ntouch "$(dirname "$0")/ran"\n',
  });
  fs.chmodSync(path.join(cwd, 'plugin'), 0o755);
  const { status, stderr } = await crdcheck(['check', '--render', '.'], { cwd, env: withRenderers });
  assert.deepEqual([status, fs.existsSync(path.join(cwd, 'ran'))], [2, false]);
  assert.match(stderr, /plugins disabled/);
});

test('a diagnostic in piped output names its object and its template', async () => {
  const helm = await execute(tool('renderers', 'helm'), ['template', 'live', 'chart'], { cwd: temporaryFolder(CHART) });
  const [{ related }] = await diagnostics(['-'], { input: helm.stdout });
  assert.equal(related.at(-1).message, 'in ConfigMap `live`, from shop/templates/a.yaml');
});

test('SOPS still decrypts a file after --fix', async () => {
  const secret = 'apiVersion: v1\nkind: Secret\nmetadata: {name: a, labels: {audited: true}}\nstringData: {pin: one}\n';
  const cwd = temporaryFolder({ 'a.yaml': secret });
  const { stdout: key } = await execute(tool('renderers', 'age-keygen'), []);
  const [recipient, env] = [/age1\w+/.exec(key)[0], { SOPS_AGE_KEY: key }];
  const sops = (...args) => execute(tool('renderers', 'sops'), [...args, '--in-place', 'a.yaml'], { cwd, env });
  assert.equal((await sops('encrypt', '--age', recipient, '--encrypted-regex', '^stringData$')).status, 0);
  const { status, stdout } = await crdcheck(['check', '--fix', '--unsafe-fixes', '.'], { cwd });
  assert.deepEqual([status, (await sops('decrypt')).status], [1, 0]);
  assert.match(stdout, /`audited` must be a string/);
});

test('a kustomization that cannot be parsed says so, even without a kind', async () => {
  const cwd = temporaryFolder({ 'kustomization.yaml': 'resources:\n\t- a.yaml\n', 'a.yaml': GOOD });
  const found = (await diagnostics(['.'], { cwd })).map(({ file, code }) => `${file} ${code}`);
  assert.deepEqual(found, ['kustomization.yaml syntax']);
});
