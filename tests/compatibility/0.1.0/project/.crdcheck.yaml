version: 1
schemas: [schemas]
exclude: [drafts, "**/*.old.yaml"]
features: [property-names]
severity:
  unknown-kind: error
  out-of-range: warning
  unknown-field: note
  missing-field: "off"
placeholders: true
