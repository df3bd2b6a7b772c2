# Misspelt keywords.
# The fix is a guess, so it takes `crdcheck check --fix --unsafe-fixes`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: lighthouses.fixable.example.com
spec:
  group: fixable.example.com
  scope: Namespaced
  names: {kind: Lighthouse, plural: lighthouses}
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
              propertise:
                signal:
                  type: string
                  maxLenght: 16 # flashes and pauses
