apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-number-1.example.com
spec:
  group: eval-number-1.example.com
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
              nanNotEqual:
                type: number
                x-kubernetes-validations:
                - rule: self / self != self / self
              nanOrdering:
                type: number
                x-kubernetes-validations:
                - rule: "!(self / self < 2.0)"
              wholeNumberIsDouble:
                type: number
                x-kubernetes-validations:
                - rule: type(self) == double && self / 2.0 == 1.5
              integerWrittenWithPoint:
                type: integer
                x-kubernetes-validations:
                - rule: type(self) == int && self / 2 == 1
              intAgainstDouble:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: number
                x-kubernetes-validations:
                - rule: self.a < self.b
              bigIntAgainstDouble:
                type: integer
                x-kubernetes-validations:
                - rule: self > 9007199254740992.0
              intAgainstUint:
                type: integer
                x-kubernetes-validations:
                - rule: self < 1u
              dynEquality:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: number
                x-kubernetes-validations:
                - rule: dyn(self.a) == self.b
              dynInList:
                type: number
                x-kubernetes-validations:
                - rule: dyn(self) in [1, 2]
              dynMapKey:
                type: number
                x-kubernetes-validations:
                - rule: "{1: true}[dyn(self)]"
              intOfDouble:
                type: number
                x-kubernetes-validations:
                - rule: int(self) == -2
              uintOfDouble:
                type: number
                x-kubernetes-validations:
                - rule: uint(self) == 0u
              intOfString:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: int(self) == 12
              uintOfString:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: uint(self) == 12u
              doubleOfString:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: double(self) >= 100.0
