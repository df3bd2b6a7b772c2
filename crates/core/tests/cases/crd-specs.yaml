apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widget.example.com  #= error invalid-crd-name on «widget.example.com»: `name` must be the plural, a dot and the group → Change to `widgets.example.com`
spec:
  group: example.com
  scope: namespaced  #= error invalid-crd-name on «namespaced»: `scope` must be `Namespaced` or `Cluster`; found `namespaced` → Change to `Namespaced`
  names:
    kind: My_Widget  #= error invalid-crd-name on «My_Widget»: `kind` may hold only letters, digits and `-`; found `My_Widget`
    plural: widgets
    shortNames: [W]  #= error invalid-crd-name on «W»: `shortNames[0]` may hold only lower-case letters, digits and `-`; found `W` → Change to `w`
  versions:
    - name: v1
      served: yes
      storage: true
      schema: {openAPIV3Schema: {type: object}}
      additionalPrinterColumns:
        - {name: Size, type: int, JSONPath: .spec.size}  #= error invalid-column on «int»: `type` must be `string`, `integer`, `number`, `boolean` or `date`; found `int`  #= error unknown-field on «JSONPath»: unknown field `JSONPath` in `additionalPrinterColumns[0]` → Change to `jsonPath`
        - {name: Age, type: date, jsonPath: metadata.creationTimestamp}  #= error invalid-column on «metadata.creationTimestamp»: `jsonPath` must start with a dot; found `metadata.creationTimestamp` → Change to `.metadata.creationTimestamp`
      selectableFields:
        - jsonPath: .spec.size  #= error invalid-selectable-field on «.spec.size»: `.spec.size` cannot be selected: the schema has no field `spec` there
    - name: v1  #= error invalid-version on «name»: each version needs a `schema.openAPIV3Schema`  #= error invalid-version on «v1»: there is already a version `v1`
      storage: true  #= error invalid-version on «true»: only one version can have `storage: true`
      deprecationWarning: Use v2.  #= error invalid-version on «Use v2.»: `deprecationWarning` needs `deprecated: true`
  conversion:
    strategy: Webhook
    webhook:  #= error invalid-conversion on «webhook»: the webhook needs `conversionReviewVersions`, such as `[v1]`
      clientConfig:
        url: http://example.com  #= error invalid-conversion on «http://example.com»: a webhook's `url` must start with `https://`
        caBundle: not base64  #= error wrong-type on «not base64»: `caBundle` must be base64
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:  #= error protected-group on «metadata»: the group `k8s.io` needs the annotation `api-approved.kubernetes.io`
  name: gadgets.k8s.io
spec:
  group: k8s.io
  scope: Cluster
  names: {kind: Gadget, plural: gadgets}
  versions:
    - name: v1  #= error invalid-version on «name»: one version must have `storage: true` → Store `v1`
      served: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          maxProperties: 5  #= error invalid-root on «maxProperties»: with the status subresource, the root cannot have `maxProperties`
  conversion:  #= error invalid-conversion on «conversion»: `strategy: Webhook` needs a `webhook.clientConfig`
    strategy: Webhook
---
apiVersion: apiextensions.k8s.io/v1beta1  #= error removed-crd-version on «apiextensions.k8s.io/v1beta1»: `apiextensions.k8s.io/v1beta1` was removed in Kubernetes 1.22; use `apiextensions.k8s.io/v1`
kind: CustomResourceDefinition
spec: {version: v1}
---
apiversion: example.com/v1  #= error not-an-object on «apiversion»: the object lacks `apiVersion` → Change to `apiVersion`
kind: Widget
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: blanks.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Blank, plural: blanks}
  versions:
    - name: v1
      served: true
      storage: true
      schema: {}  #= error invalid-version on «schema»: each version needs a `schema.openAPIV3Schema`
      selectableFields:  #= error invalid-selectable-field on «selectableFields»: `selectableFields` need a schema
        - jsonPath: ""  #= error invalid-selectable-field on «""»: `jsonPath` is required and must not be empty
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: slips.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Slip, plural: slips}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            size: {type: integer, required: true}  #= error wrong-type on «true»: `required` must be a list; found the boolean `true`
            tags: {type: array, items: {type: string}, maxItems: 3, maxitems: 3}  #= error unknown-field on «maxitems»: unknown field `maxitems` in `tags`
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: example}
webhooks:
  - name: check.example.com
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig:
      service:
        namespace: default  #= error invalid-webhook on «namespace»: a service needs a `name` beside its `namespace`
