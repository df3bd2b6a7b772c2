//! Keywords that the server accepts, and reads otherwise than JSON Schema does.

use crdcheck_diagnostics::{Code, Example, Finding, Severity};
use crdcheck_model::{Additional, Schema, Type};
use crdcheck_yaml::{Entry, Kind, Node};

use crate::convert::OVERFLOW;
use crate::keywords::{Holds, JUNCTORS, PRESERVE, holds, is_foreign, is_store, subschemas};

pub static JSON_SCHEMA_MEANING: Code = Code {
    name: "json-schema-meaning",
    severity: Severity::Warning,
    summary: "The server accepts a keyword, but drops or refuses values that JSON Schema allows under it.",
    explanation: "`additionalProperties: true` keeps only one level of unknown fields. For a whole number, the server drops \
        the fraction of a bound or of `multipleOf`. In a schema with a `title`, which generators write, this also marks an \
        object without fields, which the server empties; null in an `enum`, which it refuses; and the formats `uri`, \
        `hostname` and `duration`, which it reads more narrowly.",
    example: Example::Schema {
        bad: "type: object\nadditionalProperties: true",
        good: "type: object\nx-kubernetes-preserve-unknown-fields: true",
    },
};

/// A quick look at what is read already, so that most schemas need no other.
pub fn may_differ(schema: Schema) -> bool {
    let is_bare = schema.ty == Type::Object && schema.properties.is_empty() && schema.additional == Additional::Unset;
    let is_odd = |bound: f64| bound.fract() != 0.0;
    !matches!(schema.additional, Additional::Unset | Additional::Refused | Additional::Schema(_))
        || [schema.minimum, schema.maximum, schema.multiple_of].into_iter().flatten().any(is_odd)
        || (schema.nullable && schema.allowed.is_some())
        || is_bare
        || matches!(schema.format.name(), "uri" | "hostname" | "duration")
}

pub fn finding(schema: Node) -> Option<Finding> {
    let (keyword, message) = difference(schema, schema.get("title").is_some())?;
    Some(Finding { node: Some(schema.id()), ..Finding::new(&JSON_SCHEMA_MEANING, keyword.key.span(), message) })
}

/// Without `is_generated`, it leaves out what the author of a CRD may well mean as the server does.
fn difference(schema: Node<'_>, is_generated: bool) -> Option<(Entry<'_>, &'static str)> {
    let is_set = |name| schema.get(name).and_then(Node::as_bool) == Some(true);
    // The whole number that the server would wrongly refuse is out of range anyway.
    let ends_at =
        |bound, flag, number: f64| is_set(flag) && schema.get(bound).and_then(Node::as_f64) == Some(number.trunc());
    let has_fields = schema.get("properties").is_some_and(|fields| !fields.is_empty());
    let describes_fields = || {
        ["additionalProperties", "maxProperties", "allOf", "anyOf", "oneOf", "$ref", PRESERVE]
            .iter()
            .any(|it| schema.get(it).is_some())
    };
    let is_metadata = || schema.key().and_then(Node::as_str) == Some("metadata") && schema.get("title").is_none();
    schema.entries().find_map(|keyword| {
        let (value, number) = (keyword.value, keyword.value.as_f64().unwrap_or_default());
        let has_fraction = number.fract() != 0.0;
        let is_object = || value.as_str() == Some("object") || value.items().any(|it| it.as_str() == Some("object"));
        let message = match keyword.name {
            "additionalProperties" if value.as_bool() == Some(true) => {
                "`additionalProperties: true` keeps unknown fields, but the server empties the objects in them"
            }
            "multipleOf" if has_fraction && number > 1.0 && schema.get("not").is_none() => {
                "for a whole number, the server drops the fraction of `multipleOf`"
            }
            "maximum"
                if has_fraction
                    && number > 0.0
                    && is_set("exclusiveMaximum")
                    && !ends_at("minimum", "exclusiveMinimum", number) =>
            {
                DROPS_FRACTION
            }
            "minimum"
                if has_fraction
                    && number < 0.0
                    && is_set("exclusiveMinimum")
                    && !ends_at("maximum", "exclusiveMaximum", number) =>
            {
                DROPS_FRACTION
            }
            "enum" if is_generated && is_set("nullable") && value.items().any(Node::is_null) => {
                "the server refuses null under `enum`, even when it is listed"
            }
            "type" if is_generated && is_object() && !has_fields && !describes_fields() && !is_metadata() => {
                "this object declares no fields, so the server drops all that it holds"
            }
            "format" if is_generated && matches!(value.as_str(), Some("uri" | "hostname" | "duration")) => {
                "the server reads this format more narrowly than JSON Schema does"
            }
            _ => return None,
        };
        Some((keyword, message))
    })
}

const DROPS_FRACTION: &str = "for a whole number, the server drops the fraction of this bound";

/// Safe fixes would leave this schema with another meaning, or would hide that it came from a generator.
pub fn needs_more_than_safe_fixes(schema: Node) -> bool {
    let is_harmless = |name| matches!(name, "$ref" | "$defs" | "definitions" | "const" | "propertyNames");
    let is_misread = |keyword: Entry| {
        let is_bound = keyword.name == "multipleOf" || keyword.name.ends_with("imum");
        is_bound && keyword.value.as_f64().is_some_and(|number| number.fract() != 0.0 || number >= OVERFLOW)
    };
    difference(schema, true).is_some()
        || schema.entries().any(is_misread)
        || has_boolean_schema(schema)
        || schema.entries().any(|keyword| is_foreign(keyword.name) && !is_harmless(keyword.name))
}

/// Whether `true` or `false` stands for a field, a branch or items.
pub fn has_boolean_schema(schema: Node) -> bool {
    let fields = schema.get("properties").into_iter().flat_map(Node::entries).map(|field| field.value);
    let branches = JUNCTORS.iter().filter_map(|junctor| schema.get(junctor)).flat_map(Node::items);
    fields.chain(branches).chain(schema.get("items")).chain(schema.get("not")).any(|inner| inner.kind() == Kind::Bool)
}

/// Whether the schema, or one in it, passes `test`. Aliases are not followed, since they can multiply.
pub fn any_schema(schema: Node, test: &dyn Fn(Node) -> bool) -> bool {
    if schema.is_alias() {
        return false;
    }
    test(schema)
        || schema.entries().any(|keyword| match holds(keyword.name) {
            Some(Holds::Named | Holds::Direct) if !keyword.value.is_alias() => {
                subschemas(keyword).any(|(_, inner)| any_schema(inner, test))
            }
            _ => is_store(keyword) && keyword.value.entries().any(|entry| any_schema(entry.value, test)),
        })
}
