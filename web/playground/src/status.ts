// What was checked, against what, and what was not, in words. Silence must never pass for a verdict.
import type { Governing, KindInFile, UncheckedKind, UncheckedReason } from 'crdcheck';
import { CRD_KIND, type FileReport, type Report } from './checker/report.js';
import { plural } from './ui/dom.js';
import { type FileId, fileNamed } from './work.js';

export interface Statement {
  state: 'ok' | 'note' | 'warning' | 'error';
  text: string;
  /** Something that the user may have expected was not done. */
  isGap?: boolean;
  canRetry?: boolean;
}

const MOST_NAMED = 4;

const BECAUSE: Record<UncheckedReason, string> = {
  'no-schema': 'there is no schema',
  'unusable-schema': 'the schema cannot be used',
  template: 'a template has to be rendered first',
  encrypted: 'the kind is encrypted',
  'patch-of-other-kind': 'the patch is aimed at another kind',
  malformed: 'the text is malformed',
};

const gap = (text: string): Statement => ({ state: 'warning', text, isGap: true });
const code = (name: string) => `\`${name.replaceAll('`', "'")}\``;

function listed(names: string[]): string {
  const more = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
  return new Intl.ListFormat('en').format([...names.slice(0, MOST_NAMED), ...more]);
}

function counted(kind: string, count: number): string {
  if (kind === '') return plural(count, 'object');
  if (kind === CRD_KIND) return plural(count, 'definition');
  return count === 1 ? code(kind) : `${count.toLocaleString('en')} × ${code(kind)}`;
}

function groupBy<T>(items: T[], keyOf: (item: T) => string): [string, T[]][] {
  return [...new Set(items.map(keyOf))].map((key) => [key, items.filter((item) => keyOf(item) === key)]);
}

export const versionsOf = ({ kubernetesVersion }: Report) => `Kubernetes ${kubernetesVersion.replace('-', ' to ')}`;

function schemaOf({ kind, origin, source }: Governing): string {
  if (kind === CRD_KIND) return 'the server’s rules';
  if (origin === 'built-in') return 'the built-in schema';
  if (origin === 'crd') return 'its CRD';
  return fileNamed(source ?? '') ? 'the OpenAPI document' : 'the catalog’s schema';
}

/** The kinds that have a schema and some object that was held against it. */
function checkedKinds({ kinds, summary }: FileReport): KindInFile[] {
  if (!summary?.checked) return [];
  const key = ({ apiVersion, kind }: Governing | UncheckedKind) => `${apiVersion} ${kind}`;
  const unchecked = new Map(summary.uncheckedKinds.map((entry) => [key(entry), entry.count]));
  return kinds
    .map(({ governing, count }) => ({ governing, count: count - (unchecked.get(key(governing)) ?? 0) }))
    .filter(({ governing, count }) => governing.origin !== 'none' && count > 0);
}

function ofManifest(file: FileReport): Statement[] {
  const { kinds, summary, silenced } = file;
  const statements: Statement[] = [];
  for (const [schema, group] of groupBy(checkedKinds(file), ({ governing }) => schemaOf(governing))) {
    const names = listed(group.map(({ governing, count }) => counted(governing.kind, count)));
    statements.push({ state: 'ok', text: `${names} checked against ${schema}` });
  }
  for (const [because, group] of groupBy(summary?.uncheckedKinds ?? [], ({ reason }) => BECAUSE[reason]))
    statements.push(gap(`${listed(group.map(({ kind, count }) => counted(kind, count)))} not checked: ${because}`));
  const skipped = kinds.reduce((sum, { count }) => sum + count, 0) - (summary?.objects ?? 0);
  if (skipped > 0 && !summary?.uncheckedKinds.some(({ reason }) => reason === 'template'))
    statements.push(gap(`${plural(skipped, 'object')} skipped: a tool’s settings never reach a server`));
  if (silenced.length > 0) statements.push(gap(`${listed(silenced.map(code))} ignored, as a comment asks`));
  return statements;
}

function ofPrevious({ files, stored: { replaced, unreplaced }, comparison }: Report): Statement[] {
  if (files.previous.refusal !== undefined) return [gap(`not used: ${files.previous.refusal}`)];
  if (replaced.length + unreplaced.length === 0) return [gap('not used: it holds no object')];
  const statements: Statement[] = [];
  if (replaced.length > 0)
    statements.push({ state: 'ok', text: `${listed(replaced.map(code))} taken as stored, for an update` });
  if (unreplaced.length > 0)
    statements.push(gap(`${listed(unreplaced.map(code))} not used: nothing has the same kind, namespace and name`));
  if (comparison?.state === 'done') statements.push({ state: 'ok', text: 'compared with the new CRD' });
  if (comparison?.state === 'waiting')
    statements.push({ state: 'note', text: 'not yet compared with the new CRD…', isGap: true });
  if (comparison?.state === 'failed') statements.push({ ...gap(`not compared: ${comparison.why}`), canRetry: true });
  return statements;
}

export function coverageOf(report: Report, id: FileId): Statement[] {
  const file = report.files[id];
  if (file.holds === 'nothing') return [];
  if (file.holds === 'stored') return ofPrevious(report);
  if (file.holds === 'openapi')
    return [{ state: 'note', text: 'an OpenAPI document, used as a schema but not checked' }];
  if (file.conversion) return [{ state: 'note', text: 'a JSON Schema, which can be converted to a CRD', isGap: true }];
  const statements = ofManifest(file);
  const isMute = statements.length === 0 && !file.summary?.checked;
  return isMute ? [gap('not checked: it has no `apiVersion` and `kind`')] : statements;
}

/** An editor's status line. It is `ok` only if all of the text was checked or used. */
export function statusOf(report: Report, id: FileId): (Statement & { basis?: string }) | undefined {
  const file = report.files[id];
  const schemas = [...new Set(checkedKinds(file).map(({ governing }) => schemaOf(governing)))];
  const { checked = 0, objects = 0 } = file.summary ?? {};
  const share = checked < objects ? `${checked} of ${objects} checked for ` : '';
  const basis = schemas.length > 0 ? `${share}${versionsOf(report)}, against ${listed(schemas)}` : '';

  const count = (wanted: string) => file.diagnostics.filter(({ severity }) => severity === wanted).length;
  const severities = (['error', 'warning', 'note'] as const).filter(count);
  if (severities[0]) {
    const text = severities.map((severity) => plural(count(severity), severity)).join(', ');
    return { state: severities[0], text, basis: checked === 0 && objects > 0 ? 'Not checked' : basis };
  }
  const statements = coverageOf(report, id);
  const firstGap = statements.find(({ isGap }) => isGap);
  if (!firstGap && checked > 0) return { state: 'ok', text: 'No problems', basis };
  const shown = firstGap ?? statements.at(-1);
  return shown && { ...shown, text: shown.text.replace(/^./, (first) => first.toUpperCase()), basis };
}
