//! More than one type for a value: as a list under `type`, or as branches.

use crdcheck_diagnostics::{Code, Example, Severity, wording};
use crdcheck_model::Type;
use crdcheck_order::Order;
use crdcheck_yaml::{Entry, Fragment, Kind, Node};

use crate::draft::{Draft, string};
use crate::keywords::{INT_OR_STRING, PRESERVE};
use crate::merge::merge;
use crate::null::{accepts_null, is_null_branch, is_null_type, settle_null};
use crate::subschema::{RootCause, Subschema};

pub static TYPE_LIST: Code = Code {
    name: "type-list",
    severity: Severity::Error,
    summary: "`type` is a list, such as `[string, \"null\"]`.",
    explanation: "In a CRD `type` is one name, and null is allowed with `nullable: true`. The server refuses null under a \
        plain `enum`, so if the `enum` lists null the fix puts its other values inside `allOf`, which null skips.",
    example: Example::Schema { bad: "type: [string, \"null\"]", good: "type: string\nnullable: true" },
};

pub static INT_OR_STRING_UNION: Code = Code {
    name: "int-or-string-union",
    severity: Severity::Error,
    summary: "A value may be a string or an integer, and is not marked as a CRD wants.",
    explanation: "This is the one union of types that a CRD has: `x-kubernetes-int-or-string: true`, without `type`. \
        Constraints for strings and for integers can stand side by side, since each ignores the other type.",
    example: Example::Schema {
        bad: "oneOf:\n  - {type: string, pattern: \"%$\"}\n  - {type: integer}",
        good: "x-kubernetes-int-or-string: true\npattern: \"%$\"",
    },
};

pub static MIXED_TYPES: Code = Code {
    name: "mixed-types",
    severity: Severity::Error,
    summary: "A value may have several types.",
    explanation: "A CRD gives each value one type, integer-or-string aside. Use a field for each type, or leave the type \
        out with `x-kubernetes-preserve-unknown-fields: true`. The unsafe fix does that, and tests the type in branches: a \
        keyword judges only its own type, so `not` around bounds that no string can meet lets only strings pass.",
    example: Example::Schema {
        bad: "type: [string, boolean]",
        good: "x-kubernetes-preserve-unknown-fields: true\nanyOf:\n  - enum: [true, false]\n  - not: {minLength: 1, maxLength: 0}",
    },
};

/// Sorted, and without `integer` if `number` covers it.
fn distinct<'a>(types: impl Iterator<Item = Node<'a>>) -> Option<Vec<&'a str>> {
    let mut names: Vec<&str> =
        types.map(|ty| ty.as_str().filter(|name| Type::NAMES.contains(name))).collect::<Option<_>>()?;
    names.order();
    names.dedup();
    if names.contains(&"number") {
        names.retain(|name| *name != "integer");
    }
    Some(names)
}

pub fn type_list<'a>(subschema: Subschema<'a>, keyword: Entry<'a>) -> Option<RootCause> {
    let written = || keyword.value.items().filter(|ty| !is_null_type(*ty));
    if keyword.value.kind() != Kind::List {
        return None;
    }
    let names = distinct(written())?;
    let mut draft = subschema.draft();
    let (cause, title, is_exact) = match names[..] {
        [] => return None,
        [name] => {
            draft.set("type", Fragment::Copy(written().find(|ty| ty.as_str() == Some(name))?));
            let has_null = keyword.value.items().any(is_null_type);
            let wanted = format!("`type: {name}`{}", if has_null { " with `nullable: true`" } else { "" });
            let message = format!("{} has a list of types, which a CRD does not allow", subschema.label());
            (subschema.cause(&TYPE_LIST, keyword, message).help(format!("use {wanted}")), format!("Use {wanted}"), true)
        }
        [number @ ("integer" | "number"), "string"] => {
            draft.swap("type", INT_OR_STRING, Fragment::Bool(true));
            let is_exact = number == "integer" && suits_both(&draft);
            (union_cause(subschema, keyword), format!("Use `{INT_OR_STRING}`"), is_exact)
        }
        _ => return Some(mixed(subschema, keyword, &names)),
    };
    // Under a plain `enum` the server then refuses null, as the original does, and does not just prune it.
    let is_refused_by_enum = subschema.node.get("const").is_some_and(|value| !value.is_null())
        || subschema.node.get("enum").is_some_and(|values| !values.items().any(Node::is_null));
    if is_refused_by_enum && keyword.value.items().any(is_null_type) {
        draft.set_after("type", "nullable", Fragment::Bool(true));
    } else {
        settle_null(&mut draft, subschema, accepts_null(subschema.node));
    }
    Some(cause.giving_type().fix(subschema, title, is_exact, draft))
}

/// A string format loosens the server's type check, and its `enum` takes 65 for "A".
fn suits_both(draft: &Draft) -> bool {
    draft.text("format").is_none_or(|format| matches!(format, "int32" | "int64" | "int-or-string"))
        && !draft.has("enum")
}

