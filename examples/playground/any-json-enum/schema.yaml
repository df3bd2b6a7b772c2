# An enum may hold any JSON value, and the server accepts all of these.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: displays.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Display, plural: displays}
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
                rotation:
                  type: integer
                  enum: [0, 90, 180, 270]
                resolution:
                  type: array
                  items: {type: integer}
                  enum: [[1280, 720], [1920, 1080]]
                scaling:
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  enum: [auto, 1.5, false, null, {x: 2, "y": 1}]
