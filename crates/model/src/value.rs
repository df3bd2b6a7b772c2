//! An object as the server holds it: JSON data in an arena, each part knowing where it was written.

use std::hash::{Hash, Hasher};

use bumpalo::Bump;
use crdcheck_diagnostics::wording;
use crdcheck_json::{Json, UniformJson, View};
use crdcheck_yaml::{Fragment, Kind, Node, NodeId, Tree};
use rustc_hash::{FxHashMap, FxHasher};

use crate::name::is_same_name;
use crate::path::{Path, Step};
use crate::schema::Schema;

#[derive(Clone, Copy, Debug)]
pub struct Value<'a> {
    pub data: Data<'a>,
    /// `None` for what the server added, such as a default.
    pub node: Option<NodeId>,
}

#[derive(Clone, Copy, Debug)]
pub enum Data<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(&'a str),
    List(&'a [Value<'a>]),
    Object(&'a [Field<'a>]),
}

#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub name: &'a str,
    pub value: Value<'a>,
}

impl<'a> Data<'a> {
    /// `None` for a list or a map.
    #[inline]
    pub fn scalar(node: Node<'a>) -> Option<Data<'a>> {
        match node.kind() {
            Kind::String => node.as_str().map(Data::Str),
            Kind::Int => node.as_i64().map(Data::Int),
            Kind::Bool => node.as_bool().map(Data::Bool),
            Kind::Float => node.as_f64().map(Data::Float),
            Kind::Null => Some(Data::Null),
            Kind::List | Kind::Map => None,
        }
    }
}

impl<'a> Value<'a> {
    /// A node exactly as written.
    pub fn read(node: Node<'a>, arena: &'a Bump) -> Value<'a> {
        let data = Data::scalar(node).unwrap_or_else(|| match node.kind() {
            Kind::List => Data::List(arena.alloc_slice_fill_iter(node.items().map(|item| Value::read(item, arena)))),
            _ => Data::Object(arena.alloc_slice_fill_iter(
                node.entries().map(|entry| Field { name: entry.name, value: Value::read(entry.value, arena) }),
            )),
        });
        Value { data, node: Some(node.id()) }
    }

    pub fn unwritten(data: Data<'a>) -> Value<'a> {
        Value { data, node: None }
    }

    pub fn is_null(self) -> bool {
        matches!(self.data, Data::Null)
    }

    pub fn as_str(self) -> Option<&'a str> {
        if let Data::Str(text) = self.data { Some(text) } else { None }
    }

    /// Empty unless this is a list.
    pub fn items(self) -> &'a [Value<'a>] {
        if let Data::List(items) = self.data { items } else { &[] }
    }

    /// Empty unless this is an object.
    pub fn fields(self) -> &'a [Field<'a>] {
        if let Data::Object(fields) = self.data { fields } else { &[] }
    }

    #[inline]
    pub fn get(self, name: &str) -> Option<Value<'a>> {
        self.fields().iter().find(|field| is_same_name(field.name, name)).map(|field| field.value)
    }

    /// The string in a field, or `""`.
    pub fn text_of(self, name: &str) -> &'a str {
        self.get(name).and_then(Value::as_str).unwrap_or_default()
    }

    /// Calls `visit` for each item or field that is a list or an object and has a schema.
    #[inline]
    pub fn for_each_nested(self, schema: Schema, path: &Path, mut visit: impl FnMut(Schema, Value<'a>, &Path)) {
        let is_nested = |value: Value| matches!(value.data, Data::List(_) | Data::Object(_));
        if let Some(items) = schema.items() {
            for (index, &item) in self.items().iter().enumerate().filter(|(_, item)| is_nested(**item)) {
                visit(items, item, &path.child(Step::Index(index), item.node));
            }
        }
        for &Field { name, value } in self.fields().iter().filter(|field| is_nested(field.value)) {
            let declared = schema.property(name).map(|child| (child, Step::Field(name)));
            if let Some((child, step)) = declared.or_else(|| Some((schema.values()?, Step::Key(name)))) {
                visit(child, value, &path.child(step, value.node));
            }
        }
    }

    /// A copy of this object with one field set or, for `None`, removed.
    #[must_use]
    pub fn with(self, name: &'a str, value: Option<Value<'a>>, arena: &'a Bump) -> Value<'a> {
        let mut fields = bumpalo::collections::Vec::with_capacity_in(self.fields().len() + 1, arena);
        fields.extend_from_slice_copy(self.fields());
        match (fields.iter().position(|field| is_same_name(field.name, name)), value) {
            (Some(at), Some(value)) => fields[at].value = value,
            (Some(at), None) => drop(fields.remove(at)),
            (None, Some(value)) => fields.push(Field { name, value }),
            (None, None) => {}
        }
        Value { data: Data::Object(fields.into_bump_slice()), ..self }
    }

    /// A copy that points at no text, for a value from another file.
    #[must_use]
    pub fn detached(self, arena: &'a Bump) -> Value<'a> {
        Value::unwritten(match self.data {
            Data::List(items) => Data::List(arena.alloc_slice_fill_iter(items.iter().map(|item| item.detached(arena)))),
            Data::Object(fields) => Data::Object(arena.alloc_slice_fill_iter(
                fields.iter().map(|field| Field { value: field.value.detached(arena), ..*field }),
            )),
            scalar => scalar,
        })
    }

    /// For a message: as it is written in `tree`, if it is.
    pub fn describe(self, tree: &Tree) -> String {
        match (self.node.filter(|&id| !tree.node(id).is_null()), self.data) {
            (_, Data::Str(text)) => wording::code(text),
            (Some(id), _) => wording::value(tree.node(id)),
            (None, Data::Null) => "null".to_owned(),
            (None, Data::Bool(value)) => format!("`{value}`"),
            (None, Data::Int(value)) => format!("`{value}`"),
            (None, Data::Float(value)) => wording::code(&wording::number(value)),
            (None, Data::List(_)) => "a list".to_owned(),
            (None, Data::Object(_)) => "an object".to_owned(),
        }
    }

    pub fn to_fragment(self) -> Fragment<'static> {
        match self.data {
            Data::Null => Fragment::Null,
            Data::Bool(value) => Fragment::Bool(value),
            Data::Int(value) => Fragment::Int(value),
            Data::Float(value) => Fragment::Float(value),
            Data::Str(text) => Fragment::Str(text.to_owned()),
            Data::List(items) => Fragment::List(items.iter().map(|item| item.to_fragment()).collect()),
            Data::Object(fields) => {
                Fragment::Map(fields.iter().map(|field| (field.name.to_owned(), field.value.to_fragment())).collect())
            }
        }
    }
}

/// Finds an object's fields by name, in constant time even when there are thousands.
pub struct FieldIndex<'s, 'a> {
    fields: &'s [Field<'a>],
    large: Option<FxHashMap<&'a str, Value<'a>>>,
}

