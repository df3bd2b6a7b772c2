# Checked against the CRD, once that is fixed.
apiVersion: example.com/v1
kind: Rollout
metadata:
  name: worker-1
spec:
  state: Staged
  image: example.com/os:2.4
