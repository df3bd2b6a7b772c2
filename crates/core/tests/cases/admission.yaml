apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: workloads}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [apps, batch], apiVersions: [v1], resources: [deployments, cronjobs], operations: [CREATE]}
  matchConditions:
    - {name: early, expression: variables.most > 0}  #= error cel-unknown-name on «variables»: unknown name `variables`
  variables:
    - {name: most, expression: "5"}
    - {name: names, expression: "variables.later + ['a']"}  #= error cel-unknown-name on «later»: unknown field `later`
    - {name: later-on, expression: "{1: true}"}  #= error malformed-value on «later-on»: `name` must be made of letters, digits and `_`, and not start with a digit; found `later-on`
  validations:
    - expression: object.spec.replicas <= variables.most
    - expression: "object.kind == 'CronJob' ? object.spec.schedule != '' : true"
    - expression: object.spec.replica <= 5 && !has(object.metadata.lables)  #= warning unknown-object-field on «replica»: there is no field `replica` here in `Deployment` or `CronJob` → Change to `replicas`  #= warning unknown-object-field on «lables»: there is no field `lables` here in `Deployment` or `CronJob` → Change to `labels`
    - expression: object.spec.paused  #= error cel-type on «object.spec.paused»: the result must be a bool, found dyn
    - expression: variables.most == 'five'  #= error cel-type on «==»: cannot compare int with string
    - expression: self.spec.replicas > params.most  #= error cel-unknown-name on «self»: unknown name `self` → Change to `object`  #= error cel-unknown-name on «params»: unknown name `params`
    - expression: request.userInfo.userName != request.__namespace__  #= error cel-unknown-name on «userName»: unknown field `userName` → Change to `username`  #= error cel-unknown-name on «__namespace__»: unknown field `__namespace__` → Change to `namespace`
    - expression: request.kind == request.requestKind
      messageExpression: authorizer.requestResource.check('get').reason()  #= error cel-unknown-name on «authorizer»: unknown name `authorizer`
    - expression: !has(object.spec)  #= error required-field on «!has(object.spec)»: `!` starts a YAML tag, so a value that starts with it needs quotes → Put the value in quotes
  auditAnnotations:
    - {key: team/size, valueExpression: object.spec.replicas}  #= error malformed-value on «team/size»: `key` must not hold `/`, since the policy's name becomes its prefix; found `team/size`  #= error cel-type on «object.spec.replicas»: the result must be a string or null, found dyn
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: not-all-known}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [apps, example.com], apiVersions: [v1], resources: [deployments, widgets], operations: [CREATE]}
  validations:
    - expression: object.spec.colour == 'red'
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: workloads}
spec:
  policyName: workloads
  validationActions: [Deny, Warn, audit]  #= error conflicting-fields on «validationActions»: `validationActions` cannot have both `Deny` and `Warn`  #= error unsupported-value on «audit»: `validationActions[2]` must be `Deny`, `Warn` or `Audit`; found `audit` → Change to `Audit`
  paramRef: {name: limits, selector: {}}  #= error required-field on «paramRef»: `paramRef` lacks the required field `parameterNotFoundAction`  #= error conflicting-fields on «selector»: `selector` cannot be set together with `name` → Remove `selector`
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: inject}
webhooks:
  - name: inject.example.com
    clientConfig: {url: "https://example.com"}
    sideEffects: None
    admissionReviewVersions: [v1]
    matchConditions:
      - {name: user, expression: "request.userInfo.group.exists(g, g == 'a')"}  #= error cel-unknown-name on «group»: unknown field `group` → Change to `groups`
      - {name: user, expression: "request.name"}  #= error invalid-webhook on «user»: `name` repeats `user`  #= error cel-type on «request.name»: the result must be a bool, found string
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: bytes-as-keys}
spec:
  matchConstraints: {resourceRules: [{operations: [UPDATE], apiGroups: ['*'], apiVersions: [v1], resources: [pods]}]}
  validations:
    - expression: "{b'a': 1}.size() > 0"  #= error cel-invalid-constant on «{b'a': 1}»: bytes cannot be a map's key; the server drops the connection on this
    - expression: "{bytes('a'): [1]}.size() > 0"  #= error cel-invalid-constant on «{bytes('a'): [1]}»: bytes cannot be a map's key; the server drops the connection on this
    - expression: "{b'a': 1 + 1}.size() > 0"
    - expression: "{[1]: 1}.size() > 0"
