apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-string-9.example.com
spec:
  group: eval-string-9.example.com
  scope: Namespaced
  names:
    plural: widgets
    kind: Widget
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
              formatScientific:
                type: object
                properties:
                  a:
                    type: number
                  b:
                    type: string
                    maxLength: 80
                x-kubernetes-validations:
                - rule: "'%e'.format([self.a]) == self.b"
              formatList:
                type: object
                properties:
                  a:
                    type: array
                    maxItems: 16
                    items:
                      type: string
                      maxLength: 20
                  b:
                    type: string
                    maxLength: 80
                x-kubernetes-validations:
                - rule: "'%s'.format([self.a]) == self.b"
              formatMap:
                type: object
                properties:
                  a:
                    type: object
                    maxProperties: 4
                    additionalProperties:
                      type: number
                  b:
                    type: string
                    maxLength: 80
                x-kubernetes-validations:
                - rule: "'%s'.format([self.a]) == self.b"
              formatScalars:
                type: object
                properties:
                  a:
                    type: string
                    format: duration
                  b:
                    type: string
                    maxLength: 80
                x-kubernetes-validations:
                - rule: "'%s %s %s %x'.format([self.a, 2.0, true, 'hé']) == self.b"
              formatDyn:
                x-kubernetes-int-or-string: true
                maxLength: 20
                x-kubernetes-validations:
                - rule: "'%d'.format([self]) == '5'"
              matchesIsUnanchored:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: self.matches('b+')
              matchesDollar:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: self.matches('^a$')
              matchesAsciiClasses:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: self.matches(r'^\w\d\s$')
              matchesUnicode:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: self.matches(r'^(?i)é\p{Han}.$')
