apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-format-29.example.com
spec:
  group: eval-format-29.example.com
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
              dns1123Label:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: "!format.dns1123Label().validate(self).hasValue()"
              dns1035Label:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: "!format.dns1035Label().validate(self).hasValue()"
              dns1123Subdomain:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: "!format.dns1123Subdomain().validate(self).hasValue()"
              labelPrefix:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: "!format.dns1123LabelPrefix().validate(self).hasValue()"
              subdomainPrefix:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: "!format.dns1123SubdomainPrefix().validate(self).hasValue()"
              dns1035Prefix:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: "!format.dns1035LabelPrefix().validate(self).hasValue()"
              qualifiedName:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: "!format.qualifiedName().validate(self).hasValue()"
              labelValue:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: "!format.labelValue().validate(self).hasValue()"
              uri:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: "!format.uri().validate(self).hasValue()"
              uuid:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: "!format.uuid().validate(self).hasValue()"
              byte:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: "!format.byte().validate(self).hasValue()"
              date:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: "!format.date().validate(self).hasValue()"
