//! Unions whose branches declare their own types and fields.

use crdcheck_diagnostics::{Code, Example, Severity};
use crdcheck_yaml::Entry;

use crate::hoist::Hoist;
use crate::keywords::has_within;
use crate::null::{accepts_null, settle_null};
use crate::subschema::{RootCause, Subschema};
use crate::types;

pub static TAGGED_UNION: Code = Code {
    name: "tagged-union",
    severity: Severity::Error,
    summary: "The branches of a `oneOf` or `anyOf` declare fields.",
    explanation: "The server prunes by the schema outside the branches, so every variant's fields must be declared there. \
        The fix moves them out and leaves in each branch what tells it apart: `required`, and the value of a tag. There is \
        none if two variants give one field different types; rename the field in one, or make it \
        `x-kubernetes-preserve-unknown-fields: true`. A `default` would come to apply to every variant, so then the fix is unsafe.",
    example: Example::Schema {
        bad: "oneOf:\n  - type: object\n    required: [path]\n    properties:\n      path: {type: string}\n  - type: object\n    required: [port]\n    properties:\n      port: {type: integer}",
        good: "type: object\nproperties:\n  path: {type: string}\n  port: {type: integer}\noneOf:\n  - required: [path]\n  - required: [port]",
    },
};

pub static TYPED_BRANCHES: Code = Code {
    name: "typed-branches",
    severity: Severity::Error,
    summary: "The branches of a `oneOf` or `anyOf` each repeat the value's type.",
    explanation: "A branch may only constrain. The fix states the type once, outside the branches.",
    example: Example::Schema {
        bad: "anyOf:\n  - {type: string, format: ipv4}\n  - {type: string, format: ipv6}",
        good: "type: string\nanyOf:\n  - {format: ipv4}\n  - {format: ipv6}",
    },
};

pub fn explain<'a>(subschema: Subschema<'a>, junctor: Entry<'a>) -> Option<RootCause> {
    let (label, name) = (subschema.label(), junctor.name);
    let has_fields = has_within(junctor, "properties");
    if !has_fields && !has_within(junctor, "type") {
        return None;
    }
    let (mut draft, mut hoist) = (subschema.draft(), Hoist::new());
    let (code, what) = if has_fields { (&TAGGED_UNION, "fields") } else { (&TYPED_BRANCHES, "type") };
    if let Err(conflict) = hoist.junctor(&mut draft, name, None) {
        if !has_fields && let Some(cause) = types::mixed_branches(subschema, junctor) {
            return Some(cause);
        }
        let message = format!("the `{name}` branches of {label} cannot share a schema: {}", conflict.reason);
        let help = "a CRD declares each value once, with one type; to allow any, use `x-kubernetes-preserve-unknown-fields: true`";
        return Some(subschema.cause(code, junctor, message).giving_type().blocked_by(&conflict).help(help));
    }
    let is_typed = draft.has("type") || draft.has("nullable");
    settle_null(&mut draft, subschema, is_typed && accepts_null(subschema.node));
    let message = format!("{label} declares its {what} inside `{name}` branches, which a CRD does not allow");
    let cause = subschema.cause(code, junctor, message).giving_type();
    let help = format!("declare the {what} once, outside `{name}`, and keep only constraints in the branches");
    Some(cause.help(help).fix(subschema, format!("Move the {what} out of `{name}`"), hoist.is_exact, draft))
}
