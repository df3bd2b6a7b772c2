# One fault in an anchor that two fields share.
# The fix is a guess, so it takes `crdcheck check --fix --unsafe-fixes`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ferrys.fixable.example.com
spec:
  group: fixable.example.com
  scope: Namespaced
  names: {kind: Ferry, plural: ferrys}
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
                outward: &crossing
                  type: [string, "null"] # null out of season
                  maxLength: 5
                homeward: *crossing
