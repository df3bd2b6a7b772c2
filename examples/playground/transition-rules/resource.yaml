# An update of the object in the Previous tab.
apiVersion: example.com/v1
kind: Volume
metadata:
  name: data
spec:
  storageClass: fast
  gigabytes: 50
  # Breaks its pattern, but passes because it is unchanged.
  owner: Team-A
