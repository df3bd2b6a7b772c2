# The Types panel follows this CRD as you edit it.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: alerts.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Alert, plural: alerts}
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
              required: [query]
              properties:
                query:
                  description: What to watch.
                  type: string
                severity:
                  type: string
                  enum: [info, warning, page]
                  default: warning
                receivers:
                  description: Who is told.
                  type: array
                  items: {type: string}
