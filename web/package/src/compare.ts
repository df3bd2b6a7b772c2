// What a new version of a CRD breaks.
import { callExtras } from './extras.js';
import { type Input, textOf } from './input.js';
import { expectString, type Options, validate } from './options.js';
import type { Diagnostic } from './types.js';

export interface CompareOptions extends Pick<Options, 'features' | 'kubernetesVersion'> {
  /** The `file` of the diagnostics. `new.yaml` by default. */
  file?: string | undefined;
  /** The `file` of the old lines that they refer to. `old.yaml` by default. */
  oldFile?: string | undefined;
}

export interface Break extends Diagnostic {
  /** A whole resource that the old CRD accepts, and the new one refuses or stores differently. */
  witness?: Record<string, unknown>;
  /** The stored object, if the witness breaks as an update of it. */
  previous?: Record<string, unknown>;
}

/** Compares the CRDs that have the same name. Rejects if a text has a syntax error, or the old one holds no CRD. */
export async function compare(old: Input, changed: Input, options: CompareOptions = {}): Promise<Break[]> {
  const { file = 'new.yaml', oldFile = 'old.yaml', features, kubernetesVersion, ...rest } = options;
  const [unknown] = Object.keys(rest);
  if (unknown !== undefined) throw new TypeError(`\`${unknown}\` is not an option of compare`);
  expectString(file, '`file`');
  expectString(oldFile, '`oldFile`');
  validate({ features, kubernetesVersion });
  const [oldText, newText] = [textOf(old, 'the old CRD'), textOf(changed, 'the new CRD')];
  const json = await callExtras((bindings) =>
    bindings.compare(oldFile, oldText, file, newText, [...(features ?? [])], kubernetesVersion || undefined),
  );
  return JSON.parse(json) as Break[];
}
