apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.default.example.com
spec:
  group: default.example.com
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
                    default: x
                required:
                - a
              nullable:
                type: object
                properties:
                  a:
                    type: string
                    default: x
                    nullable: true
                    enum:
                    - x
              chain:
                type: object
                properties:
                  a:
                    type: object
                    properties:
                      b:
                        type: integer
                        default: 1
                    default: {}
                allOf:
                - required:
                  - a
                  properties:
                    a:
                      required:
                      - b
              nochain:
                type: object
                properties:
                  a:
                    type: object
                    properties:
                      b:
                        type: integer
                        default: 1
                required:
                - a
              choice:
                type: object
                properties:
                  a:
                    type: integer
                    default: 1
                  b:
                    type: integer
                oneOf:
                - required:
                  - a
                - required:
                  - b
              values:
                type: object
                additionalProperties:
                  type: integer
                  default: x
              initem:
                type: array
                items:
                  type: object
                  properties:
                    a:
                      type: integer
                      default: 1
                  required:
                  - a
              dupes:
                type: object
                properties:
                  a:
                    type: array
                    items:
                      type: string
                    x-kubernetes-list-type: set
                    default:
                    - x
                    - x
              zero:
                type: object
                properties:
                  a:
                    type: integer
                    default: 5
                    minimum: 1
