# Fix these three, and the CEL rule finds a fourth.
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
