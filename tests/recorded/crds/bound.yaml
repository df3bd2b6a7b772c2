apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.bound.example.com
spec:
  group: bound.example.com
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
              closed:
                type: integer
                minimum: 1
                maximum: 5
              open:
                type: number
                minimum: 0
                maximum: 1
                exclusiveMinimum: true
                exclusiveMaximum: true
              half:
                type: number
                minimum: 0.5
                maximum: 2.5
              halfopen:
                type: number
                maximum: 2.5
                exclusiveMaximum: true
              inthalf:
                type: integer
                minimum: 0.5
              neghalf:
                type: number
                maximum: -0.5
              big:
                type: integer
                maximum: 9007199254740992
              rounded:
                type: integer
                maximum: 9007199254740993
              top:
                type: integer
                maximum: 9223372036854775807
              bottom:
                type: integer
                minimum: -9223372036854775808
              wide:
                type: number
                maximum: 1e30
              uint64:
                type: integer
                minimum: 0
                maximum: 18446744073709551615
              flagonly:
                type: integer
                exclusiveMinimum: true
              text:
                type: string
                minimum: 5
