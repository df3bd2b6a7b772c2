//! The Go types that a CRD and object metadata are decoded into.

use crdcheck_yaml::{Kind, Node};

#[derive(Debug)]
pub enum GoType {
    /// Any JSON.
    Any,
    Str,
    /// A string; these are the values that mean something. The checks refuse others, not the decoder.
    Choice(&'static [&'static str]),
    Bool,
    Int32,
    Int64,
    Float,
    Time,
    Bytes,
    List(&'static GoType),
    Map(&'static GoType),
    Struct(&'static [(&'static str, &'static GoType)]),
    /// A pointer: its zero value is not the same as absence.
    Optional(&'static GoType),
    /// This struct, or something else. The server reads it with a decoder that drops unknown fields.
    Union(&'static GoType, Otherwise),
}

#[derive(Debug)]
pub enum Otherwise {
    Bool,
    /// A list of these; any scalar is read as nothing.
    ListOf(&'static GoType),
}

impl GoType {
    /// Without the wrappers: the struct of a union, the target of a pointer.
    pub fn plain(&'static self) -> &'static GoType {
        match self {
            GoType::Optional(go_type) | GoType::Union(go_type, _) => go_type.plain(),
            go_type => go_type,
        }
    }

    /// Empty unless this is a struct.
    pub fn fields(&'static self) -> &'static [(&'static str, &'static GoType)] {
        if let GoType::Struct(fields) = self.plain() { fields } else { &[] }
    }

    /// The type of a struct's field or a map's entry.
    #[inline]
    pub fn field(&'static self, name: &str) -> Option<&'static GoType> {
        match self.plain() {
            GoType::Map(values) => Some(values),
            GoType::Struct(fields) => fields.iter().find(|(known, _)| *known == name).map(|(_, go_type)| *go_type),
            _ => None,
        }
    }

    pub fn items(&'static self) -> Option<&'static GoType> {
        match self {
            GoType::List(items) | GoType::Union(_, Otherwise::ListOf(items)) => Some(items),
            _ => None,
        }
    }

    /// The decoded value is not Go's zero value. An empty list or map is not nil, so it counts.
    pub fn is_set(&self, node: Node) -> bool {
        match (self, node.kind()) {
            (_, Kind::Null) => false,
            (GoType::Str | GoType::Choice(_), Kind::String) => !node.is_empty_str(),
            (GoType::Bool, Kind::Bool) => node.as_bool() == Some(true),
            (GoType::Int32 | GoType::Int64, Kind::Int) => node.as_i64() != Some(0),
            _ => true,
        }
    }

    /// [`GoType::is_set`], and not an empty list or map.
    pub fn has_content(&self, node: Node) -> bool {
        self.is_set(node) && !(matches!(self, GoType::List(_) | GoType::Map(_)) && node.is_empty())
    }
}
