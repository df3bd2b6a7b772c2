apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-report-34.example.com
spec:
  group: eval-report-34.example.com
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
              itemPaths:
                type: array
                maxItems: 4
                items:
                  type: integer
                  x-kubernetes-validations:
                  - rule: self > 0
              mapValuePaths:
                type: object
                maxProperties: 4
                additionalProperties:
                  type: object
                  properties:
                    a:
                      type: integer
                      x-kubernetes-validations:
                      - rule: self > 0
              mapListPaths:
                type: array
                maxItems: 4
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - name
                items:
                  type: object
                  properties:
                    name:
                      type: string
                      maxLength: 9
                    port:
                      type: integer
                  x-kubernetes-validations:
                  - rule: self.port > 0
                  required:
                  - name
              everyRuleRuns:
                type: integer
                x-kubernetes-validations:
                - rule: 1 / self > 0
                - rule: self > 1
                - rule: self > 2
                - rule: self < 9
              parentAndChild:
                type: object
                properties:
                  a:
                    type: integer
                    x-kubernetes-validations:
                    - rule: self > 0
                x-kubernetes-validations:
                - rule: self.a > 1
              unescapableProperty:
                type: object
                properties:
                  a b:
                    type: integer
                    x-kubernetes-validations:
                    - rule: self > 0
              belowUntypedParent:
                x-kubernetes-preserve-unknown-fields: true
                properties:
                  a:
                    type: integer
                    x-kubernetes-validations:
                    - rule: self > 0
