apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.junctor.example.com
spec:
  group: junctor.example.com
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
              one:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                  c:
                    type: integer
                oneOf:
                - required:
                  - a
                - required:
                  - b
              any:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                  c:
                    type: integer
                anyOf:
                - required:
                  - a
                  - c
                - required:
                  - b
              all:
                type: integer
                allOf:
                - minimum: 2
                - multipleOf: 2
              not:
                type: string
                not:
                  enum:
                  - root
              vacuous:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                  c:
                    type: integer
                not:
                  properties:
                    a:
                      minimum: 5
              never:
                type: string
                not: {}
              twice:
                type: string
                oneOf:
                - {}
                - {}
              best:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                  c:
                    type: integer
                anyOf:
                - properties:
                    a:
                      minimum: 5
                - properties:
                    a:
                      maximum: 0
                    b:
                      minimum: 0
              deep:
                type: array
                items:
                  type: integer
                oneOf:
                - items:
                    minimum: 0
                - not:
                    maxItems: 2
              address:
                type: string
                anyOf:
                - format: ipv4
                - format: ipv6
              closed:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                  c:
                    type: integer
                allOf:
                - additionalProperties: false
                  properties: {}
              formatonint:
                type: integer
                allOf:
                - format: date
              fractionbound:
                type: integer
                allOf:
                - minimum: 0.5
