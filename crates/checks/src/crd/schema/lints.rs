//! What the server accepts and the author will regret.

use bumpalo::Bump;
use crdcheck_diagnostics::{Code, Example, Finding, Severity, wording};
use crdcheck_model::{Additional, Junctor, Path, Schema, Step, Type, Value, crd_fields, decodes_alike, value_span};
use crdcheck_yaml::{Fragment, Kind, Style, edit};
use rustc_hash::FxHashMap;

use super::nesting::Role;
use crate::decode;
use crate::resource::has_type;

pub static ENUM_TYPE_MISMATCH: Code = Code {
    name: "enum-type-mismatch",
    severity: Severity::Warning,
    summary: "The schema's `type` rules out one of its `enum` values.",
    explanation: "No resource can use that value. Usually YAML has read an unquoted `on`, `no` or `1.10` as a boolean or a number.",
    example: Example::Schema { bad: "type: string\nenum: [auto, on]", good: "type: string\nenum: [auto, \"on\"]" },
};

pub static DUPLICATE_ENUM_VALUE: Code = Code {
    name: "duplicate-enum-value",
    severity: Severity::Warning,
    summary: "`enum` lists a value twice.",
    explanation: "It does no harm, but another value was probably meant, and some code generators fail on it.",
    example: Example::Schema { bad: "type: string\nenum: [TCP, UDP, TCP]", good: "type: string\nenum: [TCP, UDP]" },
};

pub static DUPLICATE_BRANCH: Code = Code {
    name: "duplicate-branch",
    severity: Severity::Warning,
    summary: "Two branches of a `oneOf` are the same.",
    explanation: "A value that fits one fits both, so `oneOf` refuses it.",
    example: Example::Schema {
        bad: "type: string\noneOf:\n  - format: ipv4\n  - format: ipv4",
        good: "type: string\noneOf:\n  - format: ipv4\n  - format: ipv6",
    },
};

pub static REQUIRED_UNDECLARED: Code = Code {
    name: "required-without-property",
    severity: Severity::Warning,
    summary: "`required` names a field that is not among the `properties`.",
    explanation: "The server prunes such a field before it looks for it, so no object can pass.",
    example: Example::Schema {
        bad: "type: object\nrequired: [imgae]\nproperties:\n  image: {type: string}",
        good: "type: object\nrequired: [image]\nproperties:\n  image: {type: string}",
    },
};

pub static IMPOSSIBLE_BOUNDS: Code = Code {
    name: "impossible-bounds",
    severity: Severity::Warning,
    summary: "No value, or no whole number, can meet these bounds.",
    explanation: "The server does not compare a lower bound with an upper one. It also cuts `maximum` and `multipleOf` to a \
        64-bit integer before it checks a whole number, so a `maximum` of 9223372036854775807 or more overflows, and a \
        `multipleOf` below 1 becomes 0; either refuses every whole number.",
    example: Example::Schema {
        bad: "type: integer\nminimum: 10\nmaximum: 1",
        good: "type: integer\nminimum: 1\nmaximum: 10",
    },
};

pub static BOOLEAN_PROPERTY_NAME: Code = Code {
    name: "boolean-property-name",
    severity: Severity::Warning,
    summary: "YAML turns this property's name into `true` or `false`.",
    explanation: "kubectl reads unquoted `y`, `n`, `yes`, `no`, `on` and `off` as booleans, even as keys, and then sends them as text.",
    example: Example::Schema {
        bad: "type: object\nproperties:\n  x: {type: number}\n  y: {type: number}",
        good: "type: object\nproperties:\n  x: {type: number}\n  \"y\": {type: number}",
    },
};

/// Comparing every pair of branches is quadratic.
const MAX_COMPARED_BRANCHES: usize = 64;

pub fn check(schema: Schema, path: &Path, role: Role, findings: &mut Vec<Finding>) {
    if schema.allowed.is_some() {
        check_enum(schema, &path.get("enum"), findings);
    }
    if schema.branches(Junctor::OneOf).len() > 1 {
        check_branches(&path.get("oneOf"), findings);
    }
    let prunes = schema.ty == Type::Object && !schema.preserve_unknown && schema.additional == Additional::Unset;
    if prunes && matches!(role, Role::Root | Role::Part) {
        check_required(schema, path, role == Role::Root || schema.embedded_resource, findings);
    }
    check_bounds(schema, path, role, findings);
}

#[inline]
pub fn check_property_name(name: &str, path: &Path, findings: &mut Vec<Finding>) {
    let key = matches!(name, "true" | "false").then(|| path.node()?.key()).flatten();
    if let Some(key) = key.filter(|key| key.style() == Style::Plain && key.source() != name && !key.is_alias()) {
        let message =
            format!("YAML reads {} as a boolean, so this property is named `{name}`", wording::code(key.source()));
        findings.push(decode::offer_quotes(path.finding(&BOOLEAN_PROPERTY_NAME, message).at(key.span()), key));
    }
}

