apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.list-type.example.com
spec:
  group: list-type.example.com
  names:
    plural: kites
    kind: Kite
  scope: Namespaced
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
              set:
                type: array
                items:
                  type: string
                x-kubernetes-list-type: set
              numbers:
                type: array
                items:
                  type: number
                x-kubernetes-list-type: set
              mixed:
                type: array
                items:
                  x-kubernetes-int-or-string: true
                x-kubernetes-list-type: set
              objects:
                type: array
                items:
                  type: object
                  additionalProperties:
                    type: number
                  x-kubernetes-map-type: atomic
                x-kubernetes-list-type: set
              lists:
                type: array
                items:
                  type: array
                  items:
                    type: integer
                x-kubernetes-list-type: set
              atomic:
                type: array
                items:
                  type: string
                x-kubernetes-list-type: atomic
              map:
                type: array
                items:
                  type: object
                  properties:
                    k:
                      type: string
                    v:
                      type: integer
                  required:
                  - k
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - k
              ports:
                type: array
                items:
                  type: object
                  properties:
                    port:
                      type: integer
                    proto:
                      type: string
                      default: TCP
                  required:
                  - port
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - port
                - proto
              nested:
                type: object
                additionalProperties:
                  type: array
                  items:
                    type: object
                    properties:
                      s:
                        type: array
                        items:
                          type: integer
                        x-kubernetes-list-type: set
