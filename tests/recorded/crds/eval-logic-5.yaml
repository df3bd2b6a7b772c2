apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-logic-5.example.com
spec:
  group: eval-logic-5.example.com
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
              transformList:
                type: array
                maxItems: 16
                items:
                  type: integer
                x-kubernetes-validations:
                - rule: self.transformList(i, v, v > 0, i * v) == [0, 6]
              transformMap:
                type: object
                maxProperties: 8
                additionalProperties:
                  type: integer
                x-kubernetes-validations:
                - rule: 'self.transformMap(k, v, v > 0, v * 2) == {''a'': 2}'
              transformMapEntry:
                type: object
                maxProperties: 8
                additionalProperties:
                  type: string
                  maxLength: 9
                x-kubernetes-validations:
                - rule: 'self.transformMapEntry(k, v, {v: k}).size() == 2'
