//! CEL as the Kubernetes API server configures it: parse, type-check, estimate cost, evaluate.
