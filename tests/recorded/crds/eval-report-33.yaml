apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-report-33.example.com
spec:
  group: eval-report-33.example.com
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
              reasonInvalid:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: self.size() < 2
                  reason: FieldValueInvalid
                  message: keep it short
              reasonForbidden:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: self.size() < 2
                  reason: FieldValueForbidden
                  message: keep it short
              reasonRequired:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: self.size() < 2
                  reason: FieldValueRequired
                  message: keep it short
              reasonDuplicate:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: self.size() < 2
                  reason: FieldValueDuplicate
                  message: keep it short
              fieldPath:
                type: object
                properties:
                  a:
                    type: object
                    properties:
                      name:
                        type: string
                        maxLength: 9
                      port:
                        type: integer
                x-kubernetes-validations:
                - rule: self.a.port > 0
                  fieldPath: ".a.port"
                  reason: FieldValueForbidden
                  message: no zero
              fieldPathMapKey:
                type: object
                properties:
                  a:
                    type: object
                    maxProperties: 4
                    additionalProperties:
                      type: integer
                x-kubernetes-validations:
                - rule: has(self.a)
                  fieldPath: ".a['example.com/k']"
              fieldPathKeyFirst:
                type: object
                maxProperties: 4
                additionalProperties:
                  type: integer
                x-kubernetes-validations:
                - rule: "'k' in self"
                  fieldPath: ".k"
              fieldPathDottedName:
                type: object
                properties:
                  a.b:
                    type: integer
                x-kubernetes-validations:
                - rule: has(self.a__dot__b)
                  fieldPath: "['a.b']"
