// Choosing the version of Kubernetes. What each version says is in tests/recorded.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { crdcheck, temporaryFolder } from '../support/cli.mjs';
import { withRenderers } from '../support/renderers.mjs';

/** Served from 1.33. */
const SERVICE_CIDR =
  'apiVersion: networking.k8s.io/v1\nkind: ServiceCIDR\nmetadata: {name: a}\nspec: {cidrs: [10.1.0.0/16]}\n';

const check = (files, ...flags) => crdcheck(['check', '.', ...flags], { cwd: temporaryFolder(files) });

test('each config chooses for its files, the flag for all, and the report says which judged', async () => {
  const files = {
    'old/.crdcheck.yaml': 'kubernetes-version: 1.30',
    'old/a.yaml': SERVICE_CIDR,
    'new/a.yaml': SERVICE_CIDR,
  };
  const { diagnostics, summary } = JSON.parse((await check(files, '--format=json')).stdout);
  assert.deepEqual(
    [diagnostics.map(({ file }) => file), summary.kubernetesVersions],
    [['old/a.yaml'], ['1.30', '1.34']],
  );
  const { stdout } = await check(files, '--kubernetes-version', 'v1.33.4');
  assert.equal(stdout, 'Checked 2 objects in 2 files for Kubernetes 1.33: no problems.\n');
});

test('a range gives a diagnostic once', async () => {
  const { status, stdout } = await check({ 'a.yaml': SERVICE_CIDR }, '--kubernetes-version=1.31-1.35');
  assert.equal(status, 1);
  assert.match(stdout, /needs Kubernetes 1.33 \(Kubernetes 1.31 to 1.32\)[^]*for Kubernetes 1.31 to 1.35: 1 error/);
});

test('a version that we do not know is refused with the range', async () => {
  const inFlag = await check({}, '--kubernetes-version=1.28');
  const inConfig = await check({ '.crdcheck.yaml': 'kubernetes-version: 1.37', 'a.yaml': SERVICE_CIDR });
  for (const { status, stderr } of [inFlag, inConfig]) {
    assert.equal(status, 2);
    assert.match(stderr, /knows Kubernetes 1.29 to 1.36/);
  }
});

test('Helm is told the version and its APIs', async () => {
  const condition = '{{ if .Capabilities.APIVersions.Has "networking.k8s.io/v1/ServiceCIDR" }}-cidr{{ end }}';
  const cwd = temporaryFolder({
    'Chart.yaml': 'apiVersion: v2\nname: a\nversion: 1.0.0\n',
    'templates/a.yaml': `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\nminor{{ .Capabilities.KubeVersion.Minor }}${condition}: 1\n`,
  });
  const rendered = async (version) =>
    (await crdcheck(['check', '.', '--render', `--kubernetes-version=${version}`], { cwd, env: withRenderers })).stdout;
  assert.match(await rendered('1.31'), /`minor31`/);
  assert.match(await rendered('1.33'), /`minor33-cidr`/);
});
