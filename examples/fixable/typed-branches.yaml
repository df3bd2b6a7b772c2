# Branches that each repeat the type.
# Fix with `crdcheck check --fix`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: thermostats.fixable.example.com
spec:
  group: fixable.example.com
  scope: Namespaced
  names: {kind: Thermostat, plural: thermostats}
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
                degrees:
                  anyOf:
                    - {type: integer, maximum: 7} # against frost
                    - {type: integer, minimum: 16}
