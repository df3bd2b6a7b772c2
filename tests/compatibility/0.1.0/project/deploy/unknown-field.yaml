apiVersion: example.com/v1
kind: Kite
metadata: {name: a}
spec: {size: 1, weight: 2}
