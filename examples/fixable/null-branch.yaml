# Optional values, as unions with null.
# Fix with `crdcheck check --fix`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: beehives.fixable.example.com
spec:
  group: fixable.example.com
  scope: Namespaced
  names: {kind: Beehive, plural: beehives}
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
                keeper:
                  description: Who looks after it.
                  anyOf:
                    - type: string
                      minLength: 2 # initials will do
                    - type: "null"
                season:
                  anyOf:
                    - {type: string, enum: [Spring, Summer]}
                    - {type: "null"}
                queen:
                  oneOf:
                    - description: The colony has none.
                      type: "null"
                    - type: object
                      required: [age]
                      properties:
                        age: {type: integer, maximum: 5}
