# Values that are a number or a word.
# Fix with `crdcheck check --fix`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: sprinklers.fixable.example.com
spec:
  group: fixable.example.com
  scope: Namespaced
  names: {kind: Sprinkler, plural: sprinklers}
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
                valve:
                  type: [integer, string]
                flow:
                  oneOf:
                    - type: string # a share of the mains
                      pattern: "^[0-9]+%$"
                      description: A percentage, such as 40%.
                    - type: integer
                      minimum: 1
                minutes:
                  anyOf:
                    - {type: integer, maximum: 90}
                    - {type: string, enum: [auto]}
                    - {type: "null"}
