// Admission policies, their bindings and webhooks' conditions, with expressions over admission's own variables.
import { damage } from './crds.mjs';
import { expression, mutated } from './expressions.mjs';
import { nearMiss, several } from './values.mjs';

const API = 'admissionregistration.k8s.io/v1';
const words = (text) => text.trim().split(/\s+/);

/** Values of every type that the variables hold, and some that they do not. */
const READS = words(`
  object object.spec.replicas object.?spec.name oldObject.metadata.labels params params.data.most self
  request request.operation request.namespace request.__namespace__ request.uid request.kind request.requestKind
  request.resource request.kind.group request.dryRun request.options.force request.userInfo request.userInfo.groups
  request.userInfo.extra request.userInfo.extra.scopes request.?subResource request.requestResource.resource
  namespaceObject namespaceObject.metadata.labels namespaceObject.metadata.UID namespaceObject.metadata.generation
  namespaceObject.metadata.creationTimestamp namespaceObject.spec.finalizers namespaceObject.status.conditions
  namespaceObject.status.conditions[0].lastTransitionTime authorizer authorizer.requestResource
  authorizer.path('/a').check('get') authorizer.requestResource.name('a').check('get').allowed()
  authorizer.serviceAccount('a','b').requestResource authorizer.group('').resource('pods').labelSelector('a').check('get').reason()
  variables variables.a variables.a variables.a variables.b variables.b variables.?a variables.a__b variables.a.size
  1 1u 1.5 'a' b'a' null true [] [1] ['a'] [[1u]] {} {1:true} {'a':[1]} {true:'a'} optional.of(1) duration('1h') timestamp(0)
  quantity('1') [null] type(1) int('x') 'a'.find('(') 'a'.matches('(') duration('1d') [2,1].sort()
`);

const FORMS =
  words(`_ _ _ _==_ _==_ _!=null _<_ _+_ _[_] _[0] _[1] _['a'] _.size()>0 has(_) string(_) bool(_) !_ [_] [_,_] {_:_}
  _?_:_ _.all(x,x==_) _.map(x,x) _.filter(x,x==_) _.startsWith('a') _.orValue(_) dyn(_) _.a`);

function admissionExpression(random, type) {
  if (random.chance(0.25)) {
    return expression(random, type, 2).replaceAll('self.', 'object.');
  }
  const text = random.pick(FORMS).replaceAll('_', () => random.pick(READS));
  const converted = { bool: `[${text}].size() > 0`, string: `string([${text}].size())` }[type];
  if (converted && random.chance(0.6)) return converted;
  return random.chance(0.05) ? mutated(random, text) : text;
}

const sometimes = (random, chance, make) => (random.chance(chance) ? make() : undefined);
const mostly = (random, ...choices) =>
  random.chance(0.04) ? nearMiss(random, random.pick(choices)) : random.pick(choices);

const rule = (random) => ({
  operations: several(random, 1, random.chance(0.1) ? 2 : 1, () => mostly(random, 'CREATE', 'UPDATE', '*')),
  apiGroups: [mostly(random, '', 'apps', '*')],
  apiVersions: [mostly(random, 'v1', '*')],
  resources: several(random, 1, 2, () => mostly(random, 'pods', 'deployments', 'pods/log', 'pods/*', '*', '*/scale')),
  scope: sometimes(random, 0.2, () => mostly(random, 'Cluster', 'Namespaced', '*')),
});

const selector = (random) =>
  sometimes(random, 0.2, () => ({
    matchLabels: sometimes(random, 0.5, () => ({ [mostly(random, 'app')]: mostly(random, 'web') })),
    matchExpressions: several(random, 0, 1, () => ({
      key: 'tier',
      operator: mostly(random, 'In', 'NotIn'),
      values: [mostly(random, 'a')],
    })),
  }));

const matching = (random) => ({
  resourceRules: [
    {
      ...rule(random),
      resourceNames: sometimes(random, 0.2, () => several(random, 1, 2, () => mostly(random, 'a', 'b', 'c:d'))),
    },
  ],
  excludeResourceRules: sometimes(random, 0.1, () => [rule(random)]),
  matchPolicy: sometimes(random, 0.2, () => mostly(random, 'Exact', 'Equivalent')),
  namespaceSelector: selector(random),
  objectSelector: selector(random),
});

