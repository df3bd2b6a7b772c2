apiVersion: example.com/v1
kind: Volume
metadata:
  name: data
spec:
  storageClass: standard
  gigabytes: 100
  owner: Team-A