impl<'s, 'a> FieldIndex<'s, 'a> {
    #[inline]
    pub fn new(fields: &'s [Field<'a>]) -> Self {
        let large = (fields.len() > 32).then(|| fields.iter().map(|field| (field.name, field.value)).collect());
        FieldIndex { fields, large }
    }

    #[inline]
    pub fn get(&self, name: &str) -> Option<Value<'a>> {
        match &self.large {
            Some(index) => index.get(name).copied(),
            None => self.fields.iter().find(|field| is_same_name(field.name, name)).map(|field| field.value),
        }
    }
}

/// Equality of JSON data: field order does not count, and an integer never equals a fraction.
impl PartialEq for Value<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self.data, other.data) {
            (Data::Null, Data::Null) => true,
            (Data::Bool(a), Data::Bool(b)) => a == b,
            (Data::Int(a), Data::Int(b)) => a == b,
            (Data::Float(a), Data::Float(b)) => a == b,
            (Data::Str(a), Data::Str(b)) => a == b,
            (Data::List(a), Data::List(b)) => a == b,
            (Data::Object(a), Data::Object(b)) if a.len() == b.len() => {
                let others = FieldIndex::new(b);
                a.iter().all(|field| others.get(field.name) == Some(field.value))
            }
            _ => false,
        }
    }
}

// JSON has no NaN.
impl Eq for Value<'_> {}

impl Hash for Value<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.data {
            Data::Null => state.write_u8(0),
            Data::Bool(value) => value.hash(state),
            Data::Int(value) => value.hash(state),
            Data::Float(value) => (value + 0.0).to_bits().hash(state),
            Data::Str(text) => text.hash(state),
            Data::List(items) => items.hash(state),
            Data::Object(fields) => state.write_u64(fields.iter().fold(0, |sum: u64, field| {
                let mut one = FxHasher::default();
                (field.name, field.value).hash(&mut one);
                sum.wrapping_add(one.finish())
            })),
        }
    }
}

impl Json for Value<'_> {
    #[inline]
    fn view(&self) -> View<'_> {
        match self.data {
            Data::Null => View::Null,
            Data::Bool(value) => View::Bool(value),
            Data::Int(value) => View::Int(value),
            Data::Float(value) => View::Float(value),
            Data::Str(text) => View::Str(text),
            Data::List(items) => View::List(items.len()),
            Data::Object(fields) => View::Object(fields.len()),
        }
    }

    fn child(&self, index: usize) -> (&str, &dyn Json) {
        match self.data {
            Data::Object(fields) => (fields[index].name, &fields[index].value),
            _ => ("", &self.items()[index]),
        }
    }

    fn field(&self, name: &str) -> Option<&dyn Json> {
        Some(self.entry(name)?)
    }
}

impl UniformJson for Value<'_> {
    #[inline]
    fn list(&self) -> &[Self] {
        self.items()
    }

    #[inline]
    fn entry(&self, name: &str) -> Option<&Self> {
        self.fields().iter().find(|field| is_same_name(field.name, name)).map(|field| &field.value)
    }
}
