//! The type that a schema without one most likely means.

use crdcheck_diagnostics::Finding;
use crdcheck_yaml::{Fragment, Kind, Node};

use crate::draft::string;
use crate::keywords::{INT_OR_STRING, JUNCTORS, PRESERVE, subschemas};
use crate::members::type_of;
use crate::offer::Offers;
use crate::subschema::Subschema;

/// Adds a fix to the finding that `subschema` has no type. It is a guess: other types passed before.
pub fn offer_type<'a>(subschema: Subschema<'a>, finding: Finding, offers: &Offers<'a>) -> Finding {
    // Where the values are listed or nothing is said of them, there is nothing to guess.
    let is_mixed = |values: Node| {
        values.items().any(Node::is_null) || !matches!(by_values("enum", values), Some(ty) if ty != "number")
    };
    let is_known = subschema.node.get("type").is_some() || subschema.node.get("enum").is_some_and(is_mixed);
    if is_known && !subschema.is_root {
        return offers.rewrite(subschema, finding);
    }
    let mut draft = subschema.draft();
    let place = usize::from(draft.position("description") == Some(0));
    let (keyword, value, help) = match infer(subschema.node) {
        _ if subschema.is_root => ("type", string("object"), "a resource is an object".to_owned()),
        Some((INT_OR_STRING, _)) => {
            (INT_OR_STRING, Fragment::Bool(true), "its values are integers and strings".to_owned())
        }
        Some((ty, clue)) => ("type", string(ty), format!("`{clue}` suggests `type: {ty}`")),
        None => {
            let keyword = PRESERVE;
            (keyword, Fragment::Bool(true), format!("to accept any value, use `{keyword}: true`"))
        }
    };
    let title = format!("Add `{keyword}: {}`", super::draft::text(&value).unwrap_or("true"));
    draft.set_at(place, keyword, value);
    if keyword == PRESERVE {
        draft.set_after(keyword, "nullable", Fragment::Bool(true));
    }
    subschema.offer(finding.help(help), title, false, draft)
}

/// A type, and the keyword that points to it.
fn infer(schema: Node<'_>) -> Option<(&'static str, &str)> {
    let best = |clue: fn(&str, Node) -> Option<&'static str>| {
        schema.entries().find_map(|entry| Some((clue(entry.name, entry.value)?, entry.name)))
    };
    let in_branches = || {
        let junctors = schema.entries().filter(|entry| JUNCTORS.contains(&entry.name));
        junctors.flat_map(subschemas).find_map(|(_, branch)| infer(branch))
    };
    best(by_structure).or_else(|| best(by_values)).or_else(|| best(by_constraint)).or_else(in_branches)
}

fn by_structure(keyword: &str, _: Node) -> Option<&'static str> {
    match keyword {
        "properties" | "additionalProperties" | "x-kubernetes-map-type" => Some("object"),
        "items" | "x-kubernetes-list-type" => Some("array"),
        _ => None,
    }
}

fn by_values(keyword: &str, value: Node) -> Option<&'static str> {
    let values: Vec<Node> = match keyword {
        "enum" => value.items().filter(|member| !member.is_null()).collect(),
        "default" | "example" | "const" => vec![value],
        "format" => {
            return Some(match value.as_str()? {
                "int-or-string" => INT_OR_STRING,
                "float" | "double" => "number",
                format if format.starts_with("int") || format.starts_with("uint") => "integer",
                _ => "string",
            });
        }
        _ => return None,
    };
    let all = |kinds: &[Kind]| !values.is_empty() && values.iter().all(|value| kinds.contains(&value.kind()));
    let others = [(&[Kind::Map][..], "object"), (&[Kind::List], "array"), (&[Kind::Int, Kind::String], INT_OR_STRING)];
    type_of(&values.iter().copied().map(Fragment::Copy).collect::<Vec<_>>())
        .or_else(|| others.into_iter().find(|(kinds, _)| all(kinds)).map(|(_, ty)| ty))
}

fn by_constraint(keyword: &str, _: Node) -> Option<&'static str> {
    match keyword {
        "required" | "minProperties" | "maxProperties" => Some("object"),
        "minItems" | "maxItems" | "uniqueItems" => Some("array"),
        "pattern" | "minLength" | "maxLength" => Some("string"),
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf" => Some("number"),
        _ => None,
    }
}
