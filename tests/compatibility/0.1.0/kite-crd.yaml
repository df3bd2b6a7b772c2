apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Kite, plural: kites}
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
              required: [size]
              properties:
                size: {type: integer, maximum: 10, description: The span in metres.}
                colour: {type: string, enum: [red, blue], default: red}
                owner:
                  type: string
                  maxLength: 20
                  x-kubernetes-validations:
                    - rule: self == oldSelf
