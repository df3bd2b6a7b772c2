apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.number.example.com
spec:
  group: number.example.com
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
              integer:
                type: integer
              number:
                type: number
              int32:
                type: integer
                format: int32
              int64:
                type: integer
                format: int64
              float:
                type: number
                format: float
              double:
                type: number
                format: double
              bounded32:
                type: integer
                format: int32
                minimum: 0
