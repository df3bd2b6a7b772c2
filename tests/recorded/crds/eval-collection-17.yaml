apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-collection-17.example.com
spec:
  group: eval-collection-17.example.com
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
              objectEquality:
                type: array
                maxItems: 4
                items:
                  type: object
                  properties:
                    name:
                      type: string
                      maxLength: 9
                    port:
                      type: integer
                x-kubernetes-validations:
                - rule: self[0] == self[1]
              objectInList:
                type: array
                maxItems: 4
                items:
                  type: object
                  properties:
                    name:
                      type: string
                      maxLength: 9
                    port:
                      type: integer
                x-kubernetes-validations:
                - rule: self.indexOf(self[1]) == 1 && self[1] in self
              objectTypeIsMap:
                type: object
                properties:
                  name:
                    type: string
                    maxLength: 9
                  port:
                    type: integer
                x-kubernetes-validations:
                - rule: type(self) == map && dyn(self).size() == 2
              escapedFields:
                type: object
                properties:
                  log-level:
                    type: integer
                  a.b/c:
                    type: integer
                  x__z:
                    type: integer
                  if:
                    type: integer
                x-kubernetes-validations:
                - rule: self.log__dash__level + self.a__dot__b__slash__c + self.x__underscores__z + self.__if__ == 4
              rawKeywordField:
                type: object
                properties:
                  namespace:
                    type: string
                    maxLength: 80
                x-kubernetes-validations:
                - rule: self.namespace == 'a'
              objectKeysAreEscaped:
                type: object
                properties:
                  a-b:
                    type: integer
                  c:
                    type: integer
                x-kubernetes-validations:
                - rule: dyn(self).exists(k, k == 'a__dash__b')
              isSorted:
                type: array
                maxItems: 16
                items:
                  type: string
                  maxLength: 20
                x-kubernetes-validations:
                - rule: self.isSorted()
