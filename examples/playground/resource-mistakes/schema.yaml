# This CRD is fine. The mistakes are in its resource.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: databases.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Database, plural: databases}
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
              required: [engine, version]
              x-kubernetes-validations:
                - rule: self.minReplicas <= self.maxReplicas
                  message: minReplicas must not exceed maxReplicas
                  fieldPath: .minReplicas
              properties:
                engine:
                  description: Which database to run.
                  type: string
                  enum: [Postgres, MySQL, SQLite]
                version:
                  description: The engine's major and minor version.
                  type: string
                minReplicas: {type: integer, minimum: 1, default: 1}
                maxReplicas: {type: integer, minimum: 1, default: 3}
                backup:
                  type: object
                  properties:
                    schedule:
                      description: When to back up, in cron syntax.
                      type: string
                    retentionDays: {type: integer, default: 7}
