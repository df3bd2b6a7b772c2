//! `exclusiveMinimum` and `exclusiveMaximum` as numbers.

use crdcheck_diagnostics::{Code, Example, Severity, wording};
use crdcheck_yaml::{Entry, Fragment, Node};

use crate::subschema::{RootCause, Subschema};

pub static NUMERIC_EXCLUSIVE_BOUND: Code = Code {
    name: "numeric-exclusive-bound",
    severity: Severity::Error,
    summary: "`exclusiveMinimum` or `exclusiveMaximum` is a number.",
    explanation: "A CRD follows JSON Schema draft 4, where they are booleans that qualify `minimum` and `maximum`. The server \
        drops a bound's fraction before it checks a whole number, so the fix is unsafe where that moves the bound inwards.",
    example: Example::Schema {
        bad: "type: number\nexclusiveMinimum: 0",
        good: "type: number\nminimum: 0\nexclusiveMinimum: true",
    },
};

pub fn explain<'a>(subschema: Subschema<'a>, keyword: Entry<'a>) -> Option<RootCause> {
    let value = keyword.value.as_f64()?;
    let (bound, inwards) = if keyword.name == "exclusiveMinimum" { ("minimum", 1.0) } else { ("maximum", -1.0) };
    let message =
        format!("`{}` is a boolean in a CRD; found the number {}", keyword.name, wording::value(keyword.value));
    let cause = subschema.cause(&NUMERIC_EXCLUSIVE_BOUND, keyword, message);
    let mut draft = subschema.draft();
    if subschema.node.get(bound).and_then(Node::as_f64).is_some_and(|own| (own - value) * inwards > 0.0) {
        draft.remove(keyword.name);
        let title = format!("Remove `{}`", keyword.name);
        return Some(cause.help(format!("`{bound}` is the stricter bound here")).fix(subschema, title, true, draft));
    }
    draft.set_before(keyword.name, bound, Fragment::Copy(keyword.value));
    draft.set(keyword.name, Fragment::Bool(true));
    let is_whole = keyword.value.as_i64().is_some_and(|whole| whole.unsigned_abs() <= 1 << 53);
    let is_exact =
        is_whole || (value.fract() != 0.0 && value * inwards > 0.0 && subschema.text("type") == Some("number"));
    let help = format!("put the number in `{bound}`, with `{}: true`", keyword.name);
    Some(cause.help(help).fix(subschema, format!("Move the number to `{bound}`"), is_exact, draft))
}
