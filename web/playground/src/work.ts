// What the user has in the playground, and its stored form. Links and local storage hold this shape for ever.
import type { Feature } from 'crdcheck';

export const FILES = ['schema', 'resource', 'previous'] as const;
export type FileId = (typeof FILES)[number];

export const TITLES: Record<FileId, string> = { schema: 'CRD', resource: 'Resource', previous: 'Previous' };

export const fileName = (file: FileId) => `${file}.yaml`;
export const fileNamed = (name: string) => FILES.find((file) => fileName(file) === name);

export interface Settings {
  strict: boolean;
  features: Feature[];
  kubernetesVersion: string;
}

export type Work = Record<FileId, string> & Settings;

/** What the menu offers. */
export const VERSIONS = ['1.29', '1.30', '1.31', '1.32', '1.33', '1.34', '1.35', '1.36', '1.29-1.36'];

export const EMPTY: Work = {
  schema: '',
  resource: '',
  previous: '',
  strict: false,
  features: [],
  kubernetesVersion: '1.34',
};

/** The most characters in one editor. */
export const MAX_TEXT = 32_000_000;

const FEATURES: Feature[] = ['property-names'];

/** Reads version 1. A missing field is empty or off, and an unknown one is left out, so fields can be added. */
export function parseWork(json: string): Work {
  const stored: unknown = JSON.parse(json);
  if (typeof stored !== 'object' || stored === null || Array.isArray(stored)) throw new TypeError('not an object');
  const {
    schema = '',
    resource = '',
    previous = '',
    strict,
    features,
    kubernetesVersion,
  } = stored as Record<string, unknown>;
  if (typeof schema !== 'string' || typeof resource !== 'string' || typeof previous !== 'string') {
    throw new TypeError('a file is not a string');
  }
  const known = FEATURES.filter((feature) => Array.isArray(features) && features.includes(feature));
  const version = VERSIONS.find((version) => version === kubernetesVersion) ?? EMPTY.kubernetesVersion;
  return { schema, resource, previous, strict: strict === true, features: known, kubernetesVersion: version };
}
