// Cases on which Kubernetes 1.31 and the default version differ, put to a live 1.31 server.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { difference, errorsOf } from '../differential/compare.mjs';
import { crdWith } from '../differential/rule-schemas.mjs';
import { CRDS, startApiServer } from '../support/apiserver.mjs';

const version = '1.31';
const text = { type: 'string', maxLength: 20 };

// The server runs a rule on its schema's default.
const ruled = (rule) => ({
  type: 'object',
  properties: { name: text, namespace: text },
  default: { name: '1.2.3', namespace: 'a' },
  'x-kubernetes-validations': [{ rule }],
});

const SCHEMAS = {
  'a newer library': ruled('isSemver(self.name)'),
  'a reserved word as a field': ruled("self.namespace == 'a'"),
  'a loop with two variables': ruled('[1].all(index, item, index < item)'),
  'a surrogate escape': ruled("self.name != '\\ud800'"),
  'the cost of comparing quantities': ruled("quantity('1') == quantity('1')"),
  'a search from past the end': ruled("self.name.indexOf('a', 9) == -1"),
  'a range inside another': ruled("cidr('10.0.0.0/8').containsCIDR('10.1.0.0/16')"),
  'the alias of a Unicode class': { type: 'string', pattern: '\\p{Letter}' },
  'an email address with an IP address': { type: 'string', format: 'email', default: 'a@[192.0.2.1]' },
  'a default that is no short name': { type: 'string', format: 'k8s-short-name', default: 'a.b' },
};

let server;
before(async () => (server = await startApiServer({ version })));
after(() => server?.stop());

for (const [name, schema] of Object.entries(SCHEMAS)) {
  test(`${version} has its own verdict on ${name}`, async () => {
    const crd = crdWith(schema);
    const verdict = await server.judge(CRDS, crd);
    const [[chosen], [byDefault]] = await Promise.all([errorsOf([crd], { version }), errorsOf([crd], {})]);
    assert.equal(difference(verdict, chosen), undefined);
    assert.notEqual(verdict.accepted, byDefault.length === 0);
  });
}
