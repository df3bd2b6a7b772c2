//! The structural rules: every value has a type that is declared outside the junctors, which only constrain it.

use crdcheck_diagnostics::{Code, Example, Finding, Reason, Severity};
use crdcheck_model::{Additional, Junctor, KubernetesVersion, PROPERTY_NAMES, Path, Schema, Step, Type, changes};

use super::keywords::{CONFLICTING_KEYWORDS, needs_type};
use super::root;
use super::written::set_keywords;
use crate::newer;

pub static MISSING_TYPE: Code = Code {
    name: "missing-type",
    severity: Severity::Error,
    summary: "A schema has no `type`.",
    explanation: "The root, each property, `items` and `additionalProperties` need one. The only ways around it are \
        `x-kubernetes-int-or-string: true` and, for any value at all, `x-kubernetes-preserve-unknown-fields: true`.",
    example: Example::Schema {
        bad: "description: Anything.",
        good: "description: Anything.\nx-kubernetes-preserve-unknown-fields: true",
    },
};

pub static MISSING_ITEMS: Code = Code {
    name: "missing-items",
    severity: Severity::Error,
    summary: "An array has no schema for its `items`.",
    explanation: "For a list of anything, use `items: {x-kubernetes-preserve-unknown-fields: true}`. `items: true` counts as none.",
    example: Example::Schema { bad: "type: array", good: "type: array\nitems: {type: string}" },
};

pub static NOT_STRUCTURAL: Code = Code {
    name: "not-structural",
    severity: Severity::Error,
    summary: "A branch of `allOf`, `anyOf`, `oneOf` or `not` does more than constrain a value.",
    explanation: "The server prunes and defaults by the schema outside the branches, so a branch cannot have `type`, \
        `description`, `title`, `default`, `nullable`, `additionalProperties`, an `x-kubernetes-` keyword or a property \
        named `metadata`. The one exception is `anyOf: [{type: integer}, {type: string}]`, in that order.",
    example: Example::Schema {
        bad: "type: string\nanyOf:\n  - {format: ipv4, description: Old.}\n  - {format: ipv6}",
        good: "type: string\nanyOf:\n  - {format: ipv4}\n  - {format: ipv6}",
    },
};

pub static UNDECLARED_PROPERTY: Code = Code {
    name: "undeclared-property",
    severity: Severity::Error,
    summary: "A branch constrains a field that is not declared outside it.",
    explanation: "The field would be pruned before the branch is tried. The server checks this only for the junctors of the root schema.",
    example: Example::Crd {
        line: "type: object",
        bad: "type: object\nnot:\n  properties:\n    status: {maxProperties: 0}",
        good: "type: object\nnot:\n  properties:\n    spec: {maxLength: 0}",
    },
};

const EMBEDDED: &str = "x-kubernetes-embedded-resource";
const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";

pub fn check(schema: Schema, path: &Path, is_root: bool, findings: &mut Vec<Finding>) {
    if schema.ty == Type::Array
        && schema.items.is_none()
        && schema.keyword("items").is_none_or(|items| items.items().next().is_none())
    {
        findings.push(
            path.get("items")
                .missing(&MISSING_ITEMS, format!("the array {} needs a schema for its `items`", path.label())),
        );
    }
    let is_reference =
        || schema.has_other_keywords && schema.keyword("$ref").is_some_and(|target| !target.is_empty_str());
    if schema.embedded_resource {
        check_embedded(schema, path, findings);
    } else if schema.ty == Type::Unset && !schema.int_or_string && !schema.preserve_unknown && !is_reference() {
        findings.push(path.get("type").missing(&MISSING_TYPE, format!("{} needs a `type`", path.label())));
    }
    if schema.int_or_string {
        for (keyword, _) in [(PRESERVE, schema.preserve_unknown), (EMBEDDED, schema.embedded_resource)]
            .into_iter()
            .filter(|flag| flag.1)
        {
            let message = format!("`{keyword}` cannot stand beside `x-kubernetes-int-or-string`");
            findings.push(path.get(keyword).key_error(&CONFLICTING_KEYWORDS, Reason::Invalid, message));
        }
    }
    if is_root || schema.embedded_resource {
        let properties = path.get("properties");
        for (name, wanted) in [("apiVersion", Type::String), ("kind", Type::String), ("metadata", Type::Object)] {
            if schema.property(name).is_some_and(|property| property.ty != wanted) {
                let mut finding =
                    needs_type(&properties.key(name), wanted, &format!("a resource's `{name}`"), &CONFLICTING_KEYWORDS);
                finding.causes[0].reason = Reason::Invalid;
                findings.push(finding);
            }
        }
    }
    if is_root {
        root::check_structure(schema, path, findings);
        check_declared(schema, path, Some(schema), path, findings);
    }
}

