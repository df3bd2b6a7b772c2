apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.pattern.example.com
spec:
  group: pattern.example.com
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
              search:
                type: string
                pattern: 'b+'
              dollar:
                type: string
                pattern: '^a$'
              multi:
                type: string
                pattern: '(?m)^a$'
              dot:
                type: string
                pattern: '^.$'
              digit:
                type: string
                pattern: '^\d$'
              nondigit:
                type: string
                pattern: '^[\D]$'
              word:
                type: string
                pattern: '^\w+$'
              space:
                type: string
                pattern: '^\s$'
              posix:
                type: string
                pattern: '^[[:space:]]$'
              edge:
                type: string
                pattern: 'a\b'
              fold:
                type: string
                pattern: '(?i)^k$'
              foldword:
                type: string
                pattern: '(?i)^\w$'
              letter:
                type: string
                pattern: '^\pL+$'
