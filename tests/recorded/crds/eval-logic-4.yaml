apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-logic-4.example.com
spec:
  group: eval-logic-4.example.com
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
              inEmptyConstantList:
                type: object
                properties:
                  a:
                    type: integer
                  b:
                    type: integer
                x-kubernetes-validations:
                - rule: "!(self.a in [])"
              allAbsorbsError:
                type: array
                maxItems: 16
                items:
                  type: integer
                x-kubernetes-validations:
                - rule: "!self.all(x, 6 / x > 1)"
              existsAbsorbsError:
                type: array
                maxItems: 16
                items:
                  type: integer
                x-kubernetes-validations:
                - rule: self.exists(x, 6 / x > 1)
              existsOne:
                type: array
                maxItems: 16
                items:
                  type: integer
                x-kubernetes-validations:
                - rule: self.exists_one(x, 6 / x > 1)
              mapKeepsError:
                type: array
                maxItems: 16
                items:
                  type: integer
                x-kubernetes-validations:
                - rule: self.map(x, 6 / x).size() > 0
              filter:
                type: array
                maxItems: 16
                items:
                  type: integer
                x-kubernetes-validations:
                - rule: self.filter(x, 6 % x == 0) == [2, 3]
              mapWithFilter:
                type: array
                maxItems: 16
                items:
                  type: integer
                x-kubernetes-validations:
                - rule: self.map(x, x != 0, 6 / x) == [3]
              shadowing:
                type: array
                maxItems: 4
                items:
                  type: array
                  maxItems: 4
                  items:
                    type: integer
                x-kubernetes-validations:
                - rule: self.all(x, x.all(x, x > 0) && x.size() == 1)
              twoVarList:
                type: array
                maxItems: 16
                items:
                  type: integer
                x-kubernetes-validations:
                - rule: self.all(i, v, i == 0 || self[i - 1] < v)
              twoVarMap:
                type: object
                maxProperties: 8
                additionalProperties:
                  type: integer
                x-kubernetes-validations:
                - rule: self.existsOne(k, v, k.size() == v)
