# A closed object.
# Fix with `crdcheck check --fix`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: recipes.fixable.example.com
spec:
  group: fixable.example.com
  scope: Namespaced
  names: {kind: Recipe, plural: recipes}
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
              additionalProperties: false # no surprises
              properties:
                servings: {type: integer, minimum: 1}
                oven:
                  type: object
                  properties:
                    fan: {type: boolean}
                  additionalProperties: false
