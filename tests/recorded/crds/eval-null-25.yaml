apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-null-25.example.com
spec:
  group: eval-null-25.example.com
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
              optionalMap:
                type: object
                properties:
                  a:
                    type: object
                    properties:
                      name:
                        type: string
                        maxLength: 9
                      port:
                        type: integer
                x-kubernetes-validations:
                - rule: self.?a.optFlatMap(x, x.?port).optMap(x, x > 0).orValue(true)
              optionalLiterals:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: "[?self.?a, ?self.?b].size() == 1 && {?'k': self.?a} == {}"
              optionalNonZero:
                type: object
                properties:
                  a:
                    type: string
                    maxLength: 80
                  b:
                    type: array
                    maxItems: 16
                    items:
                      type: integer
                x-kubernetes-validations:
                - rule: optional.ofNonZeroValue(self.a).hasValue()
              optionalNonZeroList:
                type: array
                maxItems: 16
                items:
                  type: integer
                x-kubernetes-validations:
                - rule: optional.ofNonZeroValue(self).hasValue()
              optionalFirstLast:
                type: array
                maxItems: 16
                items:
                  type: integer
                x-kubernetes-validations:
                - rule: self.first().orValue(0) == self.last().orValue(0)
              optionalUnwrap:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: optional.unwrap([self.?a, self.?b]) == [2]
              orValueIsLazy:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: self.?a.orValue(self.b) == 1
