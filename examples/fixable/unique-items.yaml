# Lists without repeats.
# The fix is a guess, so it takes `crdcheck check --fix --unsafe-fixes`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: playlists.fixable.example.com
spec:
  group: fixable.example.com
  scope: Namespaced
  names: {kind: Playlist, plural: playlists}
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
                genres:
                  type: array
                  uniqueItems: true # each one once
                  items: {type: string}
                tracks:
                  type: array
                  uniqueItems: true
                  items:
                    type: object
                    properties:
                      title: {type: string}
