# Documented enums, one of them optional.
# Fix with `crdcheck check --fix`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kilns.fixable.example.com
spec:
  group: fixable.example.com
  scope: Namespaced
  names: {kind: Kiln, plural: kilns}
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
                firing:
                  description: What the kiln is doing.
                  oneOf:
                    # Always the first step.
                    - description: Hardens raw clay.
                      type: string
                      enum: [Bisque]
                    - description: Melts the glaze.
                      type: string
                      enum: ["Glaze"] # the hottest
                atmosphere:
                  nullable: true
                  oneOf:
                    - {description: With plenty of air., type: string, enum: [Oxidation]}
                    - {description: Starved of air., type: string, enum: [Reduction]}
                cone:
                  anyOf:
                    - {title: Earthenware, const: 4}
                    - {title: Porcelain, const: 10}
                    - type: "null"
