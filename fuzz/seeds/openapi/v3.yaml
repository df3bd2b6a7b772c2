openapi: 3.0.0
paths:
  /apis/a.io/v1/namespaces/{namespace}/ws:
    post: {x-kubernetes-action: post, x-kubernetes-group-version-kind: {group: a.io, version: v1, kind: W}}
components:
  schemas:
    W:
      x-kubernetes-group-version-kind: [{group: a.io, version: v1, kind: W}]
      type: object
      properties:
        metadata: {allOf: [$ref: '#/components/schemas/meta.v1.ObjectMeta']}
        spec: {$ref: '#/components/schemas/S'}
    S:
      type: object
      required: [a]
      x-kubernetes-validations: [rule: self.a > size(self.b)]
      oneOf: [required: [a], required: [c]]
      properties:
        a: {type: integer, default: 1, maximum: 4}
        b: {type: array, x-kubernetes-list-type: set, items: {type: string, pattern: ^a, nullable: true}}
        c: {type: object, additionalProperties: {$ref: '#/components/schemas/S'}}
---
{b: [a, b, null], c: {d: {a: 5}}}
