apiVersion: example.com/v1
kind: Balloon
metadata: {name: a}
spec: {}
