apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-transition-38.example.com
spec:
  group: eval-transition-38.example.com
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
              immutable:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: self == oldSelf
              alwaysFalseSkippedOnCreate:
                type: integer
                x-kubernetes-validations:
                - rule: self != oldSelf && false
              monotonic:
                type: integer
                x-kubernetes-validations:
                - rule: self >= oldSelf
                  messageExpression: "'was %d'.format([oldSelf])"
              oldSelfOnlyInMessage:
                type: integer
                x-kubernetes-validations:
                - rule: self > 0
                  message: static
                  messageExpression: "'was %d'.format([oldSelf])"
              oldSelfInMessageBesideTransition:
                type: integer
                x-kubernetes-validations:
                - rule: self >= oldSelf - 9
                - rule: self > 0
                  message: static
                  messageExpression: "'was %d'.format([oldSelf])"
              noRemoval:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: "!has(oldSelf.a) || has(self.a)"
              missingOldKey:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: self.a == oldSelf.a
              oldNull:
                type: integer
                nullable: true
                x-kubernetes-validations:
                - rule: self == oldSelf
              defaulted:
                type: object
                properties:
                  a:
                    type: integer
                    default: 1
                    x-kubernetes-validations:
                    - rule: self == oldSelf
              durationSpelling:
                type: string
                format: duration
                x-kubernetes-validations:
                - rule: self == oldSelf
              integerWithPointInJson:
                type: integer
                x-kubernetes-validations:
                - rule: self > 0
              numberSpelling:
                type: number
                x-kubernetes-validations:
                - rule: self == oldSelf
