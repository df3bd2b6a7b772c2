apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-time-12.example.com
spec:
  group: eval-time-12.example.com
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
              timestampToString:
                type: object
                properties:
                  a:
                    type: string
                    format: date-time
                  b:
                    type: string
                    maxLength: 80
                x-kubernetes-validations:
                - rule: string(self.a) == self.b
              timestampToInt:
                type: string
                format: date-time
                x-kubernetes-validations:
                - rule: int(self) == 60
              lowerCaseDateTime:
                type: string
                format: date-time
                x-kubernetes-validations:
                - rule: self.getFullYear() == 2031
              durationField:
                type: string
                format: duration
                x-kubernetes-validations:
                - rule: self == duration('48h')
              durationOfString:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: duration(self) == duration('90m')
              durationGettersAreTotals:
                type: string
                format: duration
                x-kubernetes-validations:
                - rule: "[self.getHours(), self.getMinutes(), self.getSeconds(), self.getMilliseconds()] == [1, 90, 5400, 5400500]"
              durationToString:
                type: object
                properties:
                  a:
                    type: string
                    format: duration
                  b:
                    type: string
                    maxLength: 80
                x-kubernetes-validations:
                - rule: string(self.a) == self.b
              durationToInt:
                type: string
                format: duration
                x-kubernetes-validations:
                - rule: int(self) == 2000000000
              durationOfInt:
                type: integer
                x-kubernetes-validations:
                - rule: duration(self) > duration('0s')
              durationOverflow:
                type: string
                format: duration
                x-kubernetes-validations:
                - rule: self + self > self
