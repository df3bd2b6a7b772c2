# The server prices each rule for the largest object that the schema allows.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: routers.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Router, plural: routers}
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
              x-kubernetes-validations:
                - rule: self.timeout <= 300
              properties:
                timeout: {type: integer, default: 30}
                hosts:
                  type: array
                  items: {type: string}
                  x-kubernetes-validations:
                    - rule: self.all(a, self.exists_one(b, a == b))
                      message: hosts must be unique
                paths:
                  type: array
                  maxItems: 256
                  items:
                    type: string
                    maxLength: 1024
                    x-kubernetes-validations:
                      - rule: self.matches('^(/[a-z0-9-]+)+$')
                        message: must be an absolute path
