//! An API reference: a section for each version, with a table for each object in it.

use crdcheck_diagnostics::wording::is_printable;
use crdcheck_yaml::Node;

use super::keywords::{
    IDENTITY, INT_OR_STRING, PRESERVE, default, fields, is_set, list, members, must_be_written, required, subschema,
    takes_null, text, to_json,
};
use super::kinds::KindVersion;

const LIMITS: [(&str, &str); 13] = [
    ("format", "Format"),
    ("pattern", "Pattern"),
    ("minLength", "Least length"),
    ("maxLength", "Greatest length"),
    ("minimum", "Minimum"),
    ("maximum", "Maximum"),
    ("multipleOf", "Multiple of"),
    ("minItems", "Fewest items"),
    ("maxItems", "Most items"),
    ("minProperties", "Fewest fields"),
    ("maxProperties", "Most fields"),
    ("x-kubernetes-list-map-keys", "Keyed by"),
    ("example", "Example"),
];

pub fn markdown(kinds: &[KindVersion]) -> String {
    let mut page = "# API reference\n".to_owned();
    for kind in kinds {
        let scope = if kind.is_namespaced { "lives in a namespace" } else { "belongs to the whole cluster" };
        page +=
            &format!("\n## {} ({})\n\nA {} {scope}.\n", prose(kind.kind), prose(&kind.api_version()), code(kind.kind));
        let about = remarks(kind.schema);
        if !about.is_empty() {
            page += &format!("\n{}\n", about.join("<br>"));
        }
        tables(&mut page, kind.schema, "");
    }
    page
}

fn tables(page: &mut String, schema: Node, path: &str) {
    let mut own = fields(schema);
    own.retain(|(name, _)| !(path.is_empty() && IDENTITY.contains(name)));
    if !own.is_empty() {
        if !path.is_empty() {
            *page += &format!("\n### {}\n", code(path));
        }
        *page += "\n| Field | Type | Required | Description |\n| --- | --- | --- | --- |\n";
    }
    for &(name, field) in &own {
        let needed = if must_be_written(schema, name) { "yes" } else { "no" };
        *page += &format!("| {} | {} | {needed} | {} |\n", code(name), type_name(field), remarks(field).join("<br>"));
    }
    for (name, field) in own {
        tables(page, field, &if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") });
    }
    if let Some(member) = member_schema(schema) {
        tables(page, member, &format!("{path}[*]"));
    }
}

fn member_schema(schema: Node<'_>) -> Option<Node<'_>> {
    subschema(schema, "items").or(subschema(schema, "additionalProperties"))
}

fn type_name(schema: Node) -> String {
    let name = match (text(schema, "type"), member_schema(schema)) {
        _ if is_set(schema, INT_OR_STRING) => "integer or string".to_owned(),
        ("", _) => return "any".to_owned(),
        ("array", Some(items)) => format!("list of {}", type_name(items)),
        ("object", Some(values)) => format!("map of {}", type_name(values)),
        (name, _) => prose(name),
    };
    if takes_null(schema) { name + " or null" } else { name }
}

fn remarks(schema: Node) -> Vec<String> {
    let description = text(schema, "description").trim();
    let mut remarks = Vec::from_iter((!description.is_empty()).then(|| prose(description)));
    remarks.extend(
        members(schema).map(|all| format!("One of: {}", all.into_iter().map(value).collect::<Vec<_>>().join(", "))),
    );
    remarks.extend(default(schema).map(|default| format!("Default: {}", value(default))));
    for (keyword, label) in LIMITS {
        let is_exclusive = is_set(schema, &format!("exclusive{label}"));
        let show = |limit: Node| limit.as_str().map_or_else(|| value(limit), code);
        remarks.extend(
            schema
                .get(keyword)
                .map(|limit| format!("{label}: {}{}", show(limit), if is_exclusive { ", exclusive" } else { "" })),
        );
    }
    if text(schema, "x-kubernetes-list-type") == "set" {
        remarks.push("No item may repeat.".to_owned());
    }
    if is_set(schema, PRESERVE) && text(schema, "type") == "object" {
        remarks.push("Other fields are kept too.".to_owned());
    }
    for (junctor, label) in [("oneOf", "Exactly one of"), ("anyOf", "At least one of")] {
        let each: Vec<_> = list(schema, junctor).into_iter().map(variant).collect();
        if !each.is_empty() && each.iter().all(|variant| !variant.is_empty()) {
            remarks.push(format!("{label}: {}", each.join("; ")));
        }
    }
    for rule in list(schema, "x-kubernetes-validations") {
        let message = text(rule, "message");
        remarks.push(format!("Rule: {}", if message.is_empty() { code(text(rule, "rule")) } else { prose(message) }));
    }
    let of_members = member_schema(schema).map(self::remarks).unwrap_or_default();
    remarks.extend(of_members.into_iter().map(|remark| format!("Each: {remark}")));
    remarks
}

/// The fields that a branch needs, with the values that it allows them.
fn variant(branch: Node) -> String {
    let describe = |name| match super::keywords::field(branch, name).and_then(members) {
        Some(all) => format!("{} is {}", code(name), all.into_iter().map(value).collect::<Vec<_>>().join(" or ")),
        None => format!("{} is set", code(name)),
    };
    required(branch).into_iter().map(describe).collect::<Vec<_>>().join(" and ")
}

fn value(node: Node) -> String {
    code(&to_json(node).to_string())
}

/// A code span that stays within its cell.
fn code(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    let (fence, padding) = ("`".repeat(longest_run + 1), if longest_run > 0 || text.is_empty() { " " } else { "" });
    format!("{fence}{padding}{}{padding}{fence}", text.replace(|c| !is_printable(c), " ").replace('|', "\\|"))
}

/// Text that stays text, on one line.
fn prose(text: &str) -> String {
    let mut out = String::new();
    for c in text.replace("\r\n", "\n").replace("\n\n", "\u{2029}").replace("\n- ", "\u{2029}- ").chars() {
        match c {
            '\u{2029}' => out += "<br>",
            '<' => out += "&lt;",
            '&' => out += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' => out.extend(['\\', c]),
            _ if !is_printable(c) => out.push(' '),
            _ => out.push(c),
        }
    }
    out
}
