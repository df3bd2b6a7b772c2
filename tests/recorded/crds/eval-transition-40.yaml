apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-transition-40.example.com
spec:
  group: eval-transition-40.example.com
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
              mapListTwoKeys:
                type: array
                maxItems: 4
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - name
                - port
                items:
                  type: object
                  properties:
                    name:
                      type: string
                      maxLength: 9
                    port:
                      type: integer
                    tag:
                      type: string
                      maxLength: 9
                      x-kubernetes-validations:
                      - rule: self == oldSelf
                  required:
                  - name
                  - port
              mapListKeywordKeyItem:
                type: array
                maxItems: 4
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - namespace
                items:
                  type: object
                  properties:
                    namespace:
                      type: string
                      maxLength: 9
                    port:
                      type: integer
                      x-kubernetes-validations:
                      - rule: self == oldSelf
                  required:
                  - namespace
              mapListKeywordKeyUnchanged:
                type: array
                maxItems: 4
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - namespace
                items:
                  type: object
                  properties:
                    namespace:
                      type: string
                      maxLength: 9
                    port:
                      type: integer
                  required:
                  - namespace
                x-kubernetes-validations:
                - rule: self == oldSelf
              escapedFieldChanged:
                type: object
                properties:
                  a-b:
                    type: integer
                  x__z:
                    type: integer
                x-kubernetes-validations:
                - rule: self == oldSelf
              mapValue:
                type: object
                maxProperties: 4
                additionalProperties:
                  type: integer
                  x-kubernetes-validations:
                  - rule: self == oldSelf
