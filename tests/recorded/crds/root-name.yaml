apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.root-name.example.com
spec:
  group: root-name.example.com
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
          metadata:
            type: object
            properties:
              name:
                type: string
                maxLength: 8
                pattern: '^k'
              generateName:
                type: string
                minLength: 2
