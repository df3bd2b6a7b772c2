//! Null, which JSON Schema has as a type and a CRD as `nullable`.

use crdcheck_diagnostics::{Code, Example, Severity};
use crdcheck_yaml::{Entry, Fragment, Kind, Node};

use crate::draft::{Draft, kind};
use crate::merge::unwrap;
use crate::subschema::{RootCause, Subschema};

pub static NULL_BRANCH: Code = Code {
    name: "null-branch",
    severity: Severity::Error,
    summary: "An optional value is written as an `anyOf` or `oneOf` with a branch for null.",
    explanation: "A CRD has no null type; it says `nullable: true` beside the real one. The server tries no branch on \
        null, and refuses it under a plain `enum`, so the fix puts an `enum` inside `allOf`.",
    example: Example::Schema {
        bad: "anyOf:\n  - {type: string, maxLength: 63}\n  - {type: \"null\"}",
        good: "type: string\nnullable: true\nmaxLength: 63",
    },
};

/// An unquoted `null` in a list of types is YAML's null, and means the same.
pub fn is_null_type(name: Node) -> bool {
    name.is_null() || name.as_str() == Some("null")
}

/// Whether null is all that a branch accepts.
pub fn is_null_branch(branch: Node) -> bool {
    let says_null = |entry: Entry| match entry.name {
        "type" => is_null_type(entry.value) && !entry.value.span().is_empty(),
        "const" => entry.value.is_null(),
        "enum" => entry.value.len() == 1 && entry.value.item(0).is_some_and(Node::is_null),
        _ => false,
    };
    branch.entries().any(says_null)
        && branch.entries().all(|entry| says_null(entry) || matches!(entry.name, "nullable" | "title" | "description"))
}

/// Whether null passes, as JSON Schema has it, with `nullable: true` standing in for a null type or branch.
pub fn accepts_null(schema: Node) -> bool {
    let is_set = |name| schema.get(name).and_then(Node::as_bool) == Some(true);
    schema.entries().all(|entry| {
        let passing = || entry.value.items().filter(|branch| accepts_null(*branch)).count();
        match entry.name {
            "enum" => entry.value.items().any(Node::is_null),
            "const" => entry.value.is_null(),
            _ if is_set("nullable") => true,
            "type" => is_null_type(entry.value) || entry.value.items().any(is_null_type),
            "x-kubernetes-int-or-string" => !is_set(entry.name),
            "allOf" => passing() == entry.value.len(),
            "anyOf" => passing() > 0,
            "oneOf" => passing() == 1,
            "not" => !accepts_null(entry.value),
            _ => true,
        }
    })
}

/// Makes the server accept null under the rewritten schema, or not.
pub fn settle_null(draft: &mut Draft, subschema: Subschema, accepts: bool) {
    if accepts {
        allow_null(draft);
    } else if subschema.node.get("nullable").is_none() {
        draft.remove("nullable");
    }
}

pub fn allow_null(draft: &mut Draft) {
    let after = if draft.has("type") { "type" } else { "x-kubernetes-int-or-string" };
    draft.set_after(after, "nullable", Fragment::Bool(true));
    for keyword in ["const", "enum"] {
        let Some(value) = draft.get(keyword) else { continue };
        let mut values = if keyword == "const" { vec![value.clone()] } else { draft.list(keyword) };
        values.retain(|value| kind(value) != Kind::Null);
        let only_null = || Draft::single("not", Draft::default().into());
        let branch = if values.is_empty() { only_null() } else { Draft::single("enum", Fragment::List(values)) };
        draft.append(keyword, "allOf", branch.into());
        draft.remove(keyword);
    }
}

pub fn explain<'a>(subschema: Subschema<'a>, junctor: Entry<'a>) -> Option<RootCause> {
    let (nulls, others): (Vec<Node>, Vec<Node>) = junctor.value.items().partition(|branch| is_null_branch(*branch));
    let name = junctor.name;
    let message = format!("{} allows null with a branch of `{name}`, which a CRD does not allow", subschema.label());
    let cause = subschema.cause(&NULL_BRANCH, junctor, message).giving_type();
    let (mut draft, mut is_exact) = (subschema.draft(), true);
    // `oneOf` refuses a null that two branches take, which is hardly meant, and would not last once one is left.
    let is_null_ambiguous = name == "oneOf" && others.iter().copied().any(accepts_null);
    match others[..] {
        [] => return None,
        [only] => match unwrap(&mut draft, name, &[only]) {
            Ok(is_merged_exactly) => is_exact = is_merged_exactly,
            Err(conflict) => return Some(cause.blocked_by(&conflict)),
        },
        // What is left is another root cause, for the next round.
        _ => draft.set(name, Fragment::List(others.into_iter().map(Fragment::Copy).collect())),
    }
    for prose in nulls.into_iter().filter_map(|branch| Draft::of_node(branch).take_prose()) {
        draft.describe(&format!("null: {prose}"));
    }
    settle_null(&mut draft, subschema, accepts_null(subschema.node));
    Some(cause.help("use `nullable: true` beside the real type").fix(
        subschema,
        "Replace with `nullable: true`",
        is_exact && !is_null_ambiguous,
        draft,
    ))
}
