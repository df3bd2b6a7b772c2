//! A documented enum, written as one branch for each value.

use crdcheck_diagnostics::{Code, Example, Severity, wording};
use crdcheck_yaml::{Entry, Fragment, Kind, Node};
use rustc_hash::FxHashSet;

use crate::draft::{Draft, string};
use crate::members::{compares_exactly, type_of};
use crate::merge::merge;
use crate::null::{accepts_null, is_null_branch, settle_null};
use crate::subschema::{RootCause, Subschema};

pub static ENUM_AS_ONE_OF: Code = Code {
    name: "enum-as-one-of",
    severity: Severity::Error,
    summary: "An enum is written as a `oneOf` or `anyOf` with a branch for each value.",
    explanation: "Generators such as schemars do this so that each value can have a description, but a CRD allows neither \
        `type` nor `description` in a branch. The fix writes one `enum` and moves the descriptions into the field's own. \
        The server refuses null under a plain `enum` even with `nullable: true`, so for a nullable field the `enum` goes \
        inside `allOf`, which null skips.",
    example: Example::Schema {
        bad: "oneOf:\n  - {type: string, enum: [Fast], description: Skips the checks.}\n  - {type: string, enum: [Full], description: Runs them all.}",
        good: "description: |-\n  - Fast: Skips the checks.\n  - Full: Runs them all.\ntype: string\nenum: [Fast, Full]",
    },
};

/// The values of a branch that does nothing but list some.
fn values(branch: Node) -> Option<Vec<Node>> {
    let is_listing = |name| matches!(name, "enum" | "const" | "type" | "title" | "description" | "format");
    let values: Vec<Node> = match (branch.get("const"), branch.get("enum")) {
        (Some(value), None) => vec![value],
        (None, Some(list)) => list.items().collect(),
        // Pydantic writes both.
        (Some(value), Some(list)) => {
            list.items().filter(|it| list.len() == 1 && it.source() == value.source()).collect()
        }
        (None, None) => return None,
    };
    let fits = |value: &Node| match (branch.get("type").map(Node::as_str), value.kind()) {
        (_, Kind::Null | Kind::List | Kind::Map) => false,
        (None, _) | (Some(Some("number")), Kind::Int) => true,
        (Some(ty), _) => ty == type_of(&[Fragment::Copy(*value)]),
    };
    (branch.entries().all(|entry| is_listing(entry.name)) && !values.is_empty() && values.iter().all(fits))
        .then_some(values)
}

fn spelling(value: Node) -> String {
    value.as_str().unwrap_or(value.resolved().source()).to_owned()
}

pub fn explain<'a>(subschema: Subschema<'a>, junctor: Entry<'a>) -> Option<RootCause> {
    let (mut members, mut prose, mut seen, mut formats) = (Vec::new(), Vec::new(), FxHashSet::default(), Vec::new());
    let mut is_exact = true;
    for branch in junctor.value.items() {
        let own = if is_null_branch(branch) { Vec::new() } else { values(branch)? };
        if let Some(text) = Draft::of_node(branch).take_prose() {
            let names: Vec<_> = own.iter().copied().map(spelling).collect();
            prose.push(format!("- {}: {text}", if own.is_empty() { "null".to_owned() } else { names.join(", ") }));
        }
        formats.extend((!own.is_empty()).then(|| branch.get("format")));
        for value in own {
            let is_new =
                seen.insert((value.as_str(), value.as_i64(), value.as_f64().map(f64::to_bits), value.as_bool()));
            members.extend(is_new.then_some(Fragment::Copy(value)));
            // `oneOf` refuses a value that two branches list.
            is_exact &= is_new || junctor.name == "anyOf";
        }
    }
    let (ty, count) = (type_of(&members)?, members.len());
    let format = *formats.first()?;
    if formats.iter().any(|other| other.map(Node::as_str) != format.map(Node::as_str)) {
        return None;
    }
    is_exact &= compares_exactly(Some(ty), &members);
    let mut plain = Draft::single("type", string(ty));
    plain.entries.extend(format.map(|format| ("format".to_owned(), Fragment::Copy(format))));
    plain.set("enum", Fragment::List(members));

    let (label, name) = (subschema.label(), junctor.name);
    let message = format!(
        "{label} lists its {} as `{name}` branches, which a CRD does not allow",
        wording::count(count, "value")
    );
    let cause = subschema.cause(&ENUM_AS_ONE_OF, junctor, message).giving_type();
    let mut draft = subschema.draft();
    draft.describe(&prose.join("\n"));
    match merge(&mut draft, plain, name, None) {
        Ok(is_merged_exactly) => is_exact &= is_merged_exactly,
        Err(conflict) => return Some(cause.blocked_by(&conflict)),
    }
    draft.remove(name);
    let is_nullable = accepts_null(subschema.node);
    settle_null(&mut draft, subschema, is_nullable);
    let place = if is_nullable { ", inside `allOf` so that null still passes" } else { "" };
    Some(cause.help(format!("use one `enum` with `type: {ty}`{place}")).fix(
        subschema,
        "Replace with a plain enum",
        is_exact,
        draft,
    ))
}
