apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.length.example.com
spec:
  group: length.example.com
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
              text:
                type: string
                minLength: 2
                maxLength: 3
              all:
                type: string
                minLength: 2
                maxLength: 3
                pattern: '^a'
                enum:
                - aa
                format: date
              negative:
                type: string
                maxLength: -1
              list:
                type: array
                items:
                  type: integer
                minItems: 1
                maxItems: 2
              map:
                type: object
                additionalProperties:
                  type: integer
                minProperties: 1
                maxProperties: 2
              defaulted:
                type: object
                properties:
                  a:
                    type: integer
                    default: 1
                  b:
                    type: integer
                minProperties: 1
                maxProperties: 1
              few:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                minProperties: 2
                required:
                - a
