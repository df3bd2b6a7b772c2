# Values of several types.
# The fix is a guess, so it takes `crdcheck check --fix --unsafe-fixes`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: doorbells.fixable.example.com
spec:
  group: fixable.example.com
  scope: Namespaced
  names: {kind: Doorbell, plural: doorbells}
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
                chime:
                  type: [string, boolean]
                buttons:
                  anyOf:
                    - type: string
                    - type: array
                      items: {type: string}
