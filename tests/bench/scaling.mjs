// Ten times the input, in wasm.
import { createWorkspace } from 'crdcheck';
import { memoryAfter } from './footprint.mjs';
import { copies, generatedCrd, generatedResource } from './inputs.mjs';
import { ms, race, row } from './measure.mjs';

const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const crd = generatedCrd(2);

const listCrd = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: rosters.example.com}
spec:
  group: example.com
  names: {kind: Roster, plural: rosters}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          members:
            type: array
            maxItems: 100000
            x-kubernetes-list-type: map
            x-kubernetes-list-map-keys: [id]
            x-kubernetes-validations: [{rule: 'self.all(member, member.id >= 0)'}]
            items: {type: object, required: [id], properties: {id: {type: integer}, role: {type: string, enum: [reader, writer]}}}
`;

const roster = (count, role) => ({
  'crd.yaml': listCrd,
  'roster.yaml': `apiVersion: example.com/v1\nkind: Roster\nmetadata: {name: all}\nmembers:\n${range(count, (id) => `- id: ${id}\n  role: ${role}\n`).join('')}`,
});

const INPUTS = {
  'file size': (times) => ({ 'crd.yaml': generatedCrd(8 * times) }),
  documents: (times) => ({ 'crd.yaml': crd, 'all.yaml': copies(generatedResource, 1000 * times).join('---\n') }),
  CRDs: (times) =>
    Object.fromEntries(
      range(20 * times, (index) => [`${index}.yaml`, crd.replaceAll('example.com', `g${index}.example.com`)]),
    ),
  'list length': (times) => roster(5000 * times, 'reader'),
  diagnostics: (times) => roster(900 * times, 'raeder'),
};

const checkAll = (files) => async () => {
  const workspace = await createWorkspace();
  for (const [name, text] of Object.entries(files)) workspace.set(name, text);
  for (const name of Object.keys(files)) workspace.check(name);
  workspace.dispose();
};

export async function scaling() {
  for (const [what, make] of Object.entries(INPUTS)) {
    const [one, ten] = [make(1), make(10)];
    const times = await race({ one: checkAll(one), ten: checkAll(ten) }, { rounds: 15 });
    const [[small], [large]] = [memoryAfter(one, 1), memoryAfter(ten, 1)];
    const memory = `memory ${(large / small).toFixed(1)} times`;
    row(
      `wasm: 10 times the ${what}`,
      `${ms(times.ten)}; ${memory}`,
      `once ${ms(times.one)}`,
      Math.max(times.ten / times.one, large / small),
      { most: 12 },
    );
  }
}
