# Rules that mention oldSelf run only on an update.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: volumes.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Volume, plural: volumes}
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
              required: [storageClass, gigabytes]
              properties:
                storageClass:
                  type: string
                  maxLength: 63
                  x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: storageClass is immutable
                gigabytes:
                  type: integer
                  x-kubernetes-validations:
                    - rule: self >= oldSelf
                      message: a volume can only grow
                owner:
                  type: string
                  pattern: ^[a-z]+$
