//! A `format` that the server does not check, and bounds that do not fit the one that it does.

use crdcheck_diagnostics::{Code, Example, Finding, Severity, wording};
use crdcheck_formats::Format;
use crdcheck_model::{KubernetesVersion, Path, Schema, Type, changes};
use crdcheck_yaml::Fragment;

use super::lints::IMPOSSIBLE_BOUNDS;
use crate::newer::REFUSED_BY_NEWER_VERSION;
use crate::resource::NumberFormat;

pub static UNKNOWN_FORMAT: Code = Code {
    name: "unknown-format",
    severity: Severity::Warning,
    summary: "The server does not check values of this `format`.",
    explanation: "It checks `date-time`, `date`, `duration`, `byte`, `uri`, `email`, `hostname`, `ipv4`, `ipv6`, `cidr`, `mac`, \
        `uuid` (also 3, 4 and 5), `isbn` (also 10 and 13), `creditcard`, `ssn`, `hexcolor`, `rgbcolor`, `bsonobjectid` and \
        `password`, and from Kubernetes 1.35 `k8s-short-name` and `k8s-long-name`. From 1.36 it checks `int32` and `int64` \
        on an integer and `float` and `double` on a number, and warns of a format that does not suit the type.",
    example: Example::Schema { bad: "type: string\nformat: url", good: "type: string\nformat: uri" },
};

pub fn check(schema: Schema, path: &Path, version: KubernetesVersion, findings: &mut Vec<Finding>) {
    if schema.format != Format::Unset && (schema.ty == Type::String || version.has(changes::FORMATS_BY_TYPE)) {
        findings.extend(unchecked_format(schema, &path.get("format"), version));
    }
    if schema.int_or_string {
        return;
    }
    for (keyword, bound) in NumberFormat::bounds(schema) {
        if let Some(format) = NumberFormat::exceeded_by(schema, bound)
            && !is_impossible_anyway(keyword, bound)
        {
            findings.push(unfit_bound(path, keyword, bound, format, version));
        }
    }
}

fn unchecked_format(schema: Schema, format: &Path, version: KubernetesVersion) -> Option<Finding> {
    let has_names = version.has(changes::NAME_FORMATS);
    let is_for_strings = matches!(schema.ty, Type::String | Type::Unset);
    if is_for_strings && (schema.format.is_enforced() || (has_names && schema.format.is_kubernetes_name())) {
        return None;
    }
    let suitable: Vec<&str> = match schema.ty {
        Type::Integer => vec!["int32", "int64"],
        Type::Number => vec!["float", "double"],
        _ if !is_for_strings => Vec::new(),
        _ if has_names => Format::names().collect(),
        _ => Format::enforced_names().collect(),
    };
    if suitable.contains(&format.str()) {
        return None;
    }
    let mut message = format!("the server does not check the format {}", wording::code(format.str()));
    if !is_for_strings {
        message = format!("{message} on {}", schema.ty.with_article());
    }
    let finding = format.finding(&UNKNOWN_FORMAT, message);
    if is_for_strings && schema.format.is_kubernetes_name() {
        return Some(finding.help(format!("Kubernetes {} does", changes::NAME_FORMATS.since)));
    }
    Some(format.offer_nearest(finding, suitable))
}

/// These refuse every whole number in any version, which has its own warning.
fn is_impossible_anyway(keyword: &str, bound: f64) -> bool {
    (keyword == "maximum" && bound >= i64::MAX as f64) || (keyword == "multipleOf" && bound < 1.0)
}

fn unfit_bound(schema: &Path, keyword: &str, bound: f64, format: NumberFormat, version: KubernetesVersion) -> Finding {
    let change = changes::NUMBER_FORMATS;
    let code = if version.has(change) { &IMPOSSIBLE_BOUNDS } else { &REFUSED_BY_NEWER_VERSION };
    let message = format!(
        "this `{keyword}` does not fit `{}`, so from Kubernetes {} every value is refused",
        format.name(),
        change.since
    );
    let finding = schema.get(keyword).finding(code, message);
    match format.wider() {
        Some(wider) if wider.holds(bound) => {
            let title = format!("Change the format to `{}`", wider.name());
            schema.get("format").offer(finding, title, &Fragment::Str(wider.name().to_owned()))
        }
        _ => finding,
    }
}
