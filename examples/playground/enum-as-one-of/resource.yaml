# Checked against the CRD, as you edit either.
apiVersion: example.com/v1
kind: Rollout
metadata:
  name: worker-1
spec:
  state: Staged
  image: example.com/os:2.4
