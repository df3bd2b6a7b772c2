//! What is special about the schema of the whole object.

use crdcheck_diagnostics::{Code, Example, Finding, Reason, Severity};
use crdcheck_model::{Additional, Path, Schema, Type};

use super::keywords::needs_type;
use super::written::set_keywords;

pub static INVALID_ROOT: Code = Code {
    name: "invalid-root",
    severity: Severity::Error,
    summary: "The root schema says something that only a field's schema may.",
    explanation: "The root is an object that is neither nullable nor a map. Its `metadata` may only constrain `name` and \
        `generateName`, and cannot even have a description. With the status subresource, the server validates `status` on its \
        own, so the root can have no junctor, `enum`, `default` or limit on its number of fields either; a CEL rule can do the same.",
    example: Example::Crd { line: "type: object", bad: "type: object\nnullable: true", good: "type: object" },
};

pub fn check(root: Schema, path: &Path, has_status: bool, findings: &mut Vec<Finding>) {
    if root.nullable {
        let nullable = path.get("nullable");
        findings.push(nullable.offer_removal(nullable.key_error(
            &INVALID_ROOT,
            Reason::Forbidden,
            "the root cannot be nullable",
        )));
    }
    let needs_whole_object = |keyword: &str| {
        matches!(
            keyword,
            "allOf" | "anyOf" | "oneOf" | "not" | "enum" | "default" | "nullable" | "minProperties" | "maxProperties"
        ) || matches!(
            keyword,
            "id" | "$schema"
                | "$ref"
                | "additionalProperties"
                | "patternProperties"
                | "dependencies"
                | "additionalItems"
                | "definitions"
        ) || (keyword.starts_with("x-kubernetes-")
            && !matches!(keyword, "x-kubernetes-preserve-unknown-fields" | "x-kubernetes-validations"))
    };
    for (entry, _) in set_keywords(root).filter(|(entry, _)| has_status && needs_whole_object(entry.name)) {
        let keyword = path.get(entry.name);
        let finding = keyword
            .finding(&INVALID_ROOT, format!("with the status subresource, the root cannot have {}", keyword.label()));
        findings.push(finding.at(keyword.key_span()).cause(path.field(), Reason::Invalid));
    }
}

pub fn check_structure(root: Schema, path: &Path, findings: &mut Vec<Finding>) {
    if !matches!(root.ty, Type::Unset | Type::Object) {
        findings.push(needs_type(path, Type::Object, "the root", &INVALID_ROOT));
    }
    if root.additional != Additional::Unset {
        let message = "the root cannot have `additionalProperties`";
        findings.push(path.get("additionalProperties").key_error(&INVALID_ROOT, Reason::Forbidden, message));
    }

    let Some(metadata) = root.property("metadata") else { return };
    let properties = path.get("properties");
    let path = properties.key("metadata");
    let mut refuse = |extra: Path| {
        let message =
            format!("the root's `metadata` may only constrain `name` and `generateName`; found {}", extra.label());
        let finding = extra.finding(&INVALID_ROOT, message).at(extra.key_span()).cause(path.field(), Reason::Forbidden);
        findings.push(extra.offer_removal(finding));
    };
    for (entry, go_type) in set_keywords(metadata) {
        let is_harmless = match entry.name {
            "type" | "default" | "properties" | "example" | "externalDocs" => true,
            "items" => metadata.items.is_none(),
            "required" | "x-kubernetes-list-map-keys" | "x-kubernetes-validations" => false,
            _ => !go_type.has_content(entry.value),
        };
        if !is_harmless {
            refuse(path.get(entry.name));
        }
    }
    let fields = path.get("properties");
    metadata
        .properties()
        .filter(|(name, _)| !matches!(*name, "name" | "generateName"))
        .for_each(|(name, _)| refuse(fields.key(name)));
}
