// `--cluster` and `pull` against real servers. What was fetched is read from their audit logs.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { CRDS, startApiServer } from '../support/apiserver.mjs';
import { crdcheck, execute, temporaryFolder } from '../support/cli.mjs';
import { until } from '../support/wait.mjs';

const WIDGET_SPEC = {
  type: 'object',
  required: ['mode'],
  'x-kubernetes-validations': [{ rule: 'self.size <= self.limit', message: 'size is over the limit' }],
  properties: {
    mode: { type: 'string', enum: ['fast', 'safe'], default: 'safe' },
    size: { type: 'integer', default: 1 },
    limit: { type: 'integer', default: 10 },
    port: { 'x-kubernetes-int-or-string': true },
    extra: { type: 'object', nullable: true, properties: { note: { type: 'string' } } },
    free: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
    frees: { type: 'array', items: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
    id: { type: 'integer', enum: [1, 'BIG'] },
    sized: { type: 'object', minProperties: 1, properties: { unit: { type: 'string', default: 'kg' } } },
    tags: { type: 'array', items: { type: 'string', enum: ['none', 'some'], default: 'none' } },
    notes: { type: 'array', items: { type: 'string', nullable: true } },
    routes: {
      type: 'array',
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['name'],
      items: { type: 'object', properties: { name: { type: 'string', default: 'main' } } },
    },
    template: {
      type: 'object',
      'x-kubernetes-embedded-resource': true,
      properties: {
        apiVersion: { type: 'string', default: 'v1' },
        kind: { type: 'string', default: 'Pod' },
        spec: { type: 'object' },
      },
    },
  },
};

const json = (value) => JSON.stringify(value).replace('"BIG"', '9007199254740993');
function crd(group, kind, spec) {
  const plural = `${kind.toLowerCase()}s`;
  const status = { type: 'object', required: ['phase'], properties: { phase: { type: 'string' } } };
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec, status } } };
  const versions = [{ name: 'v1', served: true, storage: true, schema, subresources: { status: {} } }];
  const names = { kind, plural };
  return json({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: { group, scope: 'Namespaced', names, versions },
  });
}
const widget = (spec) =>
  json({
    apiVersion: 'example.com/v1',
    kind: 'Widget',
    metadata: { name: 'demo', labels: { a: 'b' } },
    spec,
    status: {},
  });

/** The server accepts each, though some source has lost the reason why. */
const ACCEPTED = [
  {},
  { size: 10 },
  { port: 'http' },
  { port: 80 },
  { extra: null },
  { extra: { note: 'hi' } },
  { free: { a: { b: 1 } } },
  { frees: [{ a: 1 }] },
  { id: 'BIG' },
  { sized: {} },
  { tags: [null] },
  { notes: [null] },
  { routes: [{}] },
  { template: {} },
  { template: { metadata: { labels: { a: 'b' } } } },
];
const FILES = {
  ...Object.fromEntries(ACCEPTED.map((spec, index) => [`good-${index}.json`, widget(spec)])),
  'good-pod.yaml':
    'apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers: [{name: a, image: a, resources: {limits: {cpu: 1}}, livenessProbe: {tcpSocket: {port: 80}}}]\n',
  'bad-pod.yaml': 'apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {containers: [{name: a, image: a, tty: 1}]}\n',
  'bad-enum.json': widget({ mode: 'slow' }),
  'bad-field.json': widget({ sise: 1 }),
  // Only the default of `limit` makes this one bad.
  'bad-rule.json': widget({ size: 11 }),
};
const BAD = Object.keys(FILES)
  .filter((name) => name.startsWith('bad'))
  .sort();

async function startCluster({ old = false, flags = [] }) {
  const policy = {
    apiVersion: 'audit.k8s.io/v1',
    kind: 'Policy',
    omitStages: ['RequestReceived'],
    rules: [{ level: 'Metadata', users: ['admin', 'nobody'] }],
  };
  const audit = temporaryFolder({ policy: JSON.stringify(policy) });
  const server = await startApiServer({
    version: old ? '1.25' : undefined,
    flags: [
      '--authorization-mode=RBAC',
      `--audit-log-path=${audit}/log`,
      `--audit-policy-file=${audit}/policy`,
      ...flags,
    ],
  });
  const [{ collection }] = await server.installCrds([
    crd('example.com', 'Widget', WIDGET_SPEC),
    crd('unused.example.com', 'Gadget', { type: 'object' }),
  ]);
  const published = async () =>
    (await server.call('GET', old ? '/openapi/v2' : '/openapi/v3/apis/example.com/v1')).text.includes('Widget');
  await until(published, 'the schema to be published');

  const events = () =>
    fs
      .readFileSync(`${audit}/log`, 'utf8')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  let marks = 0;
  /** Runs crdcheck, and adds the files with errors and the requests that the server saw from kubectl. */
  async function run(args, { cache = temporaryFolder(), files = FILES } = {}) {
    const [start, mark] = [events().length, `/version?mark=${marks++}`];
    const result = await crdcheck(args, { cwd: temporaryFolder(files), env: { ...server.env, XDG_CACHE_HOME: cache } });
    await server.call('GET', mark);
    await until(() => events().some(({ requestURI }) => requestURI === mark), 'the audit log');
    const seen = events()
      .slice(start)
      .filter(({ userAgent }) => userAgent?.startsWith('kubectl'));
    const requests = seen
      .map(({ verb, requestURI, responseStatus }) => `${verb} ${requestURI.split('?')[0]} ${responseStatus.code}`)
      .sort();
    const errors =
      args.includes('json') && result.status < 2
        ? JSON.parse(result.stdout).diagnostics.filter(({ severity }) => severity === 'error')
        : [];
    return { ...result, requests, failing: errors.map(({ file }) => file) };
  }
  return { server, collection, run };
}

