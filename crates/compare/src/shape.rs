//! What a schema allows, for the places where it declares nothing too.

use std::sync::{Arc, LazyLock};

use crdcheck_core::Source;
use crdcheck_model::{Additional, Schema, SchemaSet, Type};
use crdcheck_regex::Regex;

use crate::data::{Json, Step};

/// Stands in where a CRD is silent.
static UNDECLARED: LazyLock<SchemaSet> = LazyLock::new(|| {
    let text = r"
properties:
  anything: {x-kubernetes-preserve-unknown-fields: true, nullable: true}
  text: {type: string}
  metadata:
    type: object
    properties:
      name: &name {type: string, maxLength: 253, pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'}
      generateName: *name
";
    let source = Arc::new(Source::parse("", text.to_owned()));
    SchemaSet::read(&source, source.first_root().expect("the text above is a schema"))
});

fn undeclared(name: &str) -> Schema<'static> {
    UNDECLARED.root().property(name).expect("the text above declares it")
}

pub fn anything() -> Schema<'static> {
    undeclared("anything")
}

pub fn any_text() -> Schema<'static> {
    undeclared("text")
}

pub fn is_undeclared(schema: Schema) -> bool {
    std::ptr::eq(schema.set, &*UNDECLARED)
}

/// It has `apiVersion`, `kind` and `metadata`, declared or not.
pub fn is_resource(schema: Schema) -> bool {
    schema.embedded_resource || schema.id == schema.set.root().id
}

pub fn is_identity(schema: Schema, name: &str) -> bool {
    is_resource(schema) && matches!(name, "apiVersion" | "kind" | "metadata")
}

/// It keeps fields that it does not name.
pub fn is_open(schema: Schema) -> bool {
    schema.preserve_unknown || matches!(schema.additional, Additional::Schema(_) | Additional::Allowed)
}

/// `None` if a value there would be pruned.
pub fn child<'a>(schema: Schema<'a>, step: &Step) -> Option<Schema<'a>> {
    let declared = match step {
        Step::Field(name) if is_identity(schema, name) => {
            let declared = schema.property(name);
            return Some(match name.as_str() {
                "metadata" => declared.filter(|it| it.property("name").is_some()).unwrap_or(undeclared("metadata")),
                _ => declared.unwrap_or(any_text()),
            });
        }
        Step::Field(name) => schema.field(name),
        Step::Index(_) => schema.items(),
        Step::Entry => schema.values(),
    };
    declared.or_else(|| is_open(schema).then(anything))
}

pub fn at<'a>(schema: Schema<'a>, place: &[Step]) -> Option<Schema<'a>> {
    place.iter().try_fold(schema, child)
}

pub fn pattern<'a>(schema: Schema<'a>) -> Option<&'a Regex> {
    schema.keywords.pattern.as_deref()?.as_ref().ok()
}

/// The types of value that it allows. `Number` stands for those with a fraction.
pub fn types(schema: Schema) -> &'static [Type] {
    match schema.ty {
        _ if schema.int_or_string => &[Type::Integer, Type::String],
        Type::String => &[Type::String],
        Type::Integer => &[Type::Integer],
        Type::Number => &[Type::Integer, Type::Number],
        Type::Boolean => &[Type::Boolean],
        Type::Array => &[Type::Array],
        Type::Object => &[Type::Object],
        Type::Unset | Type::Invalid => {
            &[Type::Object, Type::String, Type::Integer, Type::Number, Type::Boolean, Type::Array]
        }
    }
}

pub fn allows(schema: Schema, ty: Type) -> bool {
    types(schema).contains(&ty)
}

/// A bound on a size, or `otherwise`.
pub fn size(bound: Option<i64>, otherwise: usize) -> usize {
    bound.map_or(otherwise, |bound| usize::try_from(bound.max(0)).unwrap_or(usize::MAX))
}

/// Whether two stored values are the same, but for defaults in fields that the old schema did not know.
pub fn is_stored_alike(old_schema: Option<Schema>, old: Option<&Json>, new: Option<&Json>) -> bool {
    let below = |step: Step| child(old_schema?, &step);
    match (old, new) {
        (Some(Json::Object(old)), Some(Json::Object(new))) => {
            let is_known = |name: &&String| old_schema.is_some_and(|schema| schema.field(name).is_some());
            let mut names = old.keys().chain(new.keys().filter(|name| !old.contains_key(*name)).filter(is_known));
            names.all(|name| is_stored_alike(below(Step::Field(name.clone())), old.get(name), new.get(name)))
        }
        (Some(Json::Array(old)), Some(Json::Array(new))) if old.len() == new.len() => {
            old.iter().zip(new).all(|(old, new)| is_stored_alike(below(Step::Index(0)), Some(old), Some(new)))
        }
        _ => old == new,
    }
}
