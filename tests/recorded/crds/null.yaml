apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.null.example.com
spec:
  group: null.example.com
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
              required:
                type: object
                properties:
                  a:
                    type: string
                required:
                - a
              nullable:
                type: object
                properties:
                  a:
                    type: string
                    nullable: true
                    minLength: 1
                required:
                - a
              items:
                type: array
                items:
                  type: string
              nullitems:
                type: array
                items:
                  type: string
                  nullable: true
              defaultitems:
                type: array
                items:
                  type: string
                  default: a
              anyitems:
                type: array
                items:
                  x-kubernetes-preserve-unknown-fields: true
              iositems:
                type: array
                items:
                  x-kubernetes-int-or-string: true
              objectitems:
                type: array
                items:
                  type: object
                  properties:
                    a:
                      type: string
              values:
                type: object
                additionalProperties:
                  type: string
              free:
                type: object
                x-kubernetes-preserve-unknown-fields: true
                required:
                - a
              untyped:
                type: object
                properties:
                  a:
                    x-kubernetes-preserve-unknown-fields: true
                required:
                - a
              junctor:
                type: string
                nullable: true
                not: {}
              iosnull:
                x-kubernetes-int-or-string: true
                nullable: true
                anyOf:
                - type: integer
                - type: string
              inner:
                type: object
                properties:
                  a:
                    type: string
                    nullable: true
                allOf:
                - properties:
                    a:
                      minLength: 1
              ghost:
                type: object
                required:
                - a
                - b
