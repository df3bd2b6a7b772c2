apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.yaml.example.com
spec:
  group: yaml.example.com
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
              str:
                type: string
              bool:
                type: boolean
              int:
                type: integer
              num:
                type: number
              any:
                x-kubernetes-preserve-unknown-fields: true
              isTrue:
                type: boolean
                enum:
                - true
              isFalse:
                type: boolean
                enum:
                - false
              isNull:
                type: object
                properties:
                  v:
                    x-kubernetes-preserve-unknown-fields: true
                maxProperties: 0
              list:
                type: array
                items:
                  type: integer
              strs:
                type: array
                items:
                  type: string
              pair:
                type: object
                properties:
                  a:
                    type: integer
                    enum:
                    - 1
                  b:
                    type: integer
                    enum:
                    - 2
                required:
                - a
                - b
              is8:
                type: number
                minimum: 8
                maximum: 8
              is10:
                type: number
                minimum: 10
                maximum: 10
              is420:
                type: number
                minimum: 420
                maximum: 420
              is1000:
                type: number
                minimum: 1000
                maximum: 1000
              date:
                type: string
                enum:
                - '2031-05-06'
              stamp:
                type: string
                enum:
                - '2031-05-06 07:08:09'
              ab:
                type: string
                enum:
                - a b
              lines:
                type: string
                enum:
                - "a\nb\n"
              kite:
                type: string
                enum:
                - kite
              one:
                type: string
                minLength: 1
                maxLength: 1
              keys:
                type: object
                properties:
                  'true':
                    type: integer
                  'false':
                    type: integer
                  '8':
                    type: integer
                  '1.5':
                    type: integer
                  '1000':
                    type: integer
                  '1':
                    type: integer
                  '.inf':
                    type: integer
                  '2031-05-06':
                    type: integer
                  '3.1415927':
                    type: integer
                  '1e+06':
                    type: integer
                  '<<':
                    type: integer
                  '=':
                    type: integer
