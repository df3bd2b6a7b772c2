apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-collection-13.example.com
spec:
  group: eval-collection-13.example.com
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
              index:
                type: object
                properties:
                  a:
                    type: array
                    maxItems: 16
                    items:
                      type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: self.a[self.b] == 1
              mapIndex:
                type: object
                maxProperties: 8
                additionalProperties:
                  type: integer
                x-kubernetes-validations:
                - rule: self['a-b'] == 1
              mapDotIsNotUnescaped:
                type: object
                maxProperties: 8
                additionalProperties:
                  type: integer
                x-kubernetes-validations:
                - rule: has(self.a__dash__b)
              inMap:
                type: object
                maxProperties: 8
                additionalProperties:
                  type: integer
                x-kubernetes-validations:
                - rule: "'a' in self && size(self) == 1"
              mapEquality:
                type: object
                properties:
                  a:
                    type: object
                    maxProperties: 8
                    additionalProperties:
                      type: integer
                  b:
                    type: object
                    maxProperties: 8
                    additionalProperties:
                      type: integer
                x-kubernetes-validations:
                - rule: self.a == self.b
              mapEqualsLiteral:
                type: object
                maxProperties: 8
                additionalProperties:
                  type: integer
                x-kubernetes-validations:
                - rule: 'self == {''a'': 1} && {''a'': 1} == self'
              duplicateLiteralKey:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: "{'a': 1, self: 2}['a'] == 2"
              plainListOrder:
                type: array
                maxItems: 16
                items:
                  type: integer
                x-kubernetes-validations:
                - rule: self == [1, 2]
