apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-number-0.example.com
spec:
  group: eval-number-0.example.com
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
              add:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: self.a + self.b > 0
              subtract:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: self.a - self.b < 0
              multiply:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: self.a * self.b > 0
              divideTruncates:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: self.a / self.b == -2
              moduloSign:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: self.a % self.b == -1
              negate:
                type: integer
                x-kubernetes-validations:
                - rule: -self > 0
              precedence:
                type: integer
                x-kubernetes-validations:
                - rule: 2 + self * 3 - 8 / 2 % 3 == 13
              uint:
                type: integer
                x-kubernetes-validations:
                - rule: uint(self) - 2u < 5u
              uintMultiply:
                type: integer
                x-kubernetes-validations:
                - rule: uint(self) * 4u > 9223372036854775807u
              uintToInt:
                type: integer
                x-kubernetes-validations:
                - rule: int(uint(self) * 2u) > 0
              doubleSum:
                type: object
                properties:
                  a:
                    type: number
                  b:
                    type: number
                x-kubernetes-validations:
                - rule: self.a + self.b == 0.3
              doubleByZero:
                type: number
                x-kubernetes-validations:
                - rule: self / 0.0 > 1e308
