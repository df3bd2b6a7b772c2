//! What a version offers besides its schema: scale, printer columns and selectable fields.

use crdcheck_diagnostics::{Cause, Code, Example, Finding, Reason, Severity, wording};
use crdcheck_model::{
    Crd, Options, Path, Schema, Type, Version, changes, crd_fields, decodes_alike, field_names, resolve_field_path,
};
use crdcheck_yaml::NodeId;
use rustc_hash::FxHashSet;

use super::choice::choice_fault;
use super::schema::FORBIDDEN_KEYWORD;
use crate::report::Echo;

pub static INVALID_SUBRESOURCE: Code = Code {
    name: "invalid-subresource",
    severity: Severity::Error,
    summary: "A path of the scale subresource is missing or points to the wrong place.",
    explanation: "`specReplicasPath` starts with `.spec.` and `statusReplicasPath` with `.status.`; the optional \
        `labelSelectorPath` with either.",
    example: Example::Crd {
        line: "versions:",
        bad: "versions:\n  - name: v2\n    served: true\n    storage: false\n    \
            schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}\n    \
            subresources:\n      scale: {specReplicasPath: .replicas, statusReplicasPath: .status.replicas}",
        good: "versions:\n  - name: v2\n    served: true\n    storage: false\n    \
            schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}\n    \
            subresources:\n      scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}",
    },
};

pub static INVALID_COLUMN: Code = Code {
    name: "invalid-column",
    severity: Severity::Error,
    summary: "A printer column lacks a field, or has an unknown type or format.",
    explanation: "A column needs `name`, `type` and a `jsonPath` that starts with a dot. Its types are not the schema's: \
        there is `date`, and no `array` or `object`.",
    example: Example::Crd {
        line: "storage: true",
        bad: "storage: true\nadditionalPrinterColumns:\n  - {name: Size, type: int, jsonPath: .spec.size}",
        good: "storage: true\nadditionalPrinterColumns:\n  - {name: Size, type: integer, jsonPath: .spec.size}",
    },
};

pub static INVALID_SELECTABLE_FIELD: Code = Code {
    name: "invalid-selectable-field",
    severity: Severity::Error,
    summary: "A selectable field does not name a string, integer or boolean of the schema.",
    explanation: "A version has at most 8, each a dotted path outside `metadata`. With several versions, the server \
        accepts them only if they and the schemas are both the same in all versions, or both differ.",
    example: Example::Crd {
        line: "storage: true",
        bad: "storage: true\nselectableFields:\n  - jsonPath: .spec.colour",
        good: "storage: true\nselectableFields:\n  - jsonPath: .spec",
    },
};

const MAX_SELECTABLE: usize = 8;

pub fn check(crd: &Crd, spec: &Path, stored: Option<&Crd>, options: Options, findings: &mut Vec<Finding>) {
    for part in ["subresources", "additionalPrinterColumns", "selectableFields"] {
        let is_shared = crd.shares(part);
        for version in crd.distinct_versions(is_shared) {
            crd.at_part(spec, version, part, is_shared, |path| match part {
                "subresources" => check_scale(&path.get("scale"), findings),
                "additionalPrinterColumns" => path.items().for_each(|column| check_column(&column, findings)),
                _ if path.items().next().is_none() || !options.has(changes::SELECTABLE_FIELDS) => {}
                _ if is_shared != crd.shares("schema") => findings.push(unpaired(path, is_shared)),
                _ => match crd.definition(version) {
                    Some(definition) => {
                        let is_kept = options.has(changes::SELECTABLE_FIELDS_RATCHET)
                            && stored.is_some_and(|stored| keeps_selectable(crd, version, stored));
                        check_selectable(path, definition.schemas.root(), is_kept, findings);
                    }
                    None => check_selectable_without_schema(path, findings),
                },
            });
        }
    }
}

/// The server reads the schema again for `selectableFields`, and names it once more if `keyword` stops it.
pub fn selectable_echo(crd: &Crd, spec: &Path, version: &Version, is_shared: bool, keyword: NodeId) -> Option<Echo> {
    crd.at_part(spec, version, "selectableFields", is_shared, |list| {
        list.items().next()?;
        let field = format!("{}.schema.openAPIV3Schema", list.parent?.field());
        Some(Echo { code: &FORBIDDEN_KEYWORD, node: Some(keyword), cause: Cause { field, reason: Reason::Invalid } })
    })
}

fn check_scale(scale: &Path, findings: &mut Vec<Finding>) {
    if scale.present().is_none() {
        return;
    }
    let targets: [(_, &[_]); 3] = [
        ("specReplicasPath", &[".spec."]),
        ("statusReplicasPath", &[".status."]),
        ("labelSelectorPath", &[".spec.", ".status."]),
    ];
    for (name, starts) in targets {
        let path = scale.get(name);
        if path.str().is_empty() {
            findings.extend((name != "labelSelectorPath").then(|| path.required(&INVALID_SUBRESOURCE)));
        } else if !starts.iter().any(|start| path.str().starts_with(start)) {
            let starts = wording::either(starts.iter().map(|start| wording::code(start)));
            let message = format!("`{name}` must start with {starts}; found {}", wording::code(path.str()));
            findings.push(offer_dot(path.error(&INVALID_SUBRESOURCE, Reason::Invalid, message), &path));
        }
    }
}

