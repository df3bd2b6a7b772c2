apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.int-or-string.example.com
spec:
  group: int-or-string.example.com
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
              bare:
                x-kubernetes-int-or-string: true
              percent:
                x-kubernetes-int-or-string: true
                anyOf:
                - type: integer
                - type: string
                pattern: '^[0-9]+%$'
                minimum: 1
              typed:
                type: boolean
                x-kubernetes-int-or-string: true
              formatted:
                x-kubernetes-int-or-string: true
                format: date
              noflag:
                x-kubernetes-preserve-unknown-fields: true
                anyOf:
                - type: integer
                - type: string
              formatonly:
                type: string
                format: int-or-string
