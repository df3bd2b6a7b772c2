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
            spec:
              type: object
              required: [min]
              properties:
                min: {type: integer}
                max: {type: integer, default: 5}
                memory:
                  type: string
                  maxLength: 16
                  x-kubernetes-validations:
                    - rule: quantity(self).isLessThan(quantity('1Gi'))
                ports:
                  type: array
                  maxItems: 8
                  items:
                    type: integer
                    x-kubernetes-validations:
                      - {rule: self > 1023, message: must be unprivileged, messageExpression: "'%d'.format([1 / self])"}
              x-kubernetes-validations:
                - rule: self.min <= self.max
                  messageExpression: "'must be at most %d'.format([self.max])"
                  fieldPath: .min
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: fine}
spec: {min: 5, memory: 0m, ports: [8080]}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: broken}
spec:
  min: 6  #= error rule-failed on «6»: must be at most 5
  memory: 2Gi  #= error rule-failed on «2Gi»: failed rule: quantity(self).isLessThan(quantity('1Gi'))
  ports: [8080, 0]  #= error rule-failed on «0»: must be unprivileged
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: unreadable}
spec: {min: 1, memory: lots}  #= error rule-error on «lots»: a rule on `memory` cannot be evaluated: `lots` is not a quantity
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: mistyped}
spec: {min: 6, ports: [http]}  #= error wrong-type on «http»: `ports[0]` must be an integer; found the string `http`