fn check_column(column: &Path, findings: &mut Vec<Finding>) {
    let (name, format, target) = (column.get("name"), column.get("format"), column.get("jsonPath"));
    findings.extend(name.str().is_empty().then(|| name.required(&INVALID_COLUMN)));
    findings.extend(choice_fault(&column.get("type"), &INVALID_COLUMN, Reason::Invalid, crd_fields::COLUMN_TYPES));
    if !format.str().is_empty() {
        findings.extend(choice_fault(&format, &INVALID_COLUMN, Reason::Invalid, crd_fields::COLUMN_FORMATS));
    }
    let mut finding = match target.str() {
        "" => target.required(&INVALID_COLUMN),
        text if text.starts_with('.') => return,
        text => {
            let message = format!("`jsonPath` must start with a dot; found {}", wording::code(text));
            offer_dot(target.error(&INVALID_COLUMN, Reason::Invalid, message), &target)
        }
    };
    // The server still uses the old spelling.
    finding.causes[0].field = column.get("JSONPath").field();
    findings.push(finding);
}

fn offer_dot(finding: Finding, path: &Path) -> Finding {
    let bare = path.str().trim_start_matches(['{', '$', '.']).trim_end_matches('}');
    match format!(".{bare}") {
        dotted if dotted != path.str() && ["spec.", "status.", "metadata."].iter().any(|top| bare.starts_with(top)) => {
            path.offer(finding, format!("Change to {}", wording::code(&dotted)), &crdcheck_yaml::Fragment::Str(dotted))
        }
        _ => finding,
    }
}

fn unpaired(path: &Path, is_shared: bool) -> Finding {
    let message = match is_shared {
        true => "the server refuses `selectableFields` that all versions share when their schemas differ",
        false => "the server refuses `selectableFields` that differ between versions that share a schema",
    };
    path.error(&INVALID_SELECTABLE_FIELD, Reason::Invalid, message).needs_whole()
}

fn check_selectable_without_schema(list: &Path, findings: &mut Vec<Finding>) {
    let message = "`selectableFields` need a schema";
    findings.push(list.error(&INVALID_SELECTABLE_FIELD, Reason::Invalid, message).needs_whole());
    for entry in list.items() {
        let path = entry.get("jsonPath");
        if path.str().is_empty() {
            findings.push(path.required(&INVALID_SELECTABLE_FIELD));
        } else if field_names(path.str(), false).any(|name| name.is_err()) {
            let message = format!("{} is not a path like `.spec.size`", wording::code(path.str()));
            findings.push(path.error(&INVALID_SELECTABLE_FIELD, Reason::Invalid, message));
        }
    }
}

/// Whether an update leaves a version's `selectableFields` as they are stored.
fn keeps_selectable(crd: &Crd, version: &Version, stored: &Crd) -> bool {
    const PART: &str = "selectableFields";
    let is_shared = crd.shares(PART);
    let old = if is_shared { stored.versions().first() } else { stored.version(&version.name) };
    let Some((old, go_type)) = old.zip(crd_fields::VERSION.field(PART)) else { return false };
    is_shared == stored.shares(PART) && decodes_alike(crd.part(version, PART), stored.part(old, PART), go_type)
}

fn check_selectable(list: &Path, root: Schema, may_be_too_many: bool, findings: &mut Vec<Finding>) {
    let mut seen = FxHashSet::default();
    for entry in list.items() {
        let path = entry.get("jsonPath");
        if path.str().is_empty() {
            findings.push(path.required(&INVALID_SELECTABLE_FIELD));
            continue;
        }
        let fault = |reason, problem: &str| {
            path.error(&INVALID_SELECTABLE_FIELD, reason, format!("{} {problem}", wording::code(path.str())))
                .needs_whole()
        };
        match resolve_field_path(path.str(), root, false) {
            Err(problem) => {
                findings.push(offer_dot(fault(Reason::Invalid, &format!("cannot be selected: {problem}")), &path))
            }
            Ok((steps, target)) => {
                if steps.first().is_some_and(|step| step.name == "metadata") {
                    findings.push(fault(Reason::Invalid, "is in `metadata`, which cannot be listed here"));
                } else if !target
                    .is_some_and(|target| matches!(target.ty, Type::String | Type::Integer | Type::Boolean))
                {
                    findings.push(fault(Reason::Invalid, "must be a string, an integer or a boolean to be selectable"));
                }
                if !seen.insert(steps.into_iter().map(|step| step.name).collect::<Vec<_>>()) {
                    findings.push(fault(Reason::Duplicate, "is already listed"));
                }
            }
        }
    }
    if seen.len() > MAX_SELECTABLE && !may_be_too_many {
        let message = format!("a version may have {MAX_SELECTABLE} selectable fields; found {}", seen.len());
        findings.push(list.error(&INVALID_SELECTABLE_FIELD, Reason::TooMany, message));
    }
}
