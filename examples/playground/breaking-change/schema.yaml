# Previous holds the released CRD. Of the three changes since, one breaks its users.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: queues.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Queue, plural: queues}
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
              required: [topic]
              properties:
                topic:
                  type: string
                  pattern: ^[a-z0-9-]+$
                workers:
                  type: integer
                  maximum: 50
                paused:
                  type: boolean
