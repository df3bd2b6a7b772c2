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
              required: [image]
              properties:
                image: {type: string, minLength: 1, pattern: "^[a-z./]*$"}
                version: {type: string}
                policy: {type: string, enum: [Always, Never, "off"]}
                zone: {type: string, enum: [zone-number-a, zone-number-b, zone-number-c, zone-number-d, zone-number-e, zone-number-f, zone-number-g]}
                any: {x-kubernetes-preserve-unknown-fields: true, enum: [1, a, null, [1], {a: 1}]}
                replicas: {type: integer, minimum: 0.5, maximum: 10, exclusiveMaximum: true}  #= warning refused-by-newer-version on «0.5»: this `minimum` does not fit `int64`, so from Kubernetes 1.36 every value is refused
                since: {type: string, format: date-time}
                tags: {type: array, x-kubernetes-list-type: set, maxItems: 2, items: {type: string}}
                limits: {type: object, properties: {cpu: {type: string}}}
                ports:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [port, protocol]
                  items: {type: object, required: [port], properties: {port: {type: integer}, protocol: {type: string, default: TCP}}}
                template:
                  type: object
                  x-kubernetes-embedded-resource: true
                  x-kubernetes-preserve-unknown-fields: true
                  properties: {apiVersion: {type: string, default: v1}}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: demo}
spec:
  imgae: nginx  #= error unknown-field on «imgae»: unknown field `imgae` in `spec` → Change to `image`
  version: 1.10  #= error wrong-type on «1.10»: `version` must be a string; found the number `1.10` ⇒ Add quotes
  policy: allways  #= error not-in-enum on «allways»: `policy` must be `Always`, `Never` or `off`; found `allways` → Change to `Always`
  zone: elsewhere  #= error not-in-enum on «elsewhere»: `zone` must be `zone-number-a`, `zone-number-b`, `zone-number-c`, `zone-number-d` or 3 more; found `elsewhere`
  any: {a: 2}  #= error not-in-enum on «any»: `any` must be `1`, `a`, `[1]` or `{a: 1}`; found an object
  replicas: "3"  #= error wrong-type on «"3"»: `replicas` must be an integer; found the string `3` → Remove the quotes
  since: yesterday  #= error format-mismatch on «yesterday»: `since` must be a time like `2006-01-02T15:04:05Z`; found `yesterday`
  tags: one  #= error wrong-type on «one»: `tags` must be a list; found the string `one` → Make it a list of one
  cpu: 100m  #= error unknown-field on «cpu»: unknown field `cpu` in `spec` → Move it under `limits`
  ports:
    - port: 80
    - port: 80  #= error duplicate-item on «80»: `ports` already has an item with `port: 80` and `protocol: TCP`
      protocol: TCP
  template:  #= error missing-field on «template»: `template` lacks the required field `kind`
    metadata: {labels: {a b: c}}  #= error invalid-label on «a b»: the label key `a b` may hold only letters, digits, `-`, `_` and `.`
labels: {a: b}  #= error unknown-field on «labels»: unknown field `labels` at the top level → Move it under `metadata`
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: demo}
spec:
  image: Nginx  #= error pattern-mismatch on «Nginx»: `image` must match `^[a-z./]*$`; found `Nginx`
  policy: off  #= error wrong-type on «off»: `policy` must be a string; found the boolean `off` ⇒ Add quotes
  any: [1]
  replicas: 10  #= error out-of-range on «10»: `replicas` must be less than 10; found `10`
  tags:  #= error wrong-size on «tags»: `tags` must have at most 2 items; found 3
    - a
    - a  #= error duplicate-item on «a»: `tags` is a set and already has `a` → Remove the repeat
    - null  #= error wrong-type on «null»: `tags[2]` must be a string; found null
  limits:
    version: "1"  #= error unknown-field on «version»: unknown field `version` in `limits` → Move it under `spec`
  template: {apiVersion: null, kind: Pod}  #= error wrong-type on «null»: `apiVersion` must be a string; found null
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: demo}
spec:
  image:  #= error missing-field on «image»: `image` is required, and has no value
  replicas: 0
