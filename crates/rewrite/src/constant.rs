//! `const`.

use crdcheck_diagnostics::{Code, Example, Severity};
use crdcheck_yaml::{Entry, Fragment};

use crate::draft::{same, string};
use crate::members::{compares_exactly, type_of};
use crate::subschema::{RootCause, Subschema};

pub static CONST_KEYWORD: Code = Code {
    name: "const-keyword",
    severity: Severity::Error,
    summary: "A CRD has no `const`.",
    explanation: "An `enum` with one value says the same. Below `items` or `additionalProperties` the server drops \
        `const` silently and lets any value pass, so there this is a warning.",
    example: Example::Schema { bad: "type: string\nconst: v1", good: "type: string\nenum: [v1]" },
};

pub fn explain<'a>(subschema: Subschema<'a>, keyword: Entry<'a>) -> RootCause {
    let message = format!("{} uses `const`, which a CRD does not have", subschema.label());
    let mut cause = subschema.cause(&CONST_KEYWORD, keyword, message);
    if keyword.value.is_null() {
        return cause.help("no `enum` lets null pass; give the field a type and `nullable: true`");
    }
    let (mut draft, values) = (subschema.draft(), vec![Fragment::Copy(keyword.value)]);
    let is_typed =
        ["type", "x-kubernetes-int-or-string", "x-kubernetes-preserve-unknown-fields"].map(|it| draft.has(it));
    // Only that value passed before, so its type is no guess.
    if let Some(ty) = type_of(&values)
        && subschema.is_structural
        && is_typed == [false; 3]
    {
        draft.set_before("const", "type", string(ty));
        cause = cause.giving_type();
    }
    let declared_type = || subschema.declared?.get("type")?.as_str();
    let is_exact = compares_exactly(draft.text("type").or_else(declared_type), &values)
        && draft.get("enum").is_none_or(|own| same(own, &Fragment::List(values.clone())));
    draft.swap("const", "enum", Fragment::List(values));
    cause.help("use an `enum` with that one value").fix(subschema, "Replace with an enum of one", is_exact, draft)
}
