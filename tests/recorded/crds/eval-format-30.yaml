apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-format-30.example.com
spec:
  group: eval-format-30.example.com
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
              datetime:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: "!format.datetime().validate(self).hasValue()"
              named:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: format.named(self).hasValue()
              errorCount:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: format.dns1123Label().validate(self).value().size() == 2
