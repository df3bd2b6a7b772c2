//! Reads YAML and JSON as kubectl does, keeping a byte span for every key and value.
