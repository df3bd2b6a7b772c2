apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: tails.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Tail, plural: tails}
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
              x-kubernetes-property-names: {type: string, maxLength: 3}
              additionalProperties: {type: string}
