apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-string-7.example.com
spec:
  group: eval-string-7.example.com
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
              lastIndexOf:
                type: object
                properties:
                  a:
                    type: string
                    maxLength: 80
                  b:
                    type: string
                    maxLength: 80
                x-kubernetes-validations:
                - rule: self.a.lastIndexOf(self.b) == 3
              lastIndexOfOffset:
                type: object
                properties:
                  a:
                    type: string
                    maxLength: 80
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: self.a.lastIndexOf('ab', self.b) == 2
              asciiCase:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: self.lowerAscii() == 'Éa' && self.upperAscii() == 'ÉA'
              trim:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: self.trim() == 'a'
              substring:
                type: object
                properties:
                  a:
                    type: string
                    maxLength: 80
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: self.a.substring(self.b).size() < 2
              substringRange:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: "'añob'.substring(self.a, self.b) == 'ño'"
              replace:
                type: object
                properties:
                  a:
                    type: string
                    maxLength: 80
                  b:
                    type: string
                    maxLength: 80
                x-kubernetes-validations:
                - rule: self.a.replace(self.b, '-') == '-é-'
              replaceCount:
                type: integer
                x-kubernetes-validations:
                - rule: "'aaa'.replace('a', 'b', self) in ['baa', 'bbb']"
