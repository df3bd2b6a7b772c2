# The server runs the CEL rule once the other mistakes are fixed.
apiVersion: example.com/v1
kind: Database
metadata:
  name: orders
spec:
  engine: Postgress
  version: 16.10
  minReplicas: 5
  backup:
    schedul: 0 3 * * *