const check = (context, ...more) => ['check', '--format', 'json', '--cluster', '--context', context, '.', ...more];

describe('Kubernetes 1.34 with RBAC', () => {
  let cluster;
  before(async () => (cluster = await startCluster({})));
  after(() => cluster.server.stop());

  test('the server’s verdicts on the widgets are as their names say', async () => {
    for (const [name, text] of Object.entries(FILES).filter(([name]) => name.endsWith('.json'))) {
      assert.equal((await cluster.server.judge(cluster.collection, text)).accepted, name.startsWith('good'), name);
    }
  });

  test('a user who may not read CRDs gets v3, for the group-versions in use, and only the index the next time', async () => {
    assert.equal(
      (await cluster.server.call('GET', `${CRDS}/widgets.example.com`, undefined, { user: 'nobody' })).status,
      403,
    );
    const cache = temporaryFolder();
    const first = await cluster.run(check('nobody'), { cache });
    assert.deepEqual([first.stderr, first.failing], ['', BAD]);
    assert.deepEqual(first.requests, [
      'get /openapi/v3 200',
      'get /openapi/v3/api/v1 200',
      'get /openapi/v3/apis/example.com/v1 200',
      'get /version 200',
    ]);
    const second = await cluster.run(check('nobody'), { cache });
    assert.deepEqual([second.requests, second.stdout], [['get /openapi/v3 200', 'get /version 200'], first.stdout]);

    const folder = path.join(cache, 'crdcheck/openapi-1');
    for (const name of fs.readdirSync(folder)) fs.truncateSync(path.join(folder, name), 5000);
    const mended = await cluster.run(check('nobody'), { cache });
    assert.deepEqual(
      [mended.requests, mended.stdout],
      [first.requests, first.stdout],
      'a damaged cache is fetched again',
    );
  });

  test('the cluster is left alone unless asked, and for kinds that have a CRD at hand', async () => {
    assert.deepEqual((await cluster.run(['check', '.'])).requests, []);
    const files = { 'crd.json': crd('example.com', 'Widget', WIDGET_SPEC), 'widget.json': widget({}) };
    assert.deepEqual((await cluster.run(check('admin'), { files })).requests, ['get /version 200']);
    assert.deepEqual((await cluster.run([...check('admin'), '--kubernetes-version=1.34'], { files })).requests, []);
  });

  test('pulled schemas give the cluster’s verdicts without it', async () => {
    const folder = temporaryFolder({ 'gone_v1.openapi.json': '{}' });
    const pulled = await cluster.run(['pull', '--context', 'nobody', folder]);
    assert.match(pulled.stdout, /^Saved \d\d OpenAPI documents/);
    assert.match(pulled.stderr, /does not serve what is in gone_v1\.openapi\.json/);
    assert.deepEqual(
      pulled.requests.filter((request) => !request.startsWith('get /openapi/v3')),
      [],
    );
    fs.rmSync(path.join(folder, 'gone_v1.openapi.json'));
    const offline = await cluster.run(['check', '--format', 'json', '--schema', folder, '.']);
    assert.deepEqual([offline.requests, offline.failing], [[], BAD]);
  });

  test('a built-in kind that the cluster does not serve is an error, pulled or not', async () => {
    const files = {
      'a.yaml': 'apiVersion: resource.k8s.io/v1beta2\nkind: DeviceClass\nmetadata: {name: a}\nspec: {}\n',
    };
    const folder = temporaryFolder();
    assert.equal((await cluster.run(['pull', folder])).status, 0);
    assert.equal((await cluster.run(['check', '.'], { files })).status, 0);
    for (const flags of [['--cluster'], ['--schema', folder]]) {
      const { stdout } = await cluster.run(['check', ...flags, '.'], { files });
      assert.match(stdout, /^error\[unserved-version]: the cluster does not serve `DeviceClass`/);
    }
  });

  test('the defaults of a kuberc do no harm', async () => {
    const options = [
      { name: 'output', default: 'wide' },
      { name: 'selector', default: 'a=b' },
    ];
    const kuberc = {
      apiVersion: 'kubectl.config.k8s.io/v1beta1',
      kind: 'Preference',
      defaults: [{ command: 'get', options }],
    };
    const cwd = temporaryFolder({ 'widget.json': widget({ mode: 'slow' }), '.kube/kuberc': JSON.stringify(kuberc) });
    const env = { ...cluster.server.env, XDG_CACHE_HOME: temporaryFolder(), HOME: cwd };
    const plain = await execute('kubectl', ['get', '--raw', '/version'], { env });
    assert.match(plain.stderr, /--raw/);
    const { status, stderr } = await crdcheck(check('admin'), { cwd, env });
    assert.deepEqual([status, stderr], [1, '']);
  });

  test('a refusal, an unknown context, a silent server or a missing kubectl is one message', async () => {
    const silent = net.createServer((socket) => socket.on('error', () => {}).resume()).listen(0, '127.0.0.1');
    await once(silent, 'listening');
    const config = fs.readFileSync(cluster.server.kubeconfig, 'utf8');
    const cwd = temporaryFolder({
      'widget.json': widget({}),
      stranger: config.replaceAll('"token":"', '"token":"x'),
      silent: config.replace(`:${cluster.server.port}`, `:${silent.address().port}`),
    });
    const cases = [
      [{ KUBECONFIG: 'stranger' }, ['admin'], /logged in/],
      [{}, ['nowhere'], /context.*nowhere/],
      [{ KUBECONFIG: 'silent' }, ['admin', '--timeout', '1'], /no answer within 1 s/],
      [{ PATH: `${cwd}${path.delimiter}${path.dirname(process.execPath)}/none` }, ['admin'], /kubectl is not on PATH/],
    ];
    try {
      for (const [env, args, why] of cases) {
        const { status, stdout, stderr } = await crdcheck(check(...args), {
          cwd,
          env: { ...cluster.server.env, XDG_CACHE_HOME: cwd, ...env },
        });
        assert.match(stderr, /^crdcheck: cannot get \/openapi\/v3 from the cluster: .*\n$/);
        assert.match(stderr, why);
        assert.deepEqual([status, stdout], [2, '']);
      }
    } finally {
      silent.close();
    }
  });
});

