# A CRD with its tests: crdcheck test examples/tested
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: volumes.tested.example.com
spec:
  group: tested.example.com
  scope: Namespaced
  names: {kind: Volume, plural: volumes}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [size]
              properties:
                size:
                  type: integer
                  x-kubernetes-validations:
                    - rule: self >= oldSelf
                      message: a volume cannot shrink
                zones:
                  type: array
                  maxItems: 8
                  items: {type: string, maxLength: 20}
                  x-kubernetes-validations:
                    - rule: self.all(zone, zone.startsWith('eu-'))
                      message: data must stay in Europe
            status:
              type: object
              properties:
                used:
                  type: integer
                  x-kubernetes-validations:
                    - rule: self >= 0
---
apiVersion: tested.example.com/v1
kind: Volume
metadata: {name: data}
spec:
  size: 10
---
apiVersion: tested.example.com/v1
kind: Volume
metadata: {name: abroad}
spec:
  size: 10
  zones:
    - eu-west
    - us-east # crdcheck: expect rule-failed stay in Europe
---
# crdcheck: update
apiVersion: tested.example.com/v1
kind: Volume
metadata: {name: data}
spec:
  size: 5 # crdcheck: expect rule-failed cannot shrink
---
# crdcheck: update-status
apiVersion: tested.example.com/v1
kind: Volume
metadata: {name: data}
status:
  used: -1 # crdcheck: expect rule-failed
