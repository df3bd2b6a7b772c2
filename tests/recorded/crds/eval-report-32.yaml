apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-report-32.example.com
spec:
  group: eval-report-32.example.com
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
              message:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: self.size() < 2
                  message: '  keep it short '
              defaultMessageTrimsRule:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: |2
                      self.size() < 2
              expressionWins:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: self.size() < 2
                  message: static
                  messageExpression: "' got ' + self + ' '"
              expressionErrorUsesMessage:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: self.size() < 2
                  message: static
                  messageExpression: self.substring(9)
              expressionErrorUsesRule:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: self.size() < 2
                  messageExpression: self.substring(9)
              expressionBlank:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: self.size() < 2
                  messageExpression: self
              expressionTooLong:
                type: string
                maxLength: 600
                x-kubernetes-validations:
                - rule: self.size() < 2
                  message: static
                  messageExpression: self + self + self + self + self + self + self + self + self + self
              expressionFormatDoubles:
                type: number
                x-kubernetes-validations:
                - rule: self < 5.0
                  messageExpression: "'%e %.1e %.0f %s'.format([self, self, self, self])"
              expressionFormat:
                type: integer
                x-kubernetes-validations:
                - rule: self < 5
                  messageExpression: "'%d is over %d'.format([self, 4])"
              expressionFormatErrorList:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: "!format.dns1123Label().validate(self).hasValue()"
                  messageExpression: format.dns1123Label().validate(self).value()[0]
