apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-null-24.example.com
spec:
  group: eval-null-24.example.com
  scope: Namespaced
  names:
    plural: widgets
    kind: Widget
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
              itemDefaults:
                type: array
                maxItems: 4
                items:
                  type: object
                  properties:
                    port:
                      type: integer
                      default: 80
                x-kubernetes-validations:
                - rule: self.all(x, self.exists_one(z, z.port == x.port))
              optionalChain:
                type: object
                properties:
                  a:
                    type: object
                    properties:
                      name:
                        type: string
                        maxLength: 9
                      port:
                        type: integer
                x-kubernetes-validations:
                - rule: self.?a.port.orValue(80) == 80
              optionalValue:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: self.?a.value() > 0
              optionalOr:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: self.?a.or(self.?b) == optional.of(2)
              optionalNull:
                type: object
                properties:
                  a:
                    type: integer
                    nullable: true
                  b:
                    type: integer
                    nullable: true
                x-kubernetes-validations:
                - rule: "!self.?a.hasValue()"
              optionalIndex:
                type: object
                properties:
                  a:
                    type: array
                    maxItems: 16
                    items:
                      type: integer
                  b:
                    type: object
                    maxProperties: 4
                    additionalProperties:
                      type: integer
                x-kubernetes-validations:
                - rule: self.a[?1].orValue(0) + self.b[?'k'].orValue(0) == 0
