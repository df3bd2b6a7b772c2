apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.format-time.example.com
spec:
  group: format-time.example.com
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
              date:
                type: string
                format: date
              date-time:
                type: string
                format: date-time
              datetime:
                type: string
                format: datetime
              duration:
                type: string
                format: duration
