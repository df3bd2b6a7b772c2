apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.status-on.example.com
spec:
  group: status-on.example.com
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
          status:
            type: object
            properties:
              'n':
                type: integer
              tags:
                type: array
                items:
                  type: string
                x-kubernetes-list-type: set
            required:
            - 'n'
    subresources:
      status: {}
