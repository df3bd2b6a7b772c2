apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-null-23.example.com
spec:
  group: eval-null-23.example.com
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
              nullMapValue:
                type: object
                maxProperties: 4
                additionalProperties:
                  type: integer
                  nullable: true
                x-kubernetes-validations:
                - rule: "'a' in self && dyn(self.a) == null"
              nullDiffersFromAbsent:
                type: array
                maxItems: 4
                items:
                  type: object
                  properties:
                    a:
                      type: integer
                      nullable: true
                    b:
                      type: integer
                      nullable: true
                x-kubernetes-validations:
                - rule: self[0] == self[1]
              hasMissingParent:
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
                - rule: "!has(self.a.port)"
              defaultApplied:
                type: object
                properties:
                  a:
                    type: integer
                    default: 3
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: self.b <= self.a
              defaultDefeatsHas:
                type: object
                properties:
                  a:
                    type: integer
                    default: 3
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: has(self.a) != has(self.b)
              nullableNullNotDefaulted:
                type: object
                properties:
                  a:
                    type: integer
                    default: 3
                    nullable: true
                x-kubernetes-validations:
                - rule: has(self.a)
              nestedDefault:
                type: object
                properties:
                  a:
                    type: object
                    properties:
                      b:
                        type: integer
                        default: 3
                    default: {}
                x-kubernetes-validations:
                - rule: self.a.b == 3
