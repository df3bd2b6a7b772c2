apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-collection-14.example.com
spec:
  group: eval-collection-14.example.com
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
              plainConcat:
                type: object
                properties:
                  a:
                    type: array
                    maxItems: 16
                    items:
                      type: integer
                  b:
                    type: array
                    maxItems: 16
                    items:
                      type: integer
                x-kubernetes-validations:
                - rule: self.a + self.b == [1, 2, 1]
              setIgnoresOrder:
                type: array
                maxItems: 8
                x-kubernetes-list-type: set
                items:
                  type: integer
                x-kubernetes-validations:
                - rule: self == [1, 2]
              setOnTheRightKeepsOrder:
                type: array
                maxItems: 8
                x-kubernetes-list-type: set
                items:
                  type: integer
                x-kubernetes-validations:
                - rule: "[1, 2] == self"
              setEqualsRepeats:
                type: array
                maxItems: 8
                x-kubernetes-list-type: set
                items:
                  type: integer
                x-kubernetes-validations:
                - rule: self == [1, 1]
              setOfNumbers:
                type: array
                maxItems: 8
                x-kubernetes-list-type: set
                items:
                  type: number
                x-kubernetes-validations:
                - rule: self == [1.5, 2.5]
              setOfWholeNumbers:
                type: array
                maxItems: 8
                x-kubernetes-list-type: set
                items:
                  type: number
                x-kubernetes-validations:
                - rule: self == [1.5, 2.0]
              setConcatIsUnion:
                type: object
                properties:
                  a:
                    type: array
                    maxItems: 8
                    x-kubernetes-list-type: set
                    items:
                      type: string
                      maxLength: 9
                  b:
                    type: array
                    maxItems: 8
                    x-kubernetes-list-type: set
                    items:
                      type: string
                      maxLength: 9
                x-kubernetes-validations:
                - rule: (self.a + self.b).size() == 3
