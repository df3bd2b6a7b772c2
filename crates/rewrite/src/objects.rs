//! `additionalProperties: false`.

use crdcheck_diagnostics::{Code, Example, Severity};
use crdcheck_yaml::Entry;

use crate::subschema::{RootCause, Subschema};

pub static CLOSED_OBJECT: Code = Code {
    name: "additional-properties-false",
    severity: Severity::Error,
    summary: "`additionalProperties: false` stands beside `properties`.",
    explanation: "Every object of a CRD is closed already: the server prunes undeclared fields, and refuses them when \
        kubectl asks it to. The keyword can go.",
    example: Example::Schema {
        bad: "type: object\nadditionalProperties: false\nproperties:\n  name: {type: string}",
        good: "type: object\nproperties:\n  name: {type: string}",
    },
};

pub fn explain<'a>(subschema: Subschema<'a>, keyword: Entry<'a>) -> Option<RootCause> {
    if keyword.value.as_bool() != Some(false) || subschema.node.get("properties").is_none_or(|fields| fields.is_empty())
    {
        return None;
    }
    let message = format!(
        "{} has `additionalProperties: false` beside `properties`, which a CRD does not allow",
        subschema.label()
    );
    let is_pruned =
        subschema.is_structural && !subschema.is_preserved && !subschema.flag("x-kubernetes-preserve-unknown-fields");
    let help =
        if is_pruned { "the server prunes undeclared fields anyway" } else { "without it, other fields pass here" };
    let mut draft = subschema.draft();
    draft.remove(keyword.name);
    Some(subschema.cause(&CLOSED_OBJECT, keyword, message).help(help).fix(
        subschema,
        "Remove `additionalProperties`",
        is_pruned,
        draft,
    ))
}