const conditions = (random, chance) =>
  sometimes(random, chance, () =>
    several(random, 1, 2, (index) => ({
      name: mostly(random, `c${index}`),
      expression: admissionExpression(random, 'bool'),
    })),
  );

const policy = (random) => ({
  spec: {
    failurePolicy: sometimes(random, 0.2, () => mostly(random, 'Fail', 'Ignore')),
    paramKind: sometimes(random, 0.6, () => ({
      apiVersion: mostly(random, 'v1', 'example.com/v1'),
      kind: mostly(random, 'Limits'),
    })),
    matchConstraints: matching(random),
    matchConditions: conditions(random, 0.1),
    variables: several(random, 0, 2, (index) => ({
      name: index === 0 ? mostly(random, 'a') : mostly(random, 'a', 'b', 'b', 'a__b'),
      expression: random.chance(0.7) ? random.pick(READS) : admissionExpression(random, 'ints'),
    })),
    validations: several(random, random.chance(0.1) ? 0 : 1, 1, () => ({
      expression: admissionExpression(random, 'bool'),
      message: sometimes(random, 0.2, () => mostly(random, 'too many', 'few\n')),
      messageExpression: sometimes(random, 0.15, () => admissionExpression(random, 'string')),
      reason: sometimes(random, 0.2, () => mostly(random, 'Forbidden', 'Invalid')),
    })),
    auditAnnotations: sometimes(random, 0.15, () =>
      several(random, 1, 2, () => ({
        key: mostly(random, 'a', 'b', 'c'),
        valueExpression: admissionExpression(random, 'string'),
      })),
    ),
  },
});

const binding = (random) => ({
  spec: {
    policyName: mostly(random, 'limits', 'limits.example.com'),
    validationActions: several(random, 1, 2, () => mostly(random, 'Deny', 'Warn', 'Audit')),
    paramRef: sometimes(random, 0.5, () => ({
      name: sometimes(random, 0.8, () => mostly(random, 'limits')),
      selector: selector(random),
      parameterNotFoundAction: mostly(random, 'Allow', 'Deny'),
    })),
    matchResources: sometimes(random, 0.5, () => matching(random)),
  },
});

const configuration = (random) => ({
  webhooks: several(random, 1, 2, (index) => ({
    name: mostly(random, `check${random.chance(0.9) ? index : 0}.example.com`),
    clientConfig: random.chance(0.5)
      ? { url: mostly(random, 'https://example.com/a') }
      : { service: { name: 'a', namespace: 'b' } },
    sideEffects: mostly(random, 'None', 'NoneOnDryRun'),
    admissionReviewVersions: [mostly(random, 'v1'), ...several(random, 0, 1, () => mostly(random, 'v1beta1', 'v2'))],
    timeoutSeconds: sometimes(random, 0.2, () => random.int(0, 31)),
    rules: several(random, 0, 1, () => rule(random)),
    objectSelector: selector(random),
    matchConditions: conditions(random, 0.4),
  })),
});

/** Each kind, its resource, how to make its content, and its share of a round. */
const KINDS = [
  ['ValidatingAdmissionPolicy', 'validatingadmissionpolicies', policy, 8],
  ['ValidatingAdmissionPolicyBinding', 'validatingadmissionpolicybindings', binding, 2],
  ['ValidatingWebhookConfiguration', 'validatingwebhookconfigurations', configuration, 1],
  ['MutatingWebhookConfiguration', 'mutatingwebhookconfigurations', configuration, 1],
];

export async function* admission(server, random, size) {
  for (const [kind, resource, make, share] of KINDS) {
    // Policies came later than webhooks.
    if ((await server.call('GET', `/apis/${API}/${resource}`)).status === 404) continue;
    const objects = Array.from({ length: size * share }, () => {
      const content = JSON.parse(JSON.stringify(make(random)));
      if (random.chance(0.15)) damage(random, content);
      return { ...content, apiVersion: API, kind, metadata: { name: 'demo' } };
    });
    yield { objects, ask: (object) => server.judge(`/apis/${API}/${resource}`, object) };
  }
}
