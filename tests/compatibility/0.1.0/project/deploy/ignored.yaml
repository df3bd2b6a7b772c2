apiVersion: example.com/v1
kind: Kite
metadata: {name: a}
spec: {size: 1, colour: green} # crdcheck: ignore not-in-enum -- on purpose
