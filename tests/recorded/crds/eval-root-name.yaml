apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-root-name.example.com
spec:
  group: eval-root-name.example.com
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
            type: integer
        x-kubernetes-validations:
        - rule: self.metadata.name.startsWith('w-') && self.kind == 'Widget'
