apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.enum.example.com
spec:
  group: enum.example.com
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
                enum:
                - a
                - ''
              integer:
                type: integer
                enum:
                - 1
                - 2
              number:
                type: number
                enum:
                - 1
                - 2.5
              flag:
                type: boolean
                enum:
                - true
              mixed:
                x-kubernetes-int-or-string: true
                enum:
                - A
                - 7
              any:
                x-kubernetes-preserve-unknown-fields: true
                enum:
                - a: 1
                  b:
                  - 2
                - - 1
                  - 2
                - false
              nullable:
                type: string
                nullable: true
                enum:
                - a
              listed:
                type: string
                nullable: true
                enum:
                - a
                - null
              none:
                type: string
                enum: []
              item:
                type: array
                items:
                  type: string
                  enum:
                  - a
