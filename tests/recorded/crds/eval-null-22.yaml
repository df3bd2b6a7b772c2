apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-null-22.example.com
spec:
  group: eval-null-22.example.com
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
              hasZeroValue:
                type: object
                properties:
                  a:
                    type: string
                    maxLength: 80
                  b:
                    type: array
                    maxItems: 16
                    items:
                      type: integer
                x-kubernetes-validations:
                - rule: has(self.a) && has(self.b)
              nullIsPruned:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: "!has(self.a)"
              nullableIsAbsent:
                type: object
                properties:
                  a:
                    type: integer
                    nullable: true
                  b:
                    type: integer
                    nullable: true
                x-kubernetes-validations:
                - rule: "!has(self.a)"
              nullableRead:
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
                    nullable: true
                  b:
                    type: object
                    properties:
                      name:
                        type: string
                        maxLength: 9
                      port:
                        type: integer
                    nullable: true
                x-kubernetes-validations:
                - rule: self.a == null
              ruleSkippedOnNull:
                type: integer
                nullable: true
                x-kubernetes-validations:
                - rule: self > 0
              nullListItem:
                type: array
                maxItems: 4
                items:
                  type: integer
                  nullable: true
                x-kubernetes-validations:
                - rule: self.all(x, x > 0)
              nullItemType:
                type: array
                maxItems: 4
                items:
                  type: integer
                  nullable: true
                x-kubernetes-validations:
                - rule: self.exists(x, type(x) == null_type)
