# Exclusive bounds, as newer drafts of JSON Schema write them.
# Fix with `crdcheck check --fix`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: aquariums.fixable.example.com
spec:
  group: fixable.example.com
  scope: Namespaced
  names: {kind: Aquarium, plural: aquariums}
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
                litres:
                  type: number
                  exclusiveMinimum: 0 # it cannot be dry
                acidity: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 14}
                fish:
                  type: integer
                  maximum: 20
                  exclusiveMaximum: 100
