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
            metadata:
              type: object
              description: Not here.  #= error invalid-root on «description»: the root's `metadata` may only constrain `name` and `generateName`; found `description` → Remove `description`
            spec:
              typ: object  #= error unknown-field on «typ»: unknown field `typ` in `spec` → Change to `type`
              required: [nmae]
              properties:
                name: {type: string, pattern: "^(?!x)"}  #= error invalid-pattern on «(?!»: `pattern` is not valid in Go: Go's regular expressions have no lookahead → Rewrite as a structural schema
                count: {type: int}  #= error unknown-type on «int»: `type` must be `string`, `integer`, `number`, `boolean`, `array` or `object`; found `int` → Change to `integer`
                list: {type: array}  #= error missing-items on «list»: the array `list` needs a schema for its `items` → Rewrite as a structural schema
                mode: {type: string, enum: [auto, on, auto], format: url}  #= warning enum-type-mismatch on «on»: no resource can use the boolean `on`, since it must be a string ⇒ Add quotes  #= warning duplicate-enum-value on «auto»: `enum` already has `auto` ⇒ Remove the repeat  #= warning unknown-format on «url»: the server does not check the format `url` → Change to `uri`
                any: {x-kubernetes-preserve-unknown-fields: true, enum: [1, a, null, [1], {a: 1}], example: [{}]}
                range: {type: integer, minimum: 5, maximum: 1, maxLength: "3"}  #= warning impossible-bounds on «5»: no value lies between this `minimum` and its `maximum`  #= error wrong-type on «"3"»: `maxLength` must be an integer; found the string `3` → Remove the quotes
                y: {type: array, items: {type: string, maxLenght: 3}}  #= warning boolean-property-name on «y»: YAML reads `y` as a boolean, so this property is named `true` ⇒ Add quotes  #= warning ignored-keyword on «maxLenght»: unknown keyword `maxLenght`; the server drops it silently here → Change to `maxLength`
                either: {type: string, oneOf: [{minLength: 1}, {minLength: 1}], not: {nullable: true}}  #= warning duplicate-branch on «minLength»: branches 1 and 2 of `oneOf` are the same, so a value that fits them is refused  #= error not-structural on «nullable»: `nullable` is not allowed inside `not` → Remove `nullable`
                byName:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [id, nmae]  #= error invalid-list-type on «nmae»: the key `nmae` is not a property of the items → Change to `name`
                  items:
                    type: object
                    required: [other]  #= warning required-without-property on «other»: `other` is required but not declared, so no object can pass
                    properties: {id: {type: string}, name: {type: string}}  #= error optional-list-key on «id»: the list key `id` must be required or have a default → Require `id`
---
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
            spec:
              type: object
              default: {size: 1, colour: red}  #= error out-of-range on «1»: `size` must be at least 2; found `1` → Remove the default  #= error unknown-field-in-default on «colour»: unknown field `colour` in `default` → Remove the default
              properties:
                size: {type: integer, minimum: 2, default: 0}  #= error out-of-range on «0»: `default` must be at least 2; found `0` → Remove the default
                tags: {type: array, items: {type: string}, default: [a, 1]}  #= error wrong-type on «1»: `default[1]` must be a string; found the number `1` ⇒ Add quotes
                free: {type: object, additionalProperties: {type: integer, default: unchecked}}
