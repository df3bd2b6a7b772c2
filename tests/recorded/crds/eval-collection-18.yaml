apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-collection-18.example.com
spec:
  group: eval-collection-18.example.com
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
              sum:
                type: array
                maxItems: 16
                items:
                  type: integer
                x-kubernetes-validations:
                - rule: self.sum() == 0
              sumDoubles:
                type: array
                maxItems: 16
                items:
                  type: number
                x-kubernetes-validations:
                - rule: self.sum() + 0.5 == 2.0
              sumDurations:
                type: array
                maxItems: 8
                items:
                  type: string
                  format: duration
                x-kubernetes-validations:
                - rule: self.sum() == duration('1h')
              minMax:
                type: array
                maxItems: 16
                items:
                  type: integer
                x-kubernetes-validations:
                - rule: self.min() == 1 && self.max() == 3
              maxTimestamps:
                type: array
                maxItems: 4
                items:
                  type: string
                  format: date
                x-kubernetes-validations:
                - rule: self.max().getFullYear() == 2032
              indexOf:
                type: array
                maxItems: 16
                items:
                  type: string
                  maxLength: 20
                x-kubernetes-validations:
                - rule: self.indexOf('a') == 0 && self.lastIndexOf('a') == 2 && self.indexOf('z') == -1
              setsContains:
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
                - rule: sets.contains(self.a, self.b)
              setsEquivalent:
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
                - rule: sets.equivalent(self.a, self.b)
