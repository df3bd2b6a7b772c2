// Puts one question to the server and to crdcheck, and says how the answers differ.
import fs from 'node:fs';
import path from 'node:path';
import { targetFolder } from '../../scripts/lib/products.mjs';
import { diagnostics, temporaryFolder } from '../support/cli.mjs';
import { whyLeftToCluster } from './built-ins/cluster.mjs';

/** The kinds of disagreement in which one side accepts what the other refuses. */
export const WRONG_VERDICTS = ['false error', 'missed refusal'];
/** Those in which the verdict is the same. */
export const OTHER_DIFFERENCES = ['missed cause', 'missed warning', 'other message'];

const home = temporaryFolder();

/** crdcheck's `{ errors, warnings }` for each of `objects`, in one run. */
export async function findingsOf(objects, { crd, previous, version }) {
  const cwd = fs.mkdtempSync(path.join(home, 'batch-'));
  const save = (name, value) => {
    fs.writeFileSync(path.join(cwd, name), JSON.stringify(value));
    return name;
  };
  const flags = [
    ...(version ? ['--kubernetes-version', version] : []),
    ...(crd ? ['--schema', save('crd.json', crd)] : []),
    ...(previous ? ['--previous', save('previous.json', { apiVersion: 'v1', kind: 'List', items: previous })] : []),
  ];
  const names = objects.map((object, index) => save(`${index}.json`, object));
  const found = await diagnostics(['--strict', ...flags, ...names], { cwd }).catch((cause) => {
    const kept = path.join(targetFolder, `crash-${path.basename(cwd)}`);
    fs.cpSync(cwd, kept, { recursive: true });
    throw new Error(`crdcheck failed on the files in ${kept}`, { cause });
  });
  fs.rmSync(cwd, { recursive: true });
  const of = (name, wanted) => found.filter(({ file, severity }) => file === name && severity === wanted);
  return names.map((name) => ({ errors: of(name, 'error'), warnings: of(name, 'warning') }));
}

export async function errorsOf(objects, batch) {
  return (await findingsOf(objects, batch)).map(({ errors }) => errors);
}

// The server spells one path as a[b] or a.b, depending on the check.
const keyOf = ({ field, reason }) => `${field.replaceAll('[', '.').replaceAll(']', '')} ${reason}`;

// Which rules it blames for a schema's total cost depends on the order of a Go map.
const isRepeatable = ({ field, message }) =>
  field && field !== '<nil>' && !message.includes('contributed to estimated rule cost');

/** `undefined` if the verdicts are the same and each of the server's causes is among ours. */
export function difference(verdict, errors) {
  if (verdict.accepted && errors.length > 0) return { kind: 'false error', detail: errors[0].message };
  if (!verdict.accepted && errors.length === 0) return { kind: 'missed refusal', detail: verdict.message };
  const ours = new Set(errors.flatMap(({ causes }) => causes.map(keyOf)));
  const missing = verdict.causes.filter(isRepeatable).find((cause) => !ours.has(keyOf(cause)));
  return missing && { kind: 'missed cause', detail: `${keyOf(missing)}: ${missing.message}` };
}

/** Each rule that fails must do so in the same way, and a computed message must be the same text. */
function outcomeDifference(verdict, errors) {
  const failed = (message) => `${message.match(/rule \d+/g)?.at(-1)} cannot be evaluated`;
  const theirs = verdict.causes.map(({ reason, message }) =>
    reason === 'FieldValueForbidden' ? message.replace('Forbidden: ', '') : failed(message),
  );
  const ours = errors.map(({ code, message }) => (code === 'rule-failed' ? message : failed(message)));
  // We write a control character or a narrow space as an escape.
  const plain = (outcome) => outcome.replace(/[\p{Cc}\u202f\\].*/su, '');
  const lacking = (outcomes, others) =>
    outcomes.filter((outcome) => !others.some((other) => plain(other) === plain(outcome)));
  const detail = { server: lacking(theirs, ours), crdcheck: lacking(ours, theirs) };
  return detail.server.length + detail.crdcheck.length > 0
    ? { kind: 'other message', detail: JSON.stringify(detail) }
    : undefined;
}

function warningDifference(verdict, warnings) {
  const isMissed = verdict.accepted && verdict.warnings.length > 0 && warnings.length === 0;
  return isMissed ? { kind: 'missed warning', detail: verdict.warnings[0] } : undefined;
}

/** The gravest way in which crdcheck's findings differ from the server's verdict, if they do. */
export function disagreement(verdict, { errors, warnings }, { isBuiltIn, comparesOutcomes }) {
  const found = difference(verdict, errors);
  if (found?.kind === 'missed refusal' && isBuiltIn) {
    const reason = whyLeftToCluster(verdict, warnings);
    if (reason) return { ...found, kind: 'left to cluster', reason };
  }
  if (found) return found;
  if (comparesOutcomes) return outcomeDifference(verdict, errors);
  return isBuiltIn ? warningDifference(verdict, warnings) : undefined;
}

function* simplifications(value) {
  if (!value || typeof value !== 'object') return;
  const keys = Object.keys(value);
  const rebuilt = (key, replacement) => {
    const entries = Object.entries(value).flatMap(([name, part]) =>
      name === key ? replacement.map((one) => [name, one]) : [[name, part]],
    );
    return Array.isArray(value) ? entries.map(([, part]) => part) : Object.fromEntries(entries);
  };
  for (const key of keys) yield rebuilt(key, []);
  for (const key of keys) for (const simpler of simplifications(value[key])) yield rebuilt(key, [simpler]);
}

/** Takes parts out of a value for as long as `stillFails` holds. */
export async function shrink(value, stillFails, budget = 400) {
  let skip = 0;
  for (let tries = 0; tries < budget; tries++) {
    const candidate = [...simplifications(value)][skip];
    if (candidate === undefined) break;
    if (await stillFails(candidate)) value = candidate;
    else skip++;
  }
  return value;
}
