apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-number-2.example.com
spec:
  group: eval-number-2.example.com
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
              boolOfString:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: bool(self)
              stringOfDouble:
                type: object
                properties:
                  a:
                    type: number
                  b:
                    type: string
                    maxLength: 80
                x-kubernetes-validations:
                - rule: string(self.a) == self.b
              stringOfOthers:
                type: integer
                x-kubernetes-validations:
                - rule: "[string(self), string(uint(self)), string(self > 0)] == ['7', '7', 'true']"
              boolOrdering:
                type: object
                properties:
                  a:
                    type: boolean
                  b:
                    type: boolean
                x-kubernetes-validations:
                - rule: self.a < self.b
