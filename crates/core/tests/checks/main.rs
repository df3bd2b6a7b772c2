mod built_ins;
mod cases;
mod files;
mod fixes;
mod invariants;
mod openapi;
mod properties;
#[path = "../../../../tests/support/random.rs"]
mod random;
mod rivals;
mod rule_costs;
mod rules;
mod schemas;
mod support;
mod updates;
mod version_changes;
mod versions;
