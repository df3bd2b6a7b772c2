apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-blocking-35.example.com
spec:
  group: eval-blocking-35.example.com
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
              type:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                    x-kubernetes-validations:
                    - rule: self > 0
              enum:
                type: object
                properties:
                  a:
                    type: string
                    enum:
                    - a
                  b:
                    type: integer
                    x-kubernetes-validations:
                    - rule: self > 0
              maxLength:
                type: object
                properties:
                  a:
                    type: string
                    maxLength: 1
                  b:
                    type: integer
                    x-kubernetes-validations:
                    - rule: self > 0
              maxItems:
                type: object
                properties:
                  a:
                    type: array
                    maxItems: 1
                    items:
                      type: integer
                  b:
                    type: integer
                    x-kubernetes-validations:
                    - rule: self > 0
              maxProperties:
                type: object
                properties:
                  a:
                    type: object
                    maxProperties: 1
                    additionalProperties:
                      type: integer
                  b:
                    type: integer
                    x-kubernetes-validations:
                    - rule: self > 0
              required:
                type: object
                properties:
                  a:
                    type: object
                    required:
                    - k
                    properties:
                      k:
                        type: integer
                  b:
                    type: integer
                    x-kubernetes-validations:
                    - rule: self > 0
              format:
                type: object
                properties:
                  a:
                    type: string
                    format: uuid
                  b:
                    type: integer
                    x-kubernetes-validations:
                    - rule: self > 0
