// What a real server cannot be made to do, with a script in kubectl's place. tests/live has the rest.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { crdcheck, temporaryFolder } from '../support/cli.mjs';
import { example } from '../support/examples.mjs';

const INDEX = JSON.stringify({ paths: { 'apis/example.com/v1': {} } });

/** Like kubectl up to 1.33, the script asks for a path as it is given, whatever the server's URL. */
function check(server, answers) {
  const kubectl = `#!/bin/sh
if [ "$1" = config ]; then echo '${server}'; exit; fi
/bin/cat "answers$3.json" 2>/dev/null || { echo 'Error from server (NotFound): not found' >&2; exit 1; }
`;
  const files = Object.entries(answers).map(([name, text]) => [`answers${name}.json`, text]);
  const cwd = temporaryFolder({ kubectl, 'a.yaml': example('openapi-v3/resource.yaml'), ...Object.fromEntries(files) });
  fs.chmodSync(path.join(cwd, 'kubectl'), 0o755);
  return crdcheck(['check', '--cluster', 'a.yaml'], { cwd, env: { PATH: cwd, XDG_CACHE_HOME: cwd } });
}

test('a 404 for a document that the index lists is no pass', async () => {
  const { status, stderr } = await check('https://cluster', { '/openapi/v3': INDEX });
  assert.equal(status, 2);
  assert.match(stderr, /cannot get \/openapi\/v3\/apis\/example.com\/v1 .*404/);
});

test('the path of the server’s URL is kept, and a server that has nothing is no pass', async () => {
  const answers = {
    '/k8s/one/openapi/v3': INDEX,
    '/k8s/one/openapi/v3/apis/example.com/v1': example('openapi-v3/schema.json'),
  };
  assert.equal((await check('https://gateway/k8s/one/', answers)).status, 1);
  assert.equal((await check('https://gateway', answers)).status, 2);
});
