apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-url-26.example.com
spec:
  group: eval-url-26.example.com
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
              isUrl:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: isURL(self)
              parts:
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
                - rule: "[url(self.a).getScheme(), url(self.a).getHost(), url(self.a).getHostname(), url(self.a).getPort()] == self.b"
              escapedPath:
                type: object
                properties:
                  a:
                    type: string
                    maxLength: 80
                  b:
                    type: string
                    maxLength: 80
                x-kubernetes-validations:
                - rule: url(self.a).getEscapedPath() == self.b
              query:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: 'url(self).getQuery() == {''a'': [''1 2'', ''''], ''b'': [''é'']}'
              equality:
                type: object
                properties:
                  a:
                    type: string
                    maxLength: 80
                  b:
                    type: string
                    maxLength: 80
                x-kubernetes-validations:
                - rule: url(self.a) == url(self.b)
