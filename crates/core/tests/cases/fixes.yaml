# Which fixes are safe (⇒), which are not (→), and where there is none.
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
            listedTwice: {oneOf: [{type: string, enum: [a, b]}, {type: string, enum: [b]}]}  #= error enum-as-one-of on «oneOf»: `listedTwice` lists its 2 values as `oneOf` branches, which a CRD does not allow → Replace with a plain enum
            listedTwiceInAnyOf: {anyOf: [{type: string, enum: [a, b]}, {type: string, enum: [b]}]}  #= error enum-as-one-of on «anyOf»: `listedTwiceInAnyOf` lists its 2 values as `anyOf` branches, which a CRD does not allow ⇒ Replace with a plain enum
            wholeAndFraction: {oneOf: [{type: number, const: 1}, {type: number, const: 2.5}]}  #= error enum-as-one-of on «oneOf»: `wholeAndFraction` lists its 2 values as `oneOf` branches, which a CRD does not allow → Replace with a plain enum
            onlyNull: {type: string, const: null}  #= error const-keyword on «const»: `onlyNull` uses `const`, which a CRD does not have → Rewrite as a structural schema
            droppedConst: {type: array, items: {type: string, const: a}}  #= warning const-keyword on «const»: `droppedConst[*]` uses `const`, which a CRD does not have → Replace with an enum of one
            numberOrString: {type: [number, string]}  #= error int-or-string-union on «type»: `numberOrString` may be a string or a number, which a CRD writes as `x-kubernetes-int-or-string` → Use `x-kubernetes-int-or-string`
            defaultInWrapper: {allOf: [{type: string, default: a}]}  #= error all-of-wrapper on «allOf»: `defaultInWrapper` is declared inside `allOf`, where a CRD allows only constraints → Unwrap `allOf`
            defaultBesideWrapper: {default: a, allOf: [{type: string}]}  #= error all-of-wrapper on «allOf»: `defaultBesideWrapper` is declared inside `allOf`, where a CRD allows only constraints ⇒ Unwrap `allOf`
            defaultNull: {default: null, anyOf: [{type: string}, {type: "null"}]}  #= error null-branch on «anyOf»: `defaultNull` allows null with a branch of `anyOf`, which a CRD does not allow ⇒ Replace with `nullable: true`
            defaultInVariant:
              oneOf:  #= error tagged-union on «oneOf»: `defaultInVariant` declares its fields inside `oneOf` branches, which a CRD does not allow → Rewrite as a structural schema (the default is dropped, since it would be added to values that it is not meant for)
                - {type: object, required: [a], properties: {a: {type: string}, c: {type: string, default: x}}}
                - {type: object, required: [b], properties: {b: {type: string}}}
            conflict:
              oneOf:  #= error tagged-union on «oneOf»: the `oneOf` branches of `conflict` cannot share a schema: `value` is `string` in one place and `integer` in another → Rewrite as a structural schema
                - {type: object, properties: {value: {type: string}}}
                - {type: object, properties: {value: {type: integer}}}
            closedButPreserving:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              additionalProperties: false  #= error additional-properties-false on «additionalProperties»: `closedButPreserving` has `additionalProperties: false` beside `properties`, which a CRD does not allow → Remove `additionalProperties`
              properties: {a: {type: string}}
            fractionalBound: {type: integer, exclusiveMinimum: 0.5}  #= error numeric-exclusive-bound on «exclusiveMinimum»: `exclusiveMinimum` is a boolean in a CRD; found the number `0.5` → Move the number to `minimum`
            alreadyASet: {type: array, x-kubernetes-list-type: set, uniqueItems: true, items: {type: string}}  #= error unique-items on «uniqueItems»: `alreadyASet` uses `uniqueItems`, which a CRD does not allow ⇒ Remove `uniqueItems`
            keyFormat: {type: object, maxProperties: 9, propertyNames: {format: uuid}, additionalProperties: {type: string}}  #= error property-names-keyword on «propertyNames»: `keyFormat` uses `propertyNames`, which a CRD does not have → Replace with a CEL rule
            droppedKeys:
              type: array
              items: {type: object, propertyNames: {pattern: ^a}, additionalProperties: {type: string}}  #= warning property-names-keyword on «propertyNames»: `droppedKeys[*]` uses `propertyNames`, which a CRD does not have → Rewrite as a structural schema (the server cannot afford the rule "each key must match ^a"; bound the lists, maps and strings here and around it)
            shared: &shared {type: string, const: a}  #= error const-keyword on «const»: `shared` uses `const`, which a CRD does not have → Replace with an enum of one
            sharing: *shared
            unshared: &unshared {type: string, const: a}  #= error const-keyword on «const»: `unshared` uses `const`, which a CRD does not have ⇒ Replace with an enum of one
            base: &base {description: A base.}  #= error missing-type on «base»: `base` needs a `type` → Add `x-kubernetes-preserve-unknown-fields: true`
            merging: {<<: *base, type: [string, "null"]}  #= error type-list on «type»: `merging` has a list of types, which a CRD does not allow ⇒ Use `type: string` with `nullable: true`
            aliasInBranch: {anyOf: [&text {type: string}, {type: "null"}]}  #= error null-branch on «anyOf»: `aliasInBranch` allows null with a branch of `anyOf`, which a CRD does not allow
            usesThatBranch: *text
            recursive: {type: array, items: {$ref: "#/properties/recursive"}}  #= error recursive-ref on «$ref»: `recursive[*]` refers to `recursive`, which is recursive, and a CRD cannot be → Rewrite as a structural schema (a CRD cannot be recursive, so what lies below is kept unchecked)
            elsewhere: {$ref: "other.json#/definitions/A"}  #= error schema-ref on «$ref»: `elsewhere` refers to `A` with `$ref`, which a CRD does not allow
            nullTwice: {oneOf: [{type: [string, "null"]}, {type: "null"}]}  #= error null-branch on «oneOf»: `nullTwice` allows null with a branch of `oneOf`, which a CRD does not allow → Replace with `nullable: true`
            wholeConstOfInteger: {type: integer, not: {const: 1}}  #= error const-keyword on «const»: `wholeConstOfInteger` uses `const`, which a CRD does not have ⇒ Replace with an enum of one
            wholeConstOfNumber: {type: number, not: {const: 1}}  #= error const-keyword on «const»: `wholeConstOfNumber` uses `const`, which a CRD does not have → Replace with an enum of one
            optionalInOneVariant:
              oneOf:  #= error tagged-union on «oneOf»: `optionalInOneVariant` declares its fields inside `oneOf` branches, which a CRD does not allow → Rewrite as a structural schema (null passes in a branch that does not allow it)
                - {type: object, required: [a], properties: {a: {type: string}, c: {type: [string, "null"]}}}
                - {type: object, required: [b], properties: {b: {type: string}, c: {type: string}}}
