apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.format-id.example.com
spec:
  group: format-id.example.com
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
              uuid:
                type: string
                format: uuid
              uuid3:
                type: string
                format: uuid3
              uuid4:
                type: string
                format: uuid4
              uuid5:
                type: string
                format: uuid5
              bsonobjectid:
                type: string
                format: bsonobjectid
              isbn10:
                type: string
                format: isbn10
              isbn13:
                type: string
                format: isbn13
              isbn:
                type: string
                format: isbn
              creditcard:
                type: string
                format: creditcard
              ssn:
                type: string
                format: ssn
              k8s-short-name:
                type: string
                format: k8s-short-name
              k8s-long-name:
                type: string
                format: k8s-long-name
