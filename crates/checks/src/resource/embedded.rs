//! A whole object inside another, marked with `x-kubernetes-embedded-resource`.

use bumpalo::Bump;
use crdcheck_diagnostics::{Code, Example, Finding, Reason, Severity, wording};
use crdcheck_formats::{NameRule, lowered};
use crdcheck_model::{Data, Field, Path, Schema, Step, Value, coerce_metadata};

use super::codes::MISSING_FIELD;
use crate::metadata;

pub static INVALID_EMBEDDED: Code = Code {
    name: "invalid-embedded-resource",
    severity: Severity::Error,
    summary: "An embedded resource has a malformed `apiVersion` or `kind`.",
    explanation: "It needs both, and its `metadata` follows the usual rules, except that the name is optional. The \
        server does not look the kind up, so the rest is judged by the enclosing schema alone.",
    example: Example::Resource {
        schema: "type: object\nx-kubernetes-embedded-resource: true\nx-kubernetes-preserve-unknown-fields: true",
        bad: "apiVersion: v1\nkind: Config Map",
        good: "apiVersion: v1\nkind: ConfigMap",
    },
};

/// Checks every embedded resource at or below a value.
pub fn check_below(schema: Schema, value: Value, path: &Path, findings: &mut Vec<Finding>) {
    if schema.embedded_resource {
        check(value, path, findings);
    }
    if schema.has_embedded_within {
        value.for_each_nested(schema, path, |schema, value, path| check_below(schema, value, path, findings));
    }
}

pub fn check(resource: Value, path: &Path, findings: &mut Vec<Finding>) {
    if !matches!(resource.data, Data::Object(_)) {
        return;
    }
    for name in ["apiVersion", "kind"] {
        let Some(value) = resource.get(name) else {
            findings.push(path.child(Step::Field(name), None).required(&MISSING_FIELD));
            continue;
        };
        let problem = match (name, value.as_str()) {
            (_, None) => Some("must be a string"),
            (_, Some("")) => Some("must not be empty"),
            ("apiVersion", Some(text)) => {
                (text.matches('/').count() > 1).then_some("must be `group/version` or `version`")
            }
            (_, Some(text)) => NameRule::Dns1035Label.problem(&lowered(text)),
        };
        findings.extend(problem.map(|problem| {
            let message = format!("`{name}` {}; found {}", wording::any_case(problem), value.describe(path.tree));
            path.child(Step::Field(name), value.node).error(&INVALID_EMBEDDED, Reason::Invalid, message)
        }));
    }
    if let Some(meta) = resource.get("metadata") {
        metadata::check_embedded(meta, &path.child(Step::Field("metadata"), meta.node), findings);
    }
}

/// The value with the metadata of each embedded resource as the server's type leaves it.
pub fn coerced<'a>(schema: Schema, value: Value<'a>, arena: &'a Bump) -> Value<'a> {
    let data = match (value.data, schema.items()) {
        _ if !schema.embedded_resource && !schema.has_embedded_within => return value,
        (Data::List(items), Some(child)) => {
            Data::List(arena.alloc_slice_fill_iter(items.iter().map(|&item| coerced(child, item, arena))))
        }
        (Data::Object(fields), _) => Data::Object(arena.alloc_slice_fill_iter(fields.iter().map(|&field| {
            let value = match (field.name, field.value.data) {
                ("metadata", Data::Object(_)) if schema.embedded_resource => coerce_metadata(field.value, arena),
                _ => schema.field(field.name).map_or(field.value, |child| coerced(child, field.value, arena)),
            };
            Field { value, ..field }
        }))),
        _ => return value,
    };
    Value { data, ..value }
}
