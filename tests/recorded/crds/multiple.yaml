apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.multiple.example.com
spec:
  group: multiple.example.com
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
              three:
                type: integer
                multipleOf: 3
              tenth:
                type: number
                multipleOf: 0.1
              cent:
                type: number
                multipleOf: 0.01
              mixed:
                type: number
                multipleOf: 2.5
              eleventh:
                type: number
                multipleOf: 1.1
              two:
                type: number
                multipleOf: 2
              zero:
                type: integer
                multipleOf: 0
              negative:
                type: integer
                multipleOf: -2
              inthalf:
                type: integer
                multipleOf: 0.5
