// The `server` part of a case, made from the server's reply.

const FIELD_WARNING = /^(unknown|duplicate) field "(.*)"$/;
const REFUSALS = [400, 413, 422, 500];

const shortened = (message) =>
  message.length <= 600 ? message : `${message.slice(0, 200)} ... ${message.slice(-400)}`;

/**
 * Requests are sent with `fieldValidation=Warn`, under which the server names unknown fields and still validates the
 * rest. Each such warning is a refusal under `Strict`, so it becomes a cause.
 */
export function answerOfServer({ status, body, text, warnings: allWarnings }) {
  const causes = [];
  const warnings = [];
  for (const message of allWarnings) {
    const [, fault, field] = FIELD_WARNING.exec(message) ?? [];
    if (fault) causes.push({ field, reason: fault === 'unknown' ? 'UnknownField' : 'DuplicateField', message });
    else if (message.includes('already set in map')) causes.push({ field: '', reason: 'DuplicateField', message });
    else warnings.push(message);
  }
  if (REFUSALS.includes(status)) {
    const listed = body.details?.causes ?? [{ reason: 'Undecodable', message: body.message }];
    for (const { field = '', reason = '', message } of listed) {
      causes.push({ field, reason, message: shortened(message) });
    }
  } else if (status >= 300) {
    throw new Error(`the server gave no verdict: ${status} ${text.slice(0, 200)}`);
  }
  return { accepted: causes.length === 0, causes, warnings };
}

export function answerOfKubectl({ status, stderr }) {
  if (status === 0) return { accepted: true, causes: [], warnings: [] };
  if (status !== 1) throw new Error(`kubectl ended with ${status}: ${stderr.slice(0, 200)}`);
  return { accepted: false, causes: [{ field: '', reason: 'Kubectl', message: shortened(stderr) }], warnings: [] };
}

/**
 * Leaves out what differs between two runs of one server: the order of causes, messages that quote a port, a time or
 * a Go map, and which rules are blamed for a schema's total cost.
 */
function essence({ accepted, causes, warnings }) {
  const repeatable = causes.filter(({ message }) => !message.includes('contributed to estimated rule cost'));
  const named = repeatable.map(({ field, reason }) => `${field} ${reason}`);
  return JSON.stringify([accepted, named.sort(), warnings.length]);
}

export const isSameAnswer = (a, b) => essence(a) === essence(b);
