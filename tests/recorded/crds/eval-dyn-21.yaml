apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-dyn-21.example.com
spec:
  group: eval-dyn-21.example.com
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
              unknownFieldsCompared:
                type: array
                maxItems: 4
                items:
                  type: object
                  properties:
                    a:
                      type: integer
                  x-kubernetes-preserve-unknown-fields: true
                x-kubernetes-validations:
                - rule: self[0] == self[1]
              embedded:
                type: object
                x-kubernetes-preserve-unknown-fields: true
                x-kubernetes-embedded-resource: true
                x-kubernetes-validations:
                - rule: self.kind == 'Job' && self.metadata.name.startsWith('w')
