# Unions whose variants declare their own fields.
# Fix with `crdcheck check --fix`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: invoices.fixable.example.com
spec:
  group: fixable.example.com
  scope: Namespaced
  names: {kind: Invoice, plural: invoices}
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
                payment:
                  oneOf:
                    - description: Paid at once.
                      type: object
                      required: [method, digits]
                      properties:
                        method: {type: string, enum: [Card]}
                        digits: {type: string, maxLength: 4} # the last ones only
                    - description: Paid later.
                      type: object
                      required: [method]
                      properties:
                        method: {type: string, const: Transfer}
                        days: {type: integer, minimum: 1}
                delivery:
                  oneOf:
                    - type: object
                      required: [email]
                      additionalProperties: false
                      properties:
                        email: {type: string}
                    - type: object
                      required: [postbox]
                      additionalProperties: false
                      properties:
                        postbox: {type: integer}
