apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-dyn-20.example.com
spec:
  group: eval-dyn-20.example.com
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
              intOrStringByType:
                x-kubernetes-int-or-string: true
                maxLength: 20
                x-kubernetes-validations:
                - rule: 'type(self) == int ? self < 100 : self.endsWith(''%'')'
              intOrStringEquality:
                x-kubernetes-int-or-string: true
                maxLength: 20
                x-kubernetes-validations:
                - rule: self == 5
              intOrStringOrdering:
                x-kubernetes-int-or-string: true
                maxLength: 20
                x-kubernetes-validations:
                - rule: self > 0
              intOrStringMethod:
                x-kubernetes-int-or-string: true
                maxLength: 20
                x-kubernetes-validations:
                - rule: self.startsWith('5')
              intOrStringSize:
                x-kubernetes-int-or-string: true
                maxLength: 20
                x-kubernetes-validations:
                - rule: size(self) == 1
              intOrStringEither:
                x-kubernetes-int-or-string: true
                maxLength: 20
                x-kubernetes-validations:
                - rule: self > 0 || self.matches('%$')
              intOrStringQuantity:
                x-kubernetes-int-or-string: true
                maxLength: 20
                x-kubernetes-validations:
                - rule: quantity(self).isInteger()
              intOrStringQuantityViaString:
                x-kubernetes-int-or-string: true
                maxLength: 20
                x-kubernetes-validations:
                - rule: quantity(string(self)).isInteger()
              intOrStringSum:
                type: array
                maxItems: 4
                items:
                  x-kubernetes-int-or-string: true
                  maxLength: 20
                x-kubernetes-validations:
                - rule: self.sum() == 3
              intOrStringAnd:
                x-kubernetes-int-or-string: true
                maxLength: 20
                x-kubernetes-validations:
                - rule: self && true
              unknownFieldUnreachable:
                type: object
                properties:
                  a:
                    type: integer
                x-kubernetes-preserve-unknown-fields: true
                x-kubernetes-validations:
                - rule: "!has(dyn(self).extra)"
