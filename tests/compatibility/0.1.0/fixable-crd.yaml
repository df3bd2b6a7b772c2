apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: reels.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Reel, plural: reels}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: string, const: nylon}
