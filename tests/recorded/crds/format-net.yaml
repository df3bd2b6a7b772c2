apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.format-net.example.com
spec:
  group: format-net.example.com
  names:
    plural: kites
    kind: Kite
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
            properties:
              ipv4:
                type: string
                format: ipv4
              ipv6:
                type: string
                format: ipv6
              cidr:
                type: string
                format: cidr
              mac:
                type: string
                format: mac
              hostname:
                type: string
                format: hostname
              uri:
                type: string
                format: uri
              email:
                type: string
                format: email
