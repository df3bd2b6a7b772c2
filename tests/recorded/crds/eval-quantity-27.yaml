apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-quantity-27.example.com
spec:
  group: eval-quantity-27.example.com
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
              isQuantity:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: isQuantity(self)
              equality:
                type: object
                properties:
                  a:
                    type: string
                    maxLength: 80
                  b:
                    type: string
                    maxLength: 80
                x-kubernetes-validations:
                - rule: quantity(self.a) == quantity(self.b)
              compare:
                type: object
                properties:
                  a:
                    type: string
                    maxLength: 80
                  b:
                    type: string
                    maxLength: 80
                x-kubernetes-validations:
                - rule: quantity(self.a).isLessThan(quantity(self.b)) && quantity(self.b).isGreaterThan(quantity(self.a)) && quantity(self.a).compareTo(quantity(self.b)) == -1
              isInteger:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: quantity(self).isInteger()
              asInteger:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: quantity(self).asInteger() == 2048
              asFloat:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: quantity(self).asApproximateFloat() == 0.25
              arithmetic:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: quantity(self).add(1).sub(quantity('500m')).compareTo(quantity('1')) == 0
              sumEquality:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: quantity(self).add(1) == quantity('2')
              sumEqualityOnTheRight:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: quantity('2') == quantity(self).add(1)
              sign:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: sign(quantity(self)) == -1
