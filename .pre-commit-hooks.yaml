# require_serial keeps all the files in one run, so that a CRD governs the resources committed with it.
- id: crdcheck
  name: crdcheck
  description: Check CRDs and Kubernetes manifests as the API server would. Built with Rust on first use.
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