fn check_embedded(schema: Schema, path: &Path, findings: &mut Vec<Finding>) {
    if schema.ty != Type::Object {
        findings.push(needs_type(path, Type::Object, "an embedded resource", &CONFLICTING_KEYWORDS));
    }
    if schema.additional != Additional::Unset {
        let message = "an embedded resource cannot have `additionalProperties`";
        findings.push(path.get("additionalProperties").key_error(&CONFLICTING_KEYWORDS, Reason::Forbidden, message));
    }
    if !schema.preserve_unknown && schema.properties.is_empty() {
        let message = format!("an embedded resource needs `properties` or `{PRESERVE}: true`");
        let finding = path.get("properties").missing(&CONFLICTING_KEYWORDS, message);
        findings.push(path.get(PRESERVE).offer(
            finding,
            "Preserve unknown fields",
            &crdcheck_yaml::Fragment::Bool(true),
        ));
    }
}

pub fn check_branch(schema: Schema, path: &Path, version: KubernetesVersion, findings: &mut Vec<Finding>) {
    let junctor = || {
        let mut names = std::iter::successors(Some(path), |path| path.parent).filter_map(|path| match path.step {
            Step::Field(name) => Junctor::ALL.into_iter().map(Junctor::keyword).find(|keyword| *keyword == name),
            _ => None,
        });
        names.next().unwrap_or_default()
    };
    for (entry, _) in set_keywords(schema).filter(|(entry, go_type)| go_type.has_content(entry.value)) {
        let is_structure = match entry.name {
            "type" | "description" | "title" | "default" | "nullable" => true,
            "additionalProperties" => schema.additional != Additional::Refused,
            PRESERVE => schema.preserve_unknown,
            PROPERTY_NAMES => false,
            name => name.starts_with("x-kubernetes-"),
        };
        if is_structure {
            let keyword = path.get(entry.name);
            let message = format!("{} is not allowed inside `{}`", keyword.label(), junctor());
            let finding = keyword.key_error(&NOT_STRUCTURAL, Reason::Forbidden, message);
            findings
                .push(keyword.offer_removal(finding.help("a branch can only constrain a value; say this outside it")));
        }
    }
    if schema.additional == Additional::Refused && !version.has(changes::CLOSED_BRANCHES) {
        let subject = format!("`additionalProperties: false` inside `{}`", junctor());
        let (keyword, message) = (path.get("additionalProperties"), newer::needs(&subject, changes::CLOSED_BRANCHES));
        findings.push(keyword.offer_removal(keyword.key_error(&NOT_STRUCTURAL, Reason::Forbidden, message)));
    }
    if schema.property("metadata").is_some() {
        let message = format!("a property named `metadata` is not allowed inside `{}`", junctor());
        findings.push(path.get("properties").key("metadata").key_error(&NOT_STRUCTURAL, Reason::Forbidden, message));
    }
}

/// Exactly `anyOf: [{type: integer}, {type: string}]`.
pub fn is_int_or_string(schema: Schema, version: KubernetesVersion) -> bool {
    // The server compares after a conversion that loses these. Where it keeps the first two, `examples` reports them.
    let is_lost = |name: &str, is_empty: bool| match name {
        "example" | "externalDocs" | "$ref" | "definitions" | "patternProperties" | "dependencies" => true,
        "enum" | "allOf" | "anyOf" | "oneOf" | "items" => is_empty,
        _ => false,
    };
    let bare_type = |branch: Schema| {
        let is_bare = set_keywords(branch).all(|(entry, _)| {
            entry.name == "type"
                || (entry.name == "additionalProperties"
                    && branch.additional == Additional::Refused
                    && version.has(changes::CLOSED_BRANCHES))
                || is_lost(entry.name, entry.value.is_empty() && entry.value.kind() != crdcheck_yaml::Kind::Map)
        });
        is_bare.then_some(branch.ty)
    };
    schema.branches(Junctor::AnyOf).map(bare_type).eq([Some(Type::Integer), Some(Type::String)])
}

/// Everything that `inner`, a branch or the root itself, constrains must be declared by `outer`.
fn check_declared(
    inner: Schema,
    inner_path: &Path,
    outer: Option<Schema>,
    outer_path: &Path,
    findings: &mut Vec<Finding>,
) {
    let Some(outer) = outer else {
        let finding = inner_path.finding(
            &UNDECLARED_PROPERTY,
            format!("{} is constrained in a branch but not declared outside it", inner_path.label()),
        );
        // The server reports the place where the declaration is missing, so that is what gets marked.
        let finding = finding.related(inner_path.key_span(), "constrained here").at(outer_path.key_span());
        return findings.push(finding.cause(outer_path.field(), Reason::Required).needs_whole());
    };
    for junctor in Junctor::ALL {
        let list = inner_path.get(junctor.keyword());
        for (index, branch) in inner.branches(junctor).enumerate() {
            let path = if junctor == Junctor::Not { list } else { list.child(Step::Index(index), branch.node) };
            check_declared(branch, &path, Some(outer), outer_path, findings);
        }
    }
    if inner.id == outer.id {
        return;
    }
    if let Some(items) = inner.items() {
        check_declared(items, &inner_path.get("items"), outer.items(), &outer_path.get("items"), findings);
    }
    let (inner_properties, outer_properties) = (inner_path.get("properties"), outer_path.get("properties"));
    for (name, property) in inner.properties() {
        let declared = outer.property(name);
        let outer_path = outer_properties.child(Step::Key(name), declared.and_then(|declared| declared.node));
        check_declared(
            property,
            &inner_properties.child(Step::Key(name), property.node),
            declared,
            &outer_path,
            findings,
        );
    }
}