describe('Kubernetes 1.25 without OpenAPI v3', () => {
  let cluster;
  before(async () => (cluster = await startCluster({ old: true, flags: ['--feature-gates=OpenAPIV3=false'] })));
  after(() => cluster.server.stop());

  test('a user who may read it gets the one CRD by name', async () => {
    const files = Object.fromEntries(Object.entries(FILES).filter(([name]) => name.endsWith('.json')));
    const { stderr, failing, requests } = await cluster.run(check('admin'), { files });
    assert.equal(stderr, 'crdcheck: the cluster runs Kubernetes 1.25; the nearest that crdcheck knows is 1.29\n');
    assert.deepEqual(
      failing,
      BAD.filter((name) => name in files),
    );
    assert.deepEqual(requests, [
      `get ${CRDS}/widgets.example.com 200`,
      'get /apis/example.com/v1 200',
      'get /openapi/v3 404',
      'get /version 200',
    ]);
  });

  test('anyone else gets v2, is told that it is lossy, and has no error from what it lost', async () => {
    const { stderr, failing, requests } = await cluster.run(check('nobody'));
    assert.match(stderr, /\ncrdcheck: .*OpenAPI v2 are lossy.*\n$/);
    assert.deepEqual(
      failing,
      BAD.filter((name) => name !== 'bad-rule.json'),
    );
    assert.deepEqual(requests, [
      `get ${CRDS}/widgets.example.com 403`,
      'get /apis/example.com/v1 200',
      'get /openapi/v2 200',
      'get /openapi/v3 404',
      'get /version 200',
    ]);
  });

  test('a version that 1.34 has removed is fine where the cluster has it, pulled or not', async () => {
    const files = {
      'hpa.yaml': 'apiVersion: autoscaling/v2beta2\nkind: HorizontalPodAutoscaler\nmetadata: {name: a}\n',
    };
    const folder = temporaryFolder();
    assert.equal((await cluster.run(['pull', folder])).status, 0);
    const statuses = [];
    for (const flags of [[], ['--cluster'], ['--schema', folder]])
      statuses.push((await cluster.run(['check', ...flags, '.'], { files })).status);
    assert.deepEqual(statuses, [1, 0, 0]);
  });
});
