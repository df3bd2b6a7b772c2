//! An object's name and namespace.

use crdcheck_diagnostics::{Code, Example, Finding, Reason, Severity, wording};
use crdcheck_formats::NameRule;
use crdcheck_model::{Path, Value};

pub static INVALID_NAME: Code = Code {
    name: "invalid-name",
    severity: Severity::Error,
    summary: "An object's name or namespace is missing or malformed.",
    explanation: "Most names are DNS subdomains: up to 253 lower-case letters, digits, `-` and `.`. A namespace is a \
        DNS label: up to 63, and no dots. `generateName` may stand in for `name`; the server adds five characters.",
    example: Example::File {
        bad: "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: My_Settings",
        good: "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: my-settings",
    },
};

pub fn check_names(meta: Value, path: &Path, rule: NameRule, findings: &mut Vec<Finding>) {
    let (name, prefix) = (meta.text_of("name"), meta.text_of("generateName"));
    if !prefix.is_empty()
        && let Some(problem) = rule.prefix_problem(prefix)
    {
        findings.extend(name_fault(prefix, &path.get("generateName"), Some(problem)));
    }
    if !name.is_empty()
        && let Some(problem) = rule.problem(name)
    {
        let path = path.get("name");
        findings.extend(name_fault(name, &path, Some(problem)).map(|finding| offer_valid_name(finding, &path, rule)));
    }
}

pub fn namespace_fault(meta: Value, path: &Path) -> Option<Finding> {
    let namespace = Some(meta.text_of("namespace")).filter(|namespace| !namespace.is_empty())?;
    let problem = NameRule::DnsLabel.problem(namespace)?;
    let path = path.get("namespace");
    name_fault(namespace, &path, Some(problem)).map(|finding| offer_valid_name(finding, &path, NameRule::DnsLabel))
}

pub fn name_fault(name: &str, path: &Path, problem: Option<&str>) -> Option<Finding> {
    let message = format!("{} {}; found {}", path.label(), problem?, wording::code(name));
    Some(path.error(&INVALID_NAME, Reason::Invalid, message))
}

/// Offers the name at `path` in lower case with dashes, if that mends it.
pub fn offer_valid_name(finding: Finding, path: &Path, rule: NameRule) -> Finding {
    let valid = path.str().trim().to_ascii_lowercase().replace(['_', ' '], "-");
    if !rule.accepts(&valid) || valid == path.str() {
        return finding;
    }
    path.offer(finding, format!("Change to {}", wording::code(&valid)), &crdcheck_yaml::Fragment::Str(valid))
}
