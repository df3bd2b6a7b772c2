//! `x-kubernetes-property-names` (KEP-5667), a schema for a map's keys.

use crdcheck_diagnostics::{Code, Example, Finding, Reason, Severity};
use crdcheck_model::{Additional, PROPERTY_NAMES, Path, Schema, Type};

use super::keywords::needs_type;
use super::written::set_keywords;

pub static INVALID_PROPERTY_NAMES: Code = Code {
    name: "invalid-property-names",
    severity: Severity::Error,
    summary: "`x-kubernetes-property-names` is misplaced, or says more than a key's schema may.",
    explanation: "Raised only with the `property-names` feature. The keyword stands beside `additionalProperties`, outside \
        any junctor. It has `type: string` and takes lengths, `pattern`, `format`, `enum`, junctors of those and CEL rules, \
        but no `default`.",
    example: Example::None,
};

/// `path` is at the keyword.
pub fn check(map: Schema, keys: Schema, path: &Path, is_in_branch: bool, findings: &mut Vec<Finding>) {
    let refuse = |path: &Path, message: String| path.key_error(&INVALID_PROPERTY_NAMES, Reason::Forbidden, message);
    if is_in_branch {
        return findings.push(refuse(path, format!("`{PROPERTY_NAMES}` is not allowed inside a junctor")));
    }
    if matches!(map.additional, Additional::Unset | Additional::Refused) {
        findings.push(
            refuse(path, format!("`{PROPERTY_NAMES}` is allowed only beside `additionalProperties`")).needs_whole(),
        );
    }
    if keys.ty != Type::String {
        findings.push(needs_type(path, Type::String, "the schema of a map's keys", &INVALID_PROPERTY_NAMES));
    }
    let suits_a_key = |keyword: &str| {
        matches!(
            keyword,
            "type" | "minLength" | "maxLength" | "pattern" | "format" | "enum" | "x-kubernetes-validations"
        ) || matches!(
            keyword,
            "allOf" | "anyOf" | "oneOf" | "not" | "description" | "title" | "example" | "externalDocs"
        )
    };
    for (entry, _) in
        set_keywords(keys).filter(|(entry, go_type)| go_type.has_content(entry.value) && !suits_a_key(entry.name))
    {
        let keyword = path.get(entry.name);
        findings.push(
            keyword
                .offer_removal(refuse(&keyword, format!("the schema of a map's keys cannot have {}", keyword.label()))),
        );
    }
}
