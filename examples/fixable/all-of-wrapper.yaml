# Schemas wrapped in `allOf`, to describe one or to extend one.
# Fix with `crdcheck check --fix`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: telescopes.fixable.example.com
spec:
  group: fixable.example.com
  scope: Namespaced
  names: {kind: Telescope, plural: telescopes}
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
                aperture:
                  description: In millimetres.
                  allOf:
                    # Anything smaller is a finder.
                    - type: integer
                      minimum: 50
                mount:
                  allOf:
                    - type: object
                      required: [axes]
                      properties:
                        axes: {type: integer, minimum: 1}
                    - type: object
                      properties:
                        axes: {type: integer, maximum: 3}
                        motorised: {type: boolean}
