// A CRD in Previous is the old version of the one that is being edited.
import { compare, type Diagnostic } from 'crdcheck';
import { fileName, type Settings } from '../work.js';

export type Side = 'schema' | 'previous';

const key = ({ code, range }: Diagnostic) => `${code} ${range.start.offset}`;

/** The diagnostics of both editors: those of the CRD's check, and what it breaks. */
export async function withBreaks(
  checked: Diagnostic[],
  texts: Record<Side, string>,
  { features, kubernetesVersion }: Pick<Settings, 'features' | 'kubernetesVersion'>,
): Promise<Record<Side, Diagnostic[]>> {
  const [file, oldFile] = [fileName('schema'), fileName('previous')];
  const breaks = await compare(texts.previous, texts.schema, { file, oldFile, features, kubernetesVersion });
  // Both say why the server would refuse the update.
  const known = new Set(checked.map(key));
  const added = breaks.filter((one) => one.file === file && !known.has(key(one)));
  return {
    schema: [...checked, ...added].sort((a, b) => a.range.start.offset - b.range.start.offset),
    previous: breaks.filter((one) => one.file === oldFile),
  };
}