fn check_enum(schema: Schema, list: &Path, findings: &mut Vec<Finding>) {
    let types = if schema.int_or_string { [Type::Integer, Type::String] } else { [schema.ty; 2] };
    let arena = Bump::new();
    let mut seen = FxHashMap::default();
    for (index, member) in schema.enum_values().enumerate() {
        let (path, value) = (list.child(Step::Index(index), Some(member.id())), Value::read(member, &arena));
        let fits = matches!(types[0], Type::Unset | Type::Invalid)
            || (member.is_null() && schema.nullable)
            || types.iter().any(|&ty| has_type(value.data, ty));
        if !fits {
            let message = format!(
                "no resource can use {}, since it must be {}",
                wording::typed_value(member),
                types[1].with_article()
            );
            let finding = path.finding(&ENUM_TYPE_MISMATCH, message);
            let needs_quotes =
                types[1] == Type::String && matches!(member.kind(), Kind::Bool | Kind::Int | Kind::Float);
            findings.push(if needs_quotes && !member.is_alias() {
                decode::offer_quotes(finding, member)
            } else {
                finding
            });
        } else if let Some(first) = seen.insert(value, member) {
            let finding = path.finding(&DUPLICATE_ENUM_VALUE, format!("`enum` already has {}", wording::value(member)));
            let finding = finding.related(value_span(first), "the other one");
            // `yes` after `true` is a repeat too, but removing it would lose text.
            let is_safe = first.source() == member.source();
            let edits = edit::keeping_comments(member, edit::remove_item(member));
            findings.push(finding.fix("Remove the repeat", is_safe, edits.unwrap_or_default()));
        }
    }
}

fn check_branches(list: &Path, findings: &mut Vec<Finding>) {
    let branches: Vec<Path> = list.items().take(MAX_COMPARED_BRANCHES).collect();
    for (index, branch) in branches.iter().enumerate() {
        let is_twin = |other: &Path| decodes_alike(other.node(), branch.node(), &crd_fields::SCHEMA);
        // Branches that `const` tells apart are the same only because the server drops it, which is reported.
        let has_const = || {
            branch
                .node()
                .is_some_and(|node| node.descendants().any(|key| key.is_key() && key.as_str() == Some("const")))
        };
        if let Some(twin) = branches[..index].iter().position(is_twin)
            && !has_const()
        {
            let message = format!(
                "branches {} and {} of `oneOf` are the same, so a value that fits them is refused",
                twin + 1,
                index + 1
            );
            findings
                .push(branch.finding(&DUPLICATE_BRANCH, message).related(branches[twin].span(), "the same as this"));
        }
    }
}

fn check_required(schema: Schema, path: &Path, is_resource: bool, findings: &mut Vec<Finding>) {
    let is_undeclared = |name: &str| {
        schema.property(name).is_none() && !(is_resource && matches!(name, "apiVersion" | "kind" | "metadata"))
    };
    if !schema.required.iter().any(|name| is_undeclared(name)) {
        return;
    }
    for entry in path.get("required").items().filter(|entry| is_undeclared(entry.str())) {
        let finding = entry.finding(
            &REQUIRED_UNDECLARED,
            format!("{} is required but not declared, so no object can pass", wording::code(entry.str())),
        );
        findings.push(entry.offer_nearest(finding.needs_whole(), schema.properties().map(|(name, _)| name)));
    }
}

fn check_bounds(schema: Schema, path: &Path, role: Role, findings: &mut Vec<Finding>) {
    let sizes = |min: Option<i64>, max: Option<i64>| max.is_some_and(|max| min.unwrap_or(0).max(0) > max);
    let excludes_an_end = schema.exclusive_minimum || schema.exclusive_maximum;
    let pairs = [
        (
            "minimum",
            "maximum",
            schema.minimum.zip(schema.maximum).is_some_and(|(min, max)| min > max || (min == max && excludes_an_end)),
        ),
        ("minLength", "maxLength", sizes(schema.min_length, schema.max_length)),
        ("minItems", "maxItems", sizes(schema.min_items, schema.max_items)),
        ("minProperties", "maxProperties", sizes(schema.min_properties, schema.max_properties)),
    ];
    for (lower, upper, _) in pairs.into_iter().filter(|pair| pair.2) {
        let (min, max) = (path.get(lower), path.get(upper));
        // In a branch, which may not name a type, "at least 1 and at most 0" is the way to test for one.
        let is = |bound: &Path, number| bound.node().and_then(|node| node.as_i64()) == Some(number);
        if role == Role::Branch && is(&min, 1) && is(&max, 0) {
            continue;
        }
        findings.push(match min.present() {
            Some(_) => min
                .finding(&IMPOSSIBLE_BOUNDS, format!("no value lies between this `{lower}` and its `{upper}`"))
                .related(max.span(), "the upper bound"),
            None => max.finding(&IMPOSSIBLE_BOUNDS, format!("no value can meet a negative `{upper}`")),
        });
    }
    if schema.maximum.is_some_and(|max| max >= i64::MAX as f64) {
        let maximum = path.get("maximum");
        let finding = maximum.finding(
            &IMPOSSIBLE_BOUNDS,
            "this `maximum` overflows in the server, which then refuses every whole number",
        );
        findings.push(maximum.offer(finding, "Use the largest maximum that works", &Fragment::Int(i64::MAX - 1023)));
    }
    if let Some(factor) = schema.multiple_of.filter(|&factor| factor <= 0.0 || (factor < 1.0 && role != Role::Branch)) {
        let victims = if factor > 0.0 {
            "whole number under a `multipleOf` below 1"
        } else {
            "number under a `multipleOf` that is not positive"
        };
        findings
            .push(path.get("multipleOf").finding(&IMPOSSIBLE_BOUNDS, format!("the server refuses every {victims}")));
    }
}
