apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-logic-3.example.com
spec:
  group: eval-logic-3.example.com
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
              orAbsorbsLeftError:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: 1 / self.a > 0 || self.b > 0
              andAbsorbsLeftError:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: "!(1 / self.a > 0 && self.b > 0)"
              orShortCircuits:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: "!has(self.a) || self.a > 0"
              guardAfterUse:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: self.a > 0 || !has(self.a)
              bothSidesError:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: self.a > 0 || self.b > 0
              ternaryIsLazy:
                type: integer
                x-kubernetes-validations:
                - rule: 'self == 0 ? true : 6 / self > 1'
              ternaryConditionError:
                type: integer
                x-kubernetes-validations:
                - rule: '1 / self > 0 ? true : true'
              equalityKeepsError:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: self.a == self.a
              listLiteralKeepsError:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: size([self.a, self.b]) == 2
