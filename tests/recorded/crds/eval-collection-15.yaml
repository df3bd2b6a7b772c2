apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-collection-15.example.com
spec:
  group: eval-collection-15.example.com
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
              plainPlusSet:
                type: object
                properties:
                  a:
                    type: array
                    maxItems: 16
                    items:
                      type: integer
                  b:
                    type: array
                    maxItems: 8
                    x-kubernetes-list-type: set
                    items:
                      type: integer
                x-kubernetes-validations:
                - rule: (self.a + self.b).size() == 2
              setReusedAfterConcat:
                type: array
                maxItems: 8
                x-kubernetes-list-type: set
                items:
                  type: integer
                x-kubernetes-validations:
                - rule: (self + [9]).size() == (self + [9]).size()
              setOfDurations:
                type: array
                maxItems: 8
                x-kubernetes-list-type: set
                items:
                  type: string
                  format: duration
                x-kubernetes-validations:
                - rule: self == [duration('1s')]
              durationListConcat:
                type: array
                maxItems: 8
                items:
                  type: string
                  format: duration
                x-kubernetes-validations:
                - rule: (self + self).all(d, d > duration('0s'))
