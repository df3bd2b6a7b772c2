# Needs the property-names feature (KEP-5667): the Map keys switch.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: environments.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Environment, plural: environments}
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
                variables:
                  type: object
                  maxProperties: 64
                  x-kubernetes-property-names:
                    type: string
                    maxLength: 32
                    pattern: ^[A-Z][A-Z0-9_]*$
                  additionalProperties:
                    type: string
