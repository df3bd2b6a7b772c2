type: object
properties:
  spec: {$ref: '#/$defs/Spec'}
$defs:
  Spec:
    type: object
    required: [size]
    additionalProperties: false
    properties:
      size: {type: [integer, 'null'], exclusiveMinimum: 0, maximum: 9, default: 1}
      tags: {type: array, uniqueItems: true, items: {type: string, pattern: '^[a-z]+$'}}
      next: {$ref: '#/$defs/Spec'}
      mode: {oneOf: [{const: a}, {type: object, properties: {b: {enum: [1, 2]}}}]}
    if: {required: [tags]}
    then: {not: {required: [mode]}}
---
{size: 10, tags: [a, B], mode: a}
