apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-string-8.example.com
spec:
  group: eval-string-8.example.com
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
              split:
                type: object
                properties:
                  a:
                    type: string
                    maxLength: 80
                  b:
                    type: array
                    maxItems: 16
                    items:
                      type: string
                      maxLength: 20
                x-kubernetes-validations:
                - rule: self.a.split(',') == self.b
              splitEmptySeparator:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: self.split('') == ['日', '本']
              splitCount:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: array
                    maxItems: 16
                    items:
                      type: string
                      maxLength: 20
                x-kubernetes-validations:
                - rule: "'a,b,c'.split(',', self.a) == self.b"
              join:
                type: array
                maxItems: 16
                items:
                  type: string
                  maxLength: 20
                x-kubernetes-validations:
                - rule: self.join('-') + self.join() == 'a-bab'
              quote:
                type: object
                properties:
                  a:
                    type: string
                    maxLength: 80
                  b:
                    type: string
                    maxLength: 80
                x-kubernetes-validations:
                - rule: strings.quote(self.a) == self.b
              formatIntegers:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: string
                    maxLength: 80
                x-kubernetes-validations:
                - rule: "'%d %x %X %o %b'.format([self.a, self.a, self.a, self.a, self.a]) == self.b"
              formatFixed:
                type: object
                properties:
                  a:
                    type: number
                  b:
                    type: string
                    maxLength: 80
                x-kubernetes-validations:
                - rule: "'%.2f %f'.format([self.a, self.a]) == self.b"
