//! The keywords that a CRD's schema may have at one spot.

use crdcheck_core::{Feature, Features};
use crdcheck_model::{Additional, ListType, PROPERTY_NAMES, Type};

use crate::focus::Written;

/// Each with whether the schema needs it, most used first.
pub fn legal(written: Written, features: Features) -> Vec<(&'static str, bool)> {
    let Written { schema, in_junctor, is_root, is_metadata, .. } = written;
    if is_metadata {
        return vec![("type", true), ("properties", false)];
    }
    let declared = written.structural.unwrap_or(schema);
    let is_untyped = matches!(declared.ty, Type::Unset | Type::Invalid);
    let may_be = |ty: Type| match ty {
        _ if is_root => ty == Type::Object,
        _ if declared.int_or_string => matches!(ty, Type::String | Type::Integer),
        _ => is_untyped || declared.ty == ty,
    };
    let (object, list, string) = (may_be(Type::Object), may_be(Type::Array), may_be(Type::String));
    let number = may_be(Type::Integer) || may_be(Type::Number);
    let structural = !in_junctor;
    let is_map = matches!(schema.additional, Additional::Schema(_));
    let may_be_map = object && structural && !is_root && schema.properties.is_empty() && !schema.embedded_resource;

    let keywords = [
        ("type", structural && !schema.int_or_string),
        ("description", structural),
        ("properties", object && !is_map),
        ("items", list),
        ("required", object),
        ("additionalProperties", may_be_map),
        ("default", structural && !is_root),
        ("enum", !is_root),
        ("format", string || number),
        ("pattern", string),
        ("minLength", string),
        ("maxLength", string),
        ("minimum", number),
        ("maximum", number),
        ("exclusiveMinimum", number),
        ("exclusiveMaximum", number),
        ("multipleOf", number),
        ("minItems", list),
        ("maxItems", list),
        ("minProperties", object),
        ("maxProperties", object),
        ("nullable", structural && !is_root),
        ("x-kubernetes-validations", structural),
        ("x-kubernetes-list-type", structural && list),
        (
            "x-kubernetes-list-map-keys",
            structural && list && matches!(schema.list_type, ListType::Unset | ListType::Map),
        ),
        ("x-kubernetes-map-type", structural && object),
        ("x-kubernetes-preserve-unknown-fields", structural && (object || list)),
        ("x-kubernetes-int-or-string", structural && is_untyped && !is_root),
        ("x-kubernetes-embedded-resource", structural && object && !is_root && !is_map),
        (PROPERTY_NAMES, structural && is_map && features.has(Feature::PropertyNames)),
        ("allOf", true),
        ("anyOf", true),
        ("oneOf", true),
        ("not", true),
        ("title", structural),
        ("example", true),
        ("externalDocs", true),
    ];
    let is_needed = |keyword: &str| match keyword {
        "type" => is_root || !schema.preserve_unknown,
        "items" => schema.ty == Type::Array,
        "x-kubernetes-list-map-keys" => schema.list_type == ListType::Map,
        _ => false,
    };
    keywords.into_iter().filter(|(_, is_legal)| *is_legal).map(|(keyword, _)| (keyword, is_needed(keyword))).collect()
}
