apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            labels:
              type: object
              x-kubernetes-property-names: {type: string, maxLength: 5, pattern: "^[a-z]*$"}
              additionalProperties: {type: string}
            ports:
              type: object
              x-kubernetes-property-names: {type: string, enum: [http, grpc]}
              additionalProperties: {type: integer}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: demo}
labels:
  fine: a
  too-long: b  #= error wrong-size on «too-long»: the key `too-long` must have at most 5 characters; found 8
  Upper: c  #= error pattern-mismatch on «Upper»: the key `Upper` must match `^[a-z]*$`
ports: {htpp: 80}  #= error not-in-enum on «htpp»: the key `htpp` must be `http` or `grpc` → Change to `http`
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Gadget, plural: gadgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            fixed:
              type: object
              x-kubernetes-property-names: {type: string}  #= error invalid-property-names on «x-kubernetes-property-names»: `x-kubernetes-property-names` is allowed only beside `additionalProperties`
            numbered:
              type: object
              x-kubernetes-property-names:
                type: integer  #= error invalid-property-names on «integer»: the schema of a map's keys needs `type: string`; found `integer`
                default: 1  #= error invalid-property-names on «default»: the schema of a map's keys cannot have `default` → Remove `default`
              additionalProperties: {type: string}
