apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.type.example.com
spec:
  group: type.example.com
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
              string:
                type: string
              boolean:
                type: boolean
              array:
                type: array
                items:
                  type: integer
              object:
                type: object
                properties:
                  a:
                    type: string
              map:
                type: object
                additionalProperties:
                  type: integer
              dated:
                type: string
                format: date
              counted:
                type: integer
                format: date
              datedlist:
                type: array
                items:
                  type: string
                format: date
              datedflag:
                type: boolean
                format: date
              datedmap:
                type: object
                format: date
              datedany:
                x-kubernetes-preserve-unknown-fields: true
                format: date
              loose:
                type: string
                format: colour
