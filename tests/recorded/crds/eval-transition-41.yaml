apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-transition-41.example.com
spec:
  group: eval-transition-41.example.com
  scope: Namespaced
  names:
    plural: widgets
    kind: Widget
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
            properties:
              atomicMapValue:
                type: object
                maxProperties: 4
                additionalProperties:
                  type: integer
                  x-kubernetes-validations:
                  - rule: self == oldSelf
                x-kubernetes-map-type: atomic
              openObject:
                type: object
                x-kubernetes-preserve-unknown-fields: true
                x-kubernetes-validations:
                - rule: self == oldSelf
              optional:
                type: integer
                x-kubernetes-validations:
                - rule: 'oldSelf.hasValue() ? self >= oldSelf.value() : self == 0'
                  optionalOldSelf: true
              optionalValueOnCreate:
                type: integer
                x-kubernetes-validations:
                - rule: self >= oldSelf.value()
                  optionalOldSelf: true
              optionalFalse:
                type: integer
                x-kubernetes-validations:
                - rule: self > oldSelf
                  optionalOldSelf: false
              optionalFieldSelect:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: oldSelf.a.orValue(5) <= self.a
                  optionalOldSelf: true
              optionalNewMapListItem:
                type: array
                maxItems: 4
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - name
                items:
                  type: object
                  properties:
                    name:
                      type: string
                      maxLength: 9
                    port:
                      type: integer
                  x-kubernetes-validations:
                  - rule: oldSelf.hasValue() || self.port > 9
                    optionalOldSelf: true
                  required:
                  - name
              optionalInMessage:
                type: integer
                x-kubernetes-validations:
                - rule: "!oldSelf.hasValue() || self >= oldSelf.value()"
                  optionalOldSelf: true
                  message: static
                  messageExpression: "'was %d'.format([oldSelf.value()])"
