# Optional values, as lists of types.
# Fix with `crdcheck check --fix`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: parcels.fixable.example.com
spec:
  group: fixable.example.com
  scope: Namespaced
  names: {kind: Parcel, plural: parcels}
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
                note:
                  type: [string, "null"] # null until someone writes one
                  maxLength: 8
                grams:
                  type:
                    - "null"
                    - integer
                  minimum: 1
                speed:
                  type: [string, "null"]
                  enum: [Standard, Express, null]
                size:
                  type: [string, "null"]
                  enum: [Small, Large]
                labels:
                  type: [array]
                  items:
                    type: [string, "null"]