fn union_cause(subschema: Subschema, keyword: Entry) -> RootCause {
    let message = format!("{} may be a string or a number, which a CRD writes as `{INT_OR_STRING}`", subschema.label());
    subschema.cause(&INT_OR_STRING_UNION, keyword, message).help(format!("use `{INT_OR_STRING}: true` and no `type`"))
}

pub fn int_or_string<'a>(subschema: Subschema<'a>, junctor: Entry<'a>) -> Option<RootCause> {
    let (nulls, branches): (Vec<Node>, Vec<Node>) = junctor.value.items().partition(|branch| is_null_branch(*branch));
    let types: Vec<Node> = branches.iter().map(|branch| branch.get("type")).collect::<Option<_>>()?;
    let [number @ ("integer" | "number"), "string"] = distinct(types.into_iter())?[..] else { return None };
    let cause = union_cause(subschema, junctor).giving_type();
    let mut draft = subschema.draft();
    let mut is_exact = number == "integer" && branches.len() == 2 && draft.remove("type").is_none();
    draft.set_before(junctor.name, INT_OR_STRING, Fragment::Bool(true));
    let is_bare = |index, ty| {
        branches.get(index).is_some_and(|it: &Node| it.len() == 1 && it.get("type").and_then(Node::as_str) == Some(ty))
    };
    // The server allows this one spelling beside the flag, and clients read it.
    if !(junctor.name == "anyOf" && junctor.value.len() == 2 && is_bare(0, "integer") && is_bare(1, "string")) {
        for branch in branches.into_iter().chain(nulls) {
            let (constraints, is_kept) = own_constraints(branch, &mut draft);
            is_exact &= merge(&mut draft, constraints, junctor.name, None).unwrap_or(false) && is_kept;
        }
        draft.remove(junctor.name);
    }
    is_exact &= suits_both(&draft);
    settle_null(&mut draft, subschema, accepts_null(subschema.node));
    Some(cause.fix(subschema, format!("Use `{INT_OR_STRING}`"), is_exact, draft))
}

/// The server's own spelling, but for an `example` or `externalDocs`. The plain finding on that says it best.
pub fn has_only_examples_too_many(junctor: Entry) -> bool {
    let types = junctor.value.items().map(|branch| branch.get("type").and_then(Node::as_str));
    let others = junctor.value.items().flat_map(Node::entries).filter(|keyword| keyword.name != "type");
    let mut others = others.peekable();
    junctor.name == "anyOf"
        && types.eq([Some("integer"), Some("string")])
        && others.peek().is_some()
        && others.all(|keyword| matches!(keyword.name, "example" | "externalDocs"))
}

/// The keywords of a branch that ignore the other type, and whether they are all that it has. Its prose goes to `outer`.
fn own_constraints<'a>(branch: Node<'a>, outer: &mut Draft<'a>) -> (Draft<'a>, bool) {
    let mut own = Draft::of_node(branch);
    outer.describe(&own.take_prose().unwrap_or_default());
    if is_null_branch(branch) {
        return (Draft::default(), true);
    }
    let is_string = own.text("type") == Some("string");
    own.remove("type");
    if let Some(pattern) = words_pattern(branch)
        && is_string
        && !own.has("pattern")
    {
        own.remove("const");
        own.swap("enum", "pattern", string(&pattern));
    }
    let count = own.entries.len();
    own.entries.retain(|(keyword, _)| match &**keyword {
        "pattern" | "minLength" | "maxLength" => is_string,
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf" => !is_string,
        keyword => keyword == "format",
    });
    let is_kept = own.entries.len() == count;
    (own, is_kept)
}

/// An `enum` would also judge integers, so a string branch's few words become a pattern.
fn words_pattern(branch: Node) -> Option<String> {
    let values = branch.get("enum").into_iter().flat_map(Node::items).chain(branch.get("const"));
    let is_word = |text: &&str| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'));
    let words: Vec<&str> = values.map(|value| value.as_str().filter(is_word)).collect::<Option<_>>()?;
    (!words.is_empty()).then(|| format!("^({})$", words.join("|")))
}

pub fn mixed_branches<'a>(subschema: Subschema<'a>, junctor: Entry<'a>) -> Option<RootCause> {
    let names = distinct(junctor.value.items().filter_map(|branch| branch.get("type")))?;
    (names.len() > 1).then(|| mixed(subschema, junctor, &names))
}

fn mixed<'a>(subschema: Subschema<'a>, keyword: Entry<'a>, names: &[&str]) -> RootCause {
    let types = wording::either(names.iter().map(|name| Type::named(name).with_article().to_owned()));
    let message = format!("{} may be {types}, but a CRD gives each value one type", subschema.label());
    let cause = subschema.cause(&MIXED_TYPES, keyword, message).giving_type();
    cause.help(format!("use a field for each type, or `{PRESERVE}: true`"))
}
