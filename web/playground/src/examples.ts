// The menu of examples. Their files are in examples/playground/ID, where the command line can check them too.
import { EMPTY, FILES, type Settings, type Work } from './work.js';

const texts = import.meta.glob<string>('../../../examples/playground/*/*', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export interface Example {
  title: string;
  summary: string;
  work: Work;
  /** The id of the panel that it is about, if that is not the list of problems. */
  panel?: string;
}

function example(id: string, title: string, summary: string, settings?: Partial<Settings>): Example {
  const work = { ...EMPTY, ...settings };
  for (const file of FILES)
    work[file] = Object.entries(texts).find(([path]) => path.includes(`/${id}/${file}.`))?.[1] ?? '';
  return { title, summary, work };
}

export const FIRST_EXAMPLE = example(
  'enum-as-one-of',
  'An enum written as oneOf',
  'What generators emit, the server refuses, and one click mends.',
);

export const BLANK: Example = {
  title: 'Blank',
  summary: 'Start from nothing, or drop your own files in.',
  work: EMPTY,
};

export const EXAMPLES = [
  FIRST_EXAMPLE,
  example(
    'resource-mistakes',
    'Mistakes in a resource',
    'A misspelt field, a wrong value, missing quotes, a broken rule.',
  ),
  example('cel-cost', 'CEL cost', 'A rule over its budget, and the bounds that bring it back.'),
  example('transition-rules', 'Transition rules', 'An update, checked against the previous version.'),
  example('older-cluster', 'An older cluster', 'A rule that Kubernetes 1.31 refuses, and the spelling that it takes.', {
    kubernetesVersion: '1.31',
  }),
  example('breaking-change', 'A breaking change', 'A new version of a CRD, and an object that it would refuse.'),
  example('public-catalog', 'A kind from the catalog', 'No CRD at hand, and a button that downloads its schema.'),
  example('json-schema', 'From a JSON Schema', 'A schema with references and unions, to convert to a CRD.'),
  { ...example('types', 'Types from a CRD', 'TypeScript, JSON Schema or an API reference.'), panel: 'types' },
  example('any-json-enum', 'Enums of any JSON', 'Numbers, null, lists and objects are all legal values.'),
  example('map-keys', 'Map keys', 'A schema for keys, with x-kubernetes-property-names.', {
    features: ['property-names'],
  }),
  example('webhook-without-rules', 'A webhook with no rules', 'A built-in kind that the server accepts, so we do.'),
  example('openapi-v3', 'OpenAPI v3 as the schema', 'A kind with no CRD, described by a cluster’s document.'),
  BLANK,
];
