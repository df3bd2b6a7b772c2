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
            source:
              type: object
              properties: {git: {type: string}, oci: {type: string}, path: {type: string}}
              oneOf: [{required: [git]}, {required: [oci]}]
              not: {required: [oci, path]}
            auth:
              type: object
              properties: {user: {type: string}, password: {type: string}, token: {type: string}}
              anyOf: [{required: [user, password]}, {required: [token]}]
            probe:
              type: object
              properties: {type: {type: string}, port: {type: integer}, command: {type: string}}
              oneOf:
                - {required: [port], properties: {type: {enum: [tcp]}, port: {maximum: 65535}}}
                - {required: [command], properties: {type: {enum: [exec]}}}
            address: {type: string, anyOf: [{format: ipv4}, {format: ipv6}]}
            size: {type: integer, oneOf: [{minimum: 1}, {maximum: 10}]}
            port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
            user: {type: string, not: {enum: [root]}, allOf: [{maxLength: 5}]}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: demo}
source:
  git: a
  oci: b  #= error branch-mismatch on «oci»: set exactly one of `git`, `oci`; found both
auth: {}  #= error branch-mismatch on «auth»: set at least one of `user` with `password`, `token`; found neither
probe: {type: exec, port: 80}  #= error missing-field on «probe»: `probe` lacks the required field `command`
address: nowhere  #= error format-mismatch on «nowhere»: `address` must be an IPv4 address; found `nowhere`
size: 5  #= error branch-mismatch on «5»: `size` fits branches 1 and 2 of its `oneOf`, and may fit only one
port: true  #= error wrong-type on «true»: `port` must be an integer or a string; found the boolean `true` ⇒ Add quotes
user: root  #= error branch-mismatch on «root»: `user` must not be `root`
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: demo}
source: {}  #= error branch-mismatch on «source»: set exactly one of `git`, `oci`; found neither
auth: {user: me}  #= error missing-field on «auth»: `auth` lacks the required field `password`
probe: {type: tpc, port: 80}  #= error not-in-enum on «tpc»: `type` must be `tcp` or `exec`; found `tpc` → Change to `tcp`
user: somebody  #= error wrong-size on «somebody»: `user` must have at most 5 characters; found 8
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: demo}
source: {oci: a, path: b}  #= error branch-mismatch on «path»: `oci` and `path` must not be set together
probe: {type: tcp, port: 99999}  #= error out-of-range on «99999»: `port` must be at most 65535; found `99999`
