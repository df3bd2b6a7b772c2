// Refusals that another cluster would not make, and that crdcheck therefore must not report as errors.

/** Each reason, and what the server says in a cause that has it. */
const REASONS = {
  'an address or a node port is taken or out of range': /failed to allocate|not in the valid range|already allocated/,
  'the cluster has one IP family': /not configured (on this cluster|for dual-stack)/,
  'the test server lacks an admission plugin that would fill a field in':
    /when serviceAccountName is not set|^-\s+"?(Priority|PreemptionPolicy)"?:\s+(null|nil)/m,
};

/** The causes that a field gives while its feature gate is off. */
const OF_A_GATE = /valueFrom .*must specify one of|seLinuxChangePolicy .*"MountOption"|minReplicas .* value: 0:/;

function reasonOf({ field, message }, warnings) {
  if (OF_A_GATE.test(`${field} ${message}`) && warnings.some(({ code }) => code === 'gated-field'))
    return 'a feature gate is off, and crdcheck warns';
  return Object.keys(REASONS).find((reason) => REASONS[reason].test(message));
}

/** Why a refusal is the cluster's own, if it is. `warnings` are crdcheck's. */
export function whyLeftToCluster({ status, causes, message }, warnings) {
  if (status === 403) return 'an admission plugin objects';
  const reasons = (causes.length > 0 ? causes : [{ message }]).map((cause) => reasonOf(cause, warnings));
  return reasons.every(Boolean) ? reasons[0] : undefined;
}
