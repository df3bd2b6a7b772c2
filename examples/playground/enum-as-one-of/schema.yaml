# A documented Rust enum, as a schema generator writes it.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: rollouts.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Rollout, plural: rollouts}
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
              required: [state]
              properties:
                state:
                  description: The state that the node should reach.
                  oneOf:
                    - description: No rollout is in progress.
                      enum: [Idle]
                      type: string
                    - description: The new image is downloaded.
                      enum: [Staged]
                      type: string
                    - description: Pods are being moved off the node.
                      enum: [Draining]
                      type: string
                image:
                  description: The image to boot into.
                  type: string
                retries:
                  description: How often to try before giving up.
                  type: integer
                  minimum: 0
                  default: 3
