# `namespace` is a reserved word in CEL. Try this with Kubernetes 1.31, with 1.32, and with all versions.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: mirrors.example.com
spec:
  group: example.com
  scope: Namespaced
  names:
    kind: Mirror
    plural: mirrors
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
              required: [namespace]
              properties:
                namespace:
                  type: string
                  maxLength: 63
              x-kubernetes-validations:
                - rule: self.namespace != 'kube-system'
                  message: kube-system cannot be mirrored
