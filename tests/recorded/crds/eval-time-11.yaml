apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-time-11.example.com
spec:
  group: eval-time-11.example.com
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
              zoneInsensitiveEquality:
                type: string
                format: date-time
                x-kubernetes-validations:
                - rule: self == timestamp('2031-05-06T10:00:00Z')
              gettersUseUtc:
                type: string
                format: date-time
                x-kubernetes-validations:
                - rule: self.getHours() == 22 && self.getDate() == 5
              zeroBasedGetters:
                type: string
                format: date-time
                x-kubernetes-validations:
                - rule: "[self.getFullYear(), self.getMonth(), self.getDate(), self.getDayOfMonth(), self.getDayOfYear(), self.getDayOfWeek()] == [2032, 2, 7, 6, 66, 0]"
              clockGetters:
                type: string
                format: date-time
                x-kubernetes-validations:
                - rule: "[self.getMinutes(), self.getSeconds(), self.getMilliseconds()] == [4, 5, 678]"
              namedZoneSummerTime:
                type: string
                format: date-time
                x-kubernetes-validations:
                - rule: self.getHours('Europe/Berlin') == 14
              zoneArgument:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: timestamp('2031-01-01T12:00:00Z').getMinutes(self) == 30
              dateIsMidnight:
                type: string
                format: date
                x-kubernetes-validations:
                - rule: self + duration('24h') == timestamp('2032-02-29T00:00:00Z')
              difference:
                type: object
                properties:
                  a:
                    type: string
                    format: date-time
                  b:
                    type: string
                    format: date-time
                x-kubernetes-validations:
                - rule: self.b - self.a <= duration('1h')
              pastYear9999:
                type: string
                format: date-time
                x-kubernetes-validations:
                - rule: self + duration('1h') > self
              timestampOfString:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: timestamp(self) > timestamp(0)
