apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            styles:
              type: object
              required: [replicas, name, max-surge, ratio]
              properties:
                replicas: {type: integer}
                name: {type: string, maxLength: 63}
                max-surge: {type: integer}
                ratio: {type: number}
                anything: {x-kubernetes-preserve-unknown-fields: true}
              x-kubernetes-validations:
                - rule: self.replcas > 0  #= error cel-unknown-name on «replcas»: unknown field `replcas` → Change to `replicas`
                - rule: self.name != 'a' &&
                    self.replcas > 0  #= error cel-unknown-name on «replcas»: unknown field `replcas` → Change to `replicas`
                - rule: 'self.name != ''é'' && self.replcas > 0'  #= error cel-unknown-name on «replcas»: unknown field `replcas` → Change to `replicas`
                - rule: "self.name != \"\u00e9\\n\" && \
                    self.replcas > 0"  #= error cel-unknown-name on «replcas»: unknown field `replcas` → Change to `replicas`
                - rule: >-
                    self.name != '' &&
                    self.name.startWith('a')  #= error cel-unknown-name on «startWith»: unknown function `startWith` → Change to `startsWith`
                - message: several lines
                  rule: |
                    self.name != ''
                      && slef.replicas > 0  #= error cel-unknown-name on «slef»: unknown name `slef` → Change to `self`
                - {rule: "self.max-surge > 0"}  #= error cel-unknown-name on «max-surge»: the field `max-surge` needs escaping in a rule → Change to `max__dash__surge`
                - rule: self.replcas > 0 && self.replcas < 9 && self.nmae != ''  #= error cel-unknown-name on «replcas»: unknown field `replcas` → Change to `replicas`  #= error cel-unknown-name on «nmae»: unknown field `nmae` → Change to `name`
                - rule: self.replicas.min > 0 && self.replicas.max < 9  #= error cel-type on «min»: a value of type int has no field `min`
                - rule: has(self.anything)  #= error cel-unknown-name on «anything»: rules cannot see `anything`, because its schema has no `type`
                - rule: self.ratio == 1  #= error cel-type on «1»: cannot compare double with int → Change to `1.0`
                - rule: self.replicas = 1  #= error cel-syntax on «=»: `=` is not an operator in CEL → Change to `==`
                - rule: self.name.length > 0  #= error cel-type on «length»: a value of type string has no field `length` → Change to `size()`
                - rule: self.name == web  #= error cel-unknown-name on «web»: unknown name `web`
                - rule: self.name.matches('(?=a)')  #= error cel-invalid-constant on «'(?=a)'»: invalid pattern: Go's regular expressions have no lookahead
                - rule: self.name.split(',').sort() == []  #= error cel-unknown-name on «sort»: `sort` needs Kubernetes 1.35
                - rule: self.replicas  #= error cel-type on «self.replicas»: the result must be a bool, found int
                - rule: self.replicas > 0
                  messageExpression: self.replicas  #= error cel-type on «self.replicas»: the result must be a string, found int
                - rule: self.replicas > 0
                  messageExpression: "'found ' + string(self.replicas)"  #= error rule-cost on «string(self.replicas)»: the message's estimated cost is over a billion times the limit of 10,000,000
                - rule: self.replicas > 0
                  optionalOldSelf: true  #= error misplaced-old-self on «optionalOldSelf»: `optionalOldSelf` is set, but the rule does not use `oldSelf` → Remove `optionalOldSelf`
            entries:
              type: object
              properties:
                size: {type: integer}
              x-kubernetes-validations:
                - message: no rule  #= error invalid-rule-entry on «message»: the entry needs a `rule`
                - {rule: "true", message: " "}  #= error invalid-rule-entry on «" "»: `message` is blank → Remove `message`
                - {rule: "true", message: "two\nlines"}  #= error invalid-rule-entry on «"two\nlines"»: a `message` must be a single line → Join the lines
                - {rule: "true ||\nfalse"}  #= error invalid-rule-entry on «rule»: a rule of several lines needs a `message`
                - {rule: "true", reason: Forbidden}  #= error invalid-rule-entry on «Forbidden»: `reason` must be `FieldValueInvalid`, `FieldValueForbidden`, `FieldValueRequired` or `FieldValueDuplicate`; found `Forbidden` → Change to `FieldValueForbidden`
                - {rule: "true", fieldPath: self.sise}  #= error invalid-rule-entry on «self.sise»: `fieldPath` does not lead to a field: `self` must follow a dot → Change to `.size`
            untyped:
              x-kubernetes-preserve-unknown-fields: true
              x-kubernetes-validations:  #= error untyped-rule on «x-kubernetes-validations»: a rule cannot run on a value without a `type`
                - rule: self == oldSelf  #= warning removable-immutable-field on «self == oldSelf»: `untyped` is optional, so two updates can change it: one removes it
            unpaired:
              type: array
              maxItems: 8
              items:
                type: integer
                x-kubernetes-validations:
                  - rule: self >= oldSelf  #= error misplaced-old-self on «oldSelf»: `oldSelf` cannot be used inside a list whose items have no keys
            guards:
              type: object
              properties:
                min: {type: integer}
                mode: {type: string, maxLength: 8, default: auto}
                zones: {type: array, maxItems: 8, items: {type: integer}}
              x-kubernetes-validations:
                - rule: self.min > 0  #= warning unguarded-optional-field on «min»: the rule fails with an error when `self.min` is not set → Let the rule pass when the field is not set
                - rule: "!(size(self.zones) > 3)"  #= warning unguarded-optional-field on «zones»: the rule fails with an error when `self.zones` is not set → Let the rule pass when the field is not set
                - rule: "!has(self.min) || self.min > 0"
                - rule: self.?min.orValue(1) > 0
                - rule: self.mode != 'off'
                - rule: self.mode == 'auto' || size(self.zones) > 0
                - {rule: self.min > 0, message: a positive min is required}
            defaulted:
              type: object
              default: {size: 1}  #= error rule-error on «1»: the default cannot be checked until its rule compiles
              properties:
                size:
                  type: integer
                  x-kubernetes-validations:
                    - rule: self > zero  #= error cel-unknown-name on «zero»: unknown name `zero`
    - name: v2
      served: true
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            size:
              type: integer
              default: 0  #= error rule-failed on «0»: the default breaks a rule: must be positive → Remove the default
              x-kubernetes-validations:
                - {rule: self > 0, message: must be positive}
    - name: v3
      served: true
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            size:
              type: integer
              allOf:
                - x-kubernetes-validations:  #= error all-of-wrapper on «x-kubernetes-validations»: `x-kubernetes-validations` is not allowed inside `allOf` ⇒ Unwrap `allOf`
                    - rule: self > 0
              not:
                x-kubernetes-validations:  #= error not-structural on «x-kubernetes-validations»: `x-kubernetes-validations` is not allowed inside `not` → Remove `x-kubernetes-validations`
                  - {rule: self > 9, message: " "}  #= error invalid-rule-entry on «" "»: `message` is blank → Remove `message`
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: negations.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Negation, plural: negations}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            bare:
              type: boolean
              x-kubernetes-validations:
                - rule: !self  #= error invalid-rule-entry on «!self»: `!` starts a YAML tag, so a value that starts with it needs quotes → Put the value in quotes
    - name: v2
      served: true
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            compared:
              type: boolean
              x-kubernetes-validations:
                - rule: !self == true  #= error cel-syntax on «!self == true»: `!` starts a YAML tag, so a value that starts with it needs quotes → Put the value in quotes
---
rule: !has(self.a) || self.b  #= error syntax on «!has(self.a)»: `!` starts a YAML tag, so a value that starts with it needs quotes → Put the value in quotes
---
rule: !has(self.a) && self.b  #= error syntax on «!has(self.a)»: `!` starts a YAML tag, so a value that starts with it needs quotes → Put the value in quotes
