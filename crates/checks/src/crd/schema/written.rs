//! The keywords of a schema as the server decodes them.

use crdcheck_model::{GoType, Schema, crd_fields};

/// The keywords of a schema that the decoder keeps and that are not Go's zero value.
pub fn set_keywords<'a>(schema: Schema<'a>) -> impl Iterator<Item = (crdcheck_yaml::Entry<'a>, &'static GoType)> {
    let entries = schema.node().into_iter().flat_map(|node| node.entries());
    entries.filter_map(|entry| {
        Some((entry, crd_fields::SCHEMA.field(entry.name).filter(|go_type| go_type.is_set(entry.value))?))
    })
}
