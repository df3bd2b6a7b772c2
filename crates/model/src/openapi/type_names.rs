//! What the name of a built-in kind's Go type tells.

use crdcheck_yaml::Node;

use crate::schema::Schema;

/// Types with a decoder of their own, which their schema does not describe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpecialType {
    Quantity,
    IntOrString,
    Time,
    MicroTime,
    Anything,
}

impl SpecialType {
    pub fn of(schema: Schema) -> Option<SpecialType> {
        SpecialType::named(type_name(schema.node()?))
    }

    pub(super) fn named(name: &str) -> Option<SpecialType> {
        let (package, name) = name.rsplit_once('.')?;
        let is_in = |ending| package.ends_with(ending);
        match name {
            "Quantity" if is_in("api.resource") => Some(SpecialType::Quantity),
            "IntOrString" if is_in("util.intstr") => Some(SpecialType::IntOrString),
            "Time" if is_in("meta.v1") => Some(SpecialType::Time),
            "MicroTime" if is_in("meta.v1") => Some(SpecialType::MicroTime),
            "FieldsV1" if is_in("meta.v1") => Some(SpecialType::Anything),
            "RawExtension" if is_in("pkg.runtime") => Some(SpecialType::Anything),
            _ => None,
        }
    }
}

/// The key that a schema is written under: for one that was referred to, the name of its type.
pub fn type_name(schema: Node<'_>) -> &str {
    schema.key().and_then(|key| key.as_str()).unwrap_or_default()
}
