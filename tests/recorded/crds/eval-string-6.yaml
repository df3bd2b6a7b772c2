apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-string-6.example.com
spec:
  group: eval-string-6.example.com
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
              sizeCountsCodePoints:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: self.size() == 2
              bytesSize:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: bytes(self).size() == 4
              ordering:
                type: object
                properties:
                  a:
                    type: string
                    maxLength: 80
                  b:
                    type: string
                    maxLength: 80
                x-kubernetes-validations:
                - rule: self.a < self.b
              noNormalisation:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: self == '\u00e9'
              escapes:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: self == '\x41\101\t\xe9' + r'\n'
              prefixSuffix:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: self.startsWith('ab') && self.endsWith('ba') && self.contains('')
              charAt:
                type: object
                properties:
                  a:
                    type: string
                    maxLength: 80
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: self.a.charAt(self.b) in ['本', '']
              indexOf:
                type: object
                properties:
                  a:
                    type: string
                    maxLength: 80
                  b:
                    type: string
                    maxLength: 80
                x-kubernetes-validations:
                - rule: self.a.indexOf(self.b) == 2
              indexOfOffset:
                type: object
                properties:
                  a:
                    type: string
                    maxLength: 80
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: self.a.indexOf('a', self.b) in [2, -1]
