apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.update.example.com
spec:
  group: update.example.com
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
              'n':
                type: integer
                maximum: 5
              tags:
                type: array
                items:
                  type: string
                x-kubernetes-list-type: set
          status:
            type: object
            properties:
              'n':
                type: integer
    subresources:
      status: {}
