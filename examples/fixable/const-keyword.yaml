# Fields with one allowed value.
# Fix with `crdcheck check --fix`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: tickets.fixable.example.com
spec:
  group: fixable.example.com
  scope: Namespaced
  names: {kind: Ticket, plural: tickets}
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
                edition:
                  type: string
                  const: v2 # until the next redesign
                seats:
                  const: 1
                transferable: {type: boolean, const: false}
