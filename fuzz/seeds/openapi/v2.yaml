swagger: "2.0"
definitions:
  io.k8s.api.core.v1.Pod:
    x-kubernetes-group-version-kind: [{group: "", version: v1, kind: Pod}]
    type: object
    properties:
      spec:
        type: object
        required: [a]
        properties:
          a: {$ref: '#/definitions/api.resource.Quantity'}
          b: {type: array, items: {$ref: '#/definitions/meta.v1.Time'}}
          c: {type: string, enum: [x], format: byte}
  api.resource.Quantity: {type: string}
  meta.v1.Time: {type: string, format: date-time}
---
{a: 1Gi, b: [now], c: z}
