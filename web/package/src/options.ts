import type { Fetch } from './cluster.js';
import type { Feature } from './types.js';

/** One text, several, or several by the names that diagnostics should call them. */
export type Texts = string | readonly string[] | Readonly<Record<string, string>>;

export interface Options {
  /** Skip nothing: whatever kubectl would refuse is an error. */
  strict?: boolean | undefined;
  /** A version such as `'1.31'` or a range such as `'1.30-1.34'`. By default it is the cluster's, or else 1.34. */
  kubernetesVersion?: string | undefined;
  /** Behaviour that no release of Kubernetes has. */
  features?: readonly Feature[] | undefined;
  /** CRDs, OpenAPI v3 documents or an OpenAPI v2 document. They are used, not checked. */
  schemas?: Texts | undefined;
  /** Stored objects. Checking one of the same kind, namespace and name is then an update. */
  previous?: Texts | undefined;
  /** Gets a path of a cluster's API, for the kinds that have no other schema. */
  fetch?: Fetch | undefined;
  /**
   * Gets a file of a catalog, such as `keda.sh/scaledobject_v1alpha1.json`, for the kinds that have no other schema.
   */
  catalog?: Fetch | undefined;
  /** How long to wait for each answer from `fetch` or `catalog`, in milliseconds. 30,000 by default. */
  timeout?: number | undefined;
  /** Let `fix` apply guesses too. */
  unsafeFixes?: boolean | undefined;
}

export interface TextOptions extends Options {
  /** The `file` of the diagnostics. `input.yaml` by default. */
  file?: string | undefined;
}

const isString = (value: unknown) => typeof value === 'string';
/** A Promise, a Map or a Set has no entries to see, so it would pass for empty. */
const isRecord = (value: unknown): value is object => Object.prototype.toString.call(value) === '[object Object]';
const isTexts = (value: unknown) =>
  isString(value) || ((Array.isArray(value) || isRecord(value)) && Object.values(value).every(isString));

type Expectation = [description: string, test: (value: unknown) => boolean];
const FLAG: Expectation = ['true or false', (value) => typeof value === 'boolean'];
const FUNCTION: Expectation = ['a function', (value) => typeof value === 'function'];
const TEXTS: Expectation = ['a string, or an array or object of strings', isTexts];

const EXPECTED: Record<keyof TextOptions, Expectation> = {
  strict: FLAG,
  kubernetesVersion: ["a string, such as '1.31'", isString],
  features: ['an array of strings', (value) => Array.isArray(value) && value.every(isString)],
  schemas: TEXTS,
  previous: TEXTS,
  fetch: FUNCTION,
  catalog: FUNCTION,
  timeout: ['from 1 to 2147483647 milliseconds', (value) => typeof value === 'number' && value >= 1 && value < 2 ** 31],
  unsafeFixes: FLAG,
  file: ['a string', isString],
};

/** A misspelt option would otherwise change the verdict without a word. */
export function validate(options: Options): void {
  if (!isRecord(options)) throw new TypeError('the options must be an object');
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(EXPECTED, name)) {
      throw new TypeError(`\`${name}\` is not an option; the options are: ${Object.keys(EXPECTED).join(', ')}`);
    }
    const [description, test] = EXPECTED[name as keyof TextOptions];
    if (value != null && !test(value)) throw new TypeError(`\`${name}\` must be ${description}`);
  }
}

export function expectString(value: unknown, what: string): void {
  if (!isString(value)) throw new TypeError(`${what} must be a string, not ${value === null ? 'null' : typeof value}`);
}

export function expectOffset(value: number): void {
  if (typeof value !== 'number' || value !== value >>> 0)
    throw new TypeError('an offset must be a whole number from 0');
}

export function named(texts: Texts | undefined, option: string): [name: string, text: string][] {
  if (typeof texts === 'string') return [[option, texts]];
  return Object.entries(texts ?? {}).map(([key, text]) => [Array.isArray(texts) ? `${option}[${key}]` : key, text]);
}
