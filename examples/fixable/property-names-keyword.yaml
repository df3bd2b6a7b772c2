# A schema for the keys of a map.
# Fix with `crdcheck check --fix`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pantrys.fixable.example.com
spec:
  group: fixable.example.com
  scope: Namespaced
  names: {kind: Pantry, plural: pantrys}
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
                jars:
                  type: object
                  maxProperties: 100
                  propertyNames:
                    description: A jar's name is a few small letters.
                    pattern: "^[a-z]+$"
                    maxLength: 8 # to fit its label
                  additionalProperties: {type: integer}
