apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.pattern-syntax.example.com
spec:
  group: pattern-syntax.example.com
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
              brace:
                type: string
                pattern: '^a{,2}$'
              spaced:
                type: string
                pattern: '^a{1, 2}$'
              amp:
                type: string
                pattern: '^[a&&b]$'
              nest:
                type: string
                pattern: '^[a[b]]$'
              quote:
                type: string
                pattern: '^\Qa.\E+$'
              angle:
                type: string
                pattern: '^\<a\>$'
              octal:
                type: string
                pattern: '^\101$'
              dash:
                type: string
                pattern: '^[\w-.]+$'
              slashes:
                type: string
                pattern: '/^a$/'
              alternation:
                type: string
                pattern: '^a|b$'
              highbyte:
                type: string
                pattern: '^\xe9$'
