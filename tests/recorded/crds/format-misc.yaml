apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.format-misc.example.com
spec:
  group: format-misc.example.com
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
              byte:
                type: string
                format: byte
              hexcolor:
                type: string
                format: hexcolor
              rgbcolor:
                type: string
                format: rgbcolor
              password:
                type: string
                format: password
              url:
                type: string
                format: url
              Date:
                type: string
                format: Date
              ip-v4:
                type: string
                format: ip-v4
              binary:
                type: string
                format: binary
              time:
                type: string
                format: time
              quantity:
                type: string
                format: quantity
