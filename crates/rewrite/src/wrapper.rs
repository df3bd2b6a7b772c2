//! A schema wrapped in `allOf`, as generators do to add a description to a `$ref` or to extend a base.

use crdcheck_diagnostics::{Code, Example, Severity};
use crdcheck_yaml::Entry;

use crate::merge::unwrap;
use crate::null::{accepts_null, settle_null};
use crate::subschema::{RootCause, Subschema};

pub static ALL_OF_WRAPPER: Code = Code {
    name: "all-of-wrapper",
    severity: Severity::Error,
    summary: "A field's type is declared inside `allOf`, or in the only branch of a union.",
    explanation: "Generators wrap a schema like this to give it a description or a default, or to extend a base. The server \
        looks for types and fields only outside the branches, so the fix merges them into the schema around them.",
    example: Example::Schema {
        bad: "description: How many to run.\nallOf:\n  - {type: integer, minimum: 0}",
        good: "description: How many to run.\ntype: integer\nminimum: 0",
    },
};

pub fn explain<'a>(subschema: Subschema<'a>, junctor: Entry<'a>) -> RootCause {
    let (name, branches) = (junctor.name, junctor.value.items().collect::<Vec<_>>());
    let message = format!("{} is declared inside `{name}`, where a CRD allows only constraints", subschema.label());
    let cause = subschema.cause(&ALL_OF_WRAPPER, junctor, message).giving_type();
    let mut draft = subschema.draft();
    match unwrap(&mut draft, name, &branches) {
        Err(conflict) => cause.blocked_by(&conflict),
        Ok(is_exact) => {
            // A schema without any type accepts null only for want of one.
            let is_typed = draft.has("type") || draft.has("x-kubernetes-int-or-string") || draft.has("nullable");
            settle_null(&mut draft, subschema, is_typed && accepts_null(subschema.node));
            cause.help(format!("move the content of `{name}` up a level")).fix(
                subschema,
                format!("Unwrap `{name}`"),
                is_exact,
                draft,
            )
        }
    }
}
