# Schemas whose type goes without saying.
# The fix is a guess, so it takes `crdcheck check --fix --unsafe-fixes`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: greenhouses.fixable.example.com
spec:
  group: fixable.example.com
  scope: Namespaced
  names: {kind: Greenhouse, plural: greenhouses}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              properties:
                crop:
                  enum: [Tomato, Basil]
                beds:
                  description: One for each row.
                  items:
                    pattern: "^[A-Z]$" # as painted on it
                extras: {}
