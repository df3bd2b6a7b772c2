apiVersion: valid.example.com/v1
kind: Backup
metadata:
  name: orders
spec:
  claim: orders-data
  every: 6h
  destination:
    bucket: orders-backups
