apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.unknown.example.com
spec:
  group: unknown.example.com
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
              plain:
                type: object
                properties:
                  a:
                    type: string
              bare:
                type: object
              items:
                type: array
                items:
                  type: object
                  properties:
                    a:
                      type: string
              values:
                type: object
                additionalProperties:
                  type: object
              text:
                type: string
              keep:
                type: object
                properties:
                  a:
                    type: object
                    properties:
                      b:
                        type: integer
                x-kubernetes-preserve-unknown-fields: true
              any:
                x-kubernetes-preserve-unknown-fields: true
              keeplist:
                type: array
                items:
                  type: object
                  properties:
                    a:
                      type: object
                x-kubernetes-preserve-unknown-fields: true
              open:
                type: object
                additionalProperties: true
              shut:
                type: object
                additionalProperties: false
              keepopen:
                type: object
                additionalProperties: true
                x-kubernetes-preserve-unknown-fields: true
              both:
                type: object
                properties:
                  a:
                    type: integer
                additionalProperties: true
