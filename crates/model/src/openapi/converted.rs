//! Undoes what kubeconform's converter does to a CRD's schema, and tames the JSON Schema that never was in a CRD.

use crdcheck_yaml::{Kind, Node};

use crate::object::text_of;
use crate::schema::{Additional, Keywords, Properties, Property, Reader, SchemaId, Type};

/// How to take a file that holds one kind's schema.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Provenance {
    /// It was a CRD's schema, so the server refuses the fields that it does not list.
    Crd,
    /// It was written as JSON Schema, where an object is open unless it says otherwise.
    JsonSchema,
}

impl Provenance {
    pub fn of(root: Node) -> Provenance {
        let is_foreign = |node: Node| match node.as_entry() {
            Some(entry) if node.is_key() => match entry.name {
                "$ref" | "const" => entry.value.kind() == Kind::String,
                "type" => entry.value.kind() == Kind::List,
                _ => false,
            },
            _ => false,
        };
        let is_marked = root.get("$schema").is_some() && !root.source().contains("x-kubernetes-");
        if is_marked || root.descendants().any(is_foreign) { Provenance::JsonSchema } else { Provenance::Crd }
    }
}

/// A branch is a schema under `allOf`, `anyOf`, `oneOf` or `not`, which only adds conditions to the schema around it.
pub fn mend(reader: &mut Reader, id: SchemaId, node: Node, provenance: Provenance, is_in_branch: bool) {
    drop_stray_property(reader, id, node);
    let schema = reader.keywords(id);
    let was_closed = schema.additional == Additional::Refused;
    if was_closed {
        schema.additional = Additional::Unset;
    }
    schema.pattern.take_if(|pattern| pattern.is_err());
    if schema.ty == Type::Invalid {
        read_list_of_types(schema, node);
    }
    if is_in_branch {
        return;
    }
    if schema.ty == Type::Unset && is_int_or_string(node) {
        // The converter replaced the whole schema, so whether it was nullable is lost.
        (schema.int_or_string, schema.nullable, schema.junctors) = (true, true, None);
    }
    if schema.ty == Type::Unset && !schema.properties.is_empty() {
        schema.ty = Type::Object;
    }
    if schema.ty == Type::Unset && !schema.int_or_string {
        schema.preserve_unknown = true;
    }
    if provenance == Provenance::JsonSchema {
        // Branches may rest on keywords that a CRD lacks, and may bring fields of their own.
        let has_more_fields = schema.junctors.take().is_some() || node.get("patternProperties").is_some();
        let is_open = schema.ty == Type::Object && (!was_closed || has_more_fields);
        schema.preserve_unknown |= is_open || (schema.ty == Type::Array && schema.items.is_none());
    }
}

/// Beside a field that is named `properties`, the converter's `additionalProperties: false` lands among the fields.
fn drop_stray_property(reader: &mut Reader, id: SchemaId, node: Node) {
    const STRAY: &str = "additionalProperties";
    if node.get("properties").and_then(|all| all.get(STRAY)).is_none_or(|stray| stray.kind() != Kind::Bool) {
        return;
    }
    let all = std::mem::take(&mut reader.keywords(id).properties);
    let kept = all.iter().filter(|property| &*property.name != STRAY);
    let kept = kept.map(|property| Property { name: property.name.clone(), schema: property.schema }).collect();
    reader.keywords(id).properties = Properties::new(kept, |id| all.defaulted().any(|property| property.schema == id));
}

/// `[string, "null"]` is a nullable string. Any other list becomes "anything".
fn read_list_of_types(schema: &mut Keywords, node: Node) {
    let names = node.get("type").into_iter().flat_map(Node::items).filter_map(Node::as_str);
    let (nulls, types): (Vec<_>, Vec<_>) = names.partition(|name| *name == "null");
    schema.nullable |= !nulls.is_empty();
    schema.ty = match types[..] {
        [only] if Type::named(only) != Type::Invalid => Type::named(only),
        _ => Type::Unset,
    };
}

fn is_int_or_string(node: Node) -> bool {
    let types = node.get("oneOf").into_iter().flat_map(Node::items).map(|branch| text_of(branch, "type"));
    types.eq(["string", "integer"])
}
