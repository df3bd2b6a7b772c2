# No CRD: the schema is an OpenAPI v3 document.
apiVersion: example.com/v1
kind: Queue
metadata:
  name: events
spec:
  partitions: 128
