# Definitions that are shared by reference.
# Fix with `crdcheck check --fix`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: journeys.fixable.example.com
spec:
  group: fixable.example.com
  scope: Namespaced
  names: {kind: Journey, plural: journeys}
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
                from:
                  $ref: "#/definitions/Stop"
                to:
                  description: Where it ends.
                  allOf:
                    - $ref: "#/definitions/Stop"
                via:
                  anyOf:
                    - $ref: "#/definitions/Stop"
                    - type: "null"
                platforms:
                  type: array
                  items: {$ref: "#/$defs/Platform"}
          definitions:
            Stop:
              type: object
              required: [name]
              properties:
                # As on the station's signs.
                name: {type: string, maxLength: 12}
                platform: {$ref: "#/$defs/Platform"}
          $defs:
            Platform: {type: integer, minimum: 1}
