apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: backups.valid.example.com
spec:
  group: valid.example.com
  names:
    kind: Backup
    plural: backups
  scope: Namespaced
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
              required: [claim, destination]
              x-kubernetes-validations:
                - rule: self.keep >= self.every
                  message: a backup must be kept until the next one is made
                  fieldPath: .keep
              properties:
                claim:
                  description: The PersistentVolumeClaim to back up.
                  type: string
                  maxLength: 253
                  x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: the claim cannot change
                every:
                  type: string
                  format: duration
                  default: 24h
                keep:
                  type: string
                  format: duration
                  default: 168h
                destination:
                  type: object
                  oneOf:
                    - required: [bucket]
                    - required: [path]
                  properties:
                    bucket:
                      type: string
                      pattern: ^[a-z0-9.-]+$
                    path:
                      type: string
