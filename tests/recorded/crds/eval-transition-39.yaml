apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-transition-39.example.com
spec:
  group: eval-transition-39.example.com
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
              intOrString:
                x-kubernetes-int-or-string: true
                maxLength: 20
                x-kubernetes-validations:
                - rule: self == oldSelf
              plainListReordered:
                type: array
                maxItems: 16
                items:
                  type: integer
                x-kubernetes-validations:
                - rule: self == oldSelf
              setReordered:
                type: array
                maxItems: 8
                x-kubernetes-list-type: set
                items:
                  type: integer
                x-kubernetes-validations:
                - rule: self == oldSelf
              appendOnly:
                type: array
                maxItems: 16
                items:
                  type: string
                  maxLength: 20
                x-kubernetes-validations:
                - rule: oldSelf.all(x, x in self)
              mapListReordered:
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
                  required:
                  - name
                x-kubernetes-validations:
                - rule: self == oldSelf
              mapListItem:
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
                      - rule: self == oldSelf
                  required:
                  - name
