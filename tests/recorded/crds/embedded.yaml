apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.embedded.example.com
spec:
  group: embedded.example.com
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
              free:
                type: object
                x-kubernetes-embedded-resource: true
                x-kubernetes-preserve-unknown-fields: true
              shaped:
                type: object
                properties:
                  spec:
                    type: object
                    properties:
                      a:
                        type: integer
                x-kubernetes-embedded-resource: true
              list:
                type: array
                items:
                  type: object
                  x-kubernetes-embedded-resource: true
                  x-kubernetes-preserve-unknown-fields: true
              map:
                type: object
                additionalProperties:
                  type: object
                  x-kubernetes-embedded-resource: true
                  x-kubernetes-preserve-unknown-fields: true
              defaulted:
                type: object
                properties:
                  kind:
                    type: string
                    default: Pod
                  apiVersion:
                    type: string
                    default: v1
                x-kubernetes-embedded-resource: true
              plain:
                type: object
                properties:
                  metadata:
                    type: object
