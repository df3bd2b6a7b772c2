# crdcheck finds the CRDs and kustomizations that a batch of files lacks in the rest of the repository. It has threads
# of its own, and require_serial keeps it from doing that several times at once.
- id: crdcheck
  name: crdcheck
  description: Check CRDs and Kubernetes manifests as the API server would. Downloaded or built on first use.
  entry: scripts/crdcheck check
  language: script
  types_or: [yaml, json]
  require_serial: true

- id: crdcheck-system
  name: crdcheck
  description: Check CRDs and Kubernetes manifests as the API server would, with the crdcheck on PATH.
  entry: crdcheck check
  language: system
  types_or: [yaml, json]
  require_serial: true
