//! The Go types that a CRD and object metadata are decoded into.

use crdcheck_yaml::{Kind, Node};

#[derive(Debug)]
pub enum Shape {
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
    List(&'static Shape),
    Map(&'static Shape),
    Struct(&'static [(&'static str, &'static Shape)]),
    /// A pointer: its zero value is not the same as absence.
    Optional(&'static Shape),
    /// This struct, or something else. The server reads it with a decoder that drops unknown fields.
    Union(&'static Shape, Otherwise),
}

#[derive(Debug)]
pub enum Otherwise {
    Bool,
    /// A list of these; any scalar is read as nothing.
    ListOf(&'static Shape),
}

impl Shape {
    /// Without the wrappers: the struct of a union, the target of a pointer.
    pub fn plain(&'static self) -> &'static Shape {
        match self {
            Shape::Optional(shape) | Shape::Union(shape, _) => shape.plain(),
            shape => shape,
        }
    }

    /// Empty unless this is a struct.
    pub fn fields(&'static self) -> &'static [(&'static str, &'static Shape)] {
        if let Shape::Struct(fields) = self.plain() { fields } else { &[] }
    }

    /// The shape of a struct's field or a map's entry.
    #[inline]
    pub fn field(&'static self, name: &str) -> Option<&'static Shape> {
        match self.plain() {
            Shape::Map(values) => Some(values),
            Shape::Struct(fields) => fields.iter().find(|(known, _)| *known == name).map(|(_, shape)| *shape),
            _ => None,
        }
    }

    pub fn items(&'static self) -> Option<&'static Shape> {
        match self {
            Shape::List(items) | Shape::Union(_, Otherwise::ListOf(items)) => Some(items),
            _ => None,
        }
    }

    /// The decoded value is not Go's zero value. An empty list or map is not nil, so it counts.
    pub fn is_set(&self, node: Node) -> bool {
        match (self, node.kind()) {
            (_, Kind::Null) => false,
            (Shape::Str | Shape::Choice(_), Kind::String) => !node.is_empty_str(),
            (Shape::Bool, Kind::Bool) => node.as_bool() == Some(true),
            (Shape::Int32 | Shape::Int64, Kind::Int) => node.as_i64() != Some(0),
            _ => true,
        }
    }

    /// [`Shape::is_set`], and not an empty list or map.
    pub fn has_content(&self, node: Node) -> bool {
        self.is_set(node) && !(matches!(self, Shape::List(_) | Shape::Map(_)) && node.is_empty())
    }
}
