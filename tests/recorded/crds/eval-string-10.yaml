apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-string-10.example.com
spec:
  group: eval-string-10.example.com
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
              matchesWordBoundary:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: self.matches(r'\bab\b')
              matchesFieldPattern:
                type: object
                properties:
                  a:
                    type: string
                    maxLength: 80
                  b:
                    type: string
                    maxLength: 80
                x-kubernetes-validations:
                - rule: self.a.matches(self.b)
              find:
                type: object
                properties:
                  a:
                    type: string
                    maxLength: 80
                  b:
                    type: string
                    maxLength: 80
                x-kubernetes-validations:
                - rule: self.a.find('[0-9]+|x') == self.b
              findAll:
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
                - rule: self.a.findAll('a*') == self.b
              findAllLimit:
                type: integer
                x-kubernetes-validations:
                - rule: "'1 2 3'.findAll('[0-9]', self).size() in [2, 3]"
              findFieldPattern:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: "'abc'.find(self) == 'b'"
              bytesDecoded:
                type: string
                maxLength: 20
                format: byte
                x-kubernetes-validations:
                - rule: self == b'hi\x00'
              bytesWithSlash:
                type: string
                maxLength: 20
                format: byte
                x-kubernetes-validations:
                - rule: size(self) == 3
              bytesToString:
                type: string
                maxLength: 20
                format: byte
                x-kubernetes-validations:
                - rule: string(self) == 'hi'
