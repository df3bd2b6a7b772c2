apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-blocking-36.example.com
spec:
  group: eval-blocking-36.example.com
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
              minimum:
                type: object
                properties:
                  a:
                    type: integer
                    minimum: 1
                  b:
                    type: integer
                    x-kubernetes-validations:
                    - rule: self > 0
              pattern:
                type: object
                properties:
                  a:
                    type: string
                    pattern: ^a
                  b:
                    type: integer
                    x-kubernetes-validations:
                    - rule: self > 0
              minLength:
                type: object
                properties:
                  a:
                    type: string
                    minLength: 2
                  b:
                    type: integer
                    x-kubernetes-validations:
                    - rule: self > 0
              minItems:
                type: object
                properties:
                  a:
                    type: array
                    minItems: 1
                    items:
                      type: integer
                  b:
                    type: integer
                    x-kubernetes-validations:
                    - rule: self > 0
              multipleOf:
                type: object
                properties:
                  a:
                    type: integer
                    multipleOf: 2
                  b:
                    type: integer
                    x-kubernetes-validations:
                    - rule: self > 0
              duplicateInSet:
                type: object
                properties:
                  a:
                    type: array
                    x-kubernetes-list-type: set
                    items:
                      type: integer
                  b:
                    type: integer
                    x-kubernetes-validations:
                    - rule: self > 0
              unknownField:
                type: object
                properties:
                  a:
                    type: object
                    properties:
                      k:
                        type: integer
                  b:
                    type: integer
                    x-kubernetes-validations:
                    - rule: self > 0
