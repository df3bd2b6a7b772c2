apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.eval-semver-31.example.com
spec:
  group: eval-semver-31.example.com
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
              isSemver:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: isSemver(self)
              normalized:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: isSemver(self, true)
              parts:
                type: string
                maxLength: 80
                x-kubernetes-validations:
                - rule: "[semver(self, true).major(), semver(self, true).minor(), semver(self, true).patch()] == [1, 20, 0]"
              ordering:
                type: object
                properties:
                  a:
                    type: string
                    maxLength: 80
                  b:
                    type: string
                    maxLength: 80
                x-kubernetes-validations:
                - rule: semver(self.a).isLessThan(semver(self.b)) && semver(self.b).isGreaterThan(semver(self.a))
              buildIgnored:
                type: object
                properties:
                  a:
                    type: string
                    maxLength: 80
                  b:
                    type: string
                    maxLength: 80
                x-kubernetes-validations:
                - rule: semver(self.a) == semver(self.b) && semver(self.a).compareTo(semver(self.b)) == 0
