apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-collection-16.example.com
spec:
  group: eval-collection-16.example.com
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
              mapListIgnoresOrder:
                type: object
                properties:
                  a:
                    type: array
                    maxItems: 8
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
                  b:
                    type: array
                    maxItems: 8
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
                - rule: dyn(self.a) == self.b
              mapListConcatMerges:
                type: object
                properties:
                  a:
                    type: array
                    maxItems: 8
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
                  b:
                    type: array
                    maxItems: 8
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
                - rule: (self.a + dyn(self.b)).map(x, x.port) == [5, 2, 3]
