//! Keywords that are refused wherever they stand.

use crdcheck_diagnostics::{Code, Example, Finding, Reason, Severity, wording};
use crdcheck_model::{Additional, KubernetesVersion, Path, Schema, Step, Type};
use crdcheck_regex::{Regex, Syntax};
use crdcheck_yaml::{Fragment, Kind, edit};

use super::nesting::{Nesting, Role};
use super::written::set_keywords;
use crate::newer;

pub static UNKNOWN_TYPE: Code = Code {
    name: "unknown-type",
    severity: Severity::Error,
    summary: "`type` is not one of the six that a CRD knows.",
    explanation: "They are `string`, `integer`, `number`, `boolean`, `array` and `object`. For null, use `nullable: true`.",
    example: Example::Schema { bad: "type: int", good: "type: integer" },
};

pub static FORBIDDEN_KEYWORD: Code = Code {
    name: "forbidden-keyword",
    severity: Severity::Error,
    summary: "A CRD cannot use this keyword, or not here.",
    explanation: "The server knows `$ref`, `$schema`, `id`, `definitions`, `dependencies`, `patternProperties`, \
        `additionalItems`, `uniqueItems` and a list under `items`, and refuses them. The object's own `apiVersion`, `kind` \
        and `metadata` can have no default, and `x-kubernetes-preserve-unknown-fields` is either true or absent.",
    example: Example::Schema { bad: "type: string\nid: spec", good: "type: string" },
};

pub static CONFLICTING_KEYWORDS: Code = Code {
    name: "conflicting-keywords",
    severity: Severity::Error,
    summary: "Two keywords of one schema exclude each other.",
    explanation: "An object has either fixed `properties` or a schema for `additionalProperties`. An int-or-string is \
        neither an embedded resource nor preserves unknown fields. An embedded resource is an object with `properties` or \
        `x-kubernetes-preserve-unknown-fields`, and no map.",
    example: Example::Schema {
        bad: "type: object\nproperties:\n  name: {type: string}\nadditionalProperties: {type: string}",
        good: "type: object\nadditionalProperties: {type: string}",
    },
};

pub static INVALID_PATTERN: Code = Code {
    name: "invalid-pattern",
    severity: Severity::Error,
    summary: "`pattern` is not a regular expression in Go's syntax.",
    explanation: "Go has no look-ahead, look-behind, back-references or possessive repeats, writes `\\u0041` as \
        `\\x{41}`, and counts to at most 1000. What look-ahead would do, `not: {pattern: ...}` or a CEL rule can.",
    example: Example::Schema { bad: "type: string\npattern: ^(?!kube-)", good: "type: string\nnot: {pattern: ^kube-}" },
};

/// The schema at `path` lacks the type that `subject` must have, or has another.
pub fn needs_type(path: &Path, wanted: Type, subject: &str, code: &'static Code) -> Finding {
    let (keyword, name) = (path.get("type"), wanted.name());
    match keyword.str() {
        "" => {
            let finding = keyword.missing(code, format!("{subject} needs `type: {name}`"));
            keyword.offer(finding, format!("Add `type: {name}`"), &crdcheck_yaml::Fragment::Str(name.to_owned()))
        }
        found => keyword.error(
            code,
            Reason::Invalid,
            format!("{subject} needs `type: {name}`; found {}", wording::code(found)),
        ),
    }
}

/// False if a fault keeps the server from reading the schema as structural.
pub fn check(
    schema: Schema,
    path: &Path,
    nesting: Nesting,
    version: KubernetesVersion,
    findings: &mut Vec<Finding>,
) -> bool {
    if schema.ty == Type::Invalid {
        findings.extend(unknown_type(&path.get("type")));
    }
    if !schema.properties.is_empty() && matches!(schema.additional, Additional::Refused | Additional::Schema(_)) {
        let message = "`additionalProperties` cannot stand beside `properties`";
        findings.push(path.get("additionalProperties").key_error(&CONFLICTING_KEYWORDS, Reason::Forbidden, message));
    }
    if let (Some(_), Some(part)) = (schema.default, nesting.bars_defaults) {
        findings.push(forbidden(&path.get("default"), &format!("is not allowed in {part}")));
    }
    if schema.embedded_resource && nesting.in_identity {
        findings.push(forbidden(
            &path.get("x-kubernetes-embedded-resource"),
            "is not allowed within a resource's `metadata`",
        ));
    }
    if nesting.role != Role::Aside
        && let Some(error) = pattern_error(schema, version)
    {
        findings.push(invalid_pattern(&path.get("pattern"), &error));
        return false;
    }
    true
}

fn pattern_error(schema: Schema, version: KubernetesVersion) -> Option<crdcheck_regex::Error> {
    let (as_newest, syntax) = (schema.pattern.as_deref()?, newer::pattern_syntax(version));
    if syntax == Syntax::NEWEST {
        return as_newest.as_ref().err().cloned();
    }
    Regex::with_syntax(schema.keyword("pattern")?.as_str()?, syntax).err()
}

fn invalid_pattern(pattern: &Path, error: &crdcheck_regex::Error) -> Finding {
    let too_new = error.too_new.as_deref();
    let message = too_new.map_or_else(|| format!("`pattern` is not valid in Go: {error}"), newer::pattern_needs);
    let mut finding = pattern.error(&INVALID_PATTERN, Reason::Invalid, message);
    let Some(node) = pattern.node() else { return finding };
    let span = node.source_span(error.span.clone());
    if !span.is_empty() {
        finding.span = span;
    }
    let Some(older) = too_new.and_then(|too_new| too_new.older_spelling.as_deref()) else { return finding };
    let (shown, edits) = (wording::code(older), edit::replace_in_string(node, error.span.clone(), older));
    finding.help(format!("every version accepts {shown}")).fix(format!("Change to {shown}"), true, edits)
}

/// A keyword that the decoder knows and the server refuses.
pub struct Refusal<'a> {
    pub finding: Finding,
    /// The keyword, if the server goes on to check the schemas in it.
    pub holds_schemas: Option<&'a str>,
    /// The server can still read the schema as structural.
    pub is_readable: bool,
}

pub fn refusals<'a>(schema: Schema<'a>, path: &Path) -> Vec<Refusal<'a>> {
    let mut refusals = Vec::new();
    for (entry, go_type) in set_keywords(schema) {
        let Some(help) = refusal(entry.name, entry.value, go_type.has_content(entry.value)) else { continue };
        let path = path.get(entry.name);
        let finding = match entry.name {
            "items" => path.key_error(&FORBIDDEN_KEYWORD, Reason::Forbidden, "`items` must be one schema, not a list"),
            "$schema" => at_root_path(forbidden(&path, "is not supported in a CRD"), &path),
            "x-kubernetes-preserve-unknown-fields" => {
                let message = format!("{} must be true or absent", path.label());
                path.offer_removal(path.error(&FORBIDDEN_KEYWORD, Reason::Invalid, message))
            }
            _ => forbidden(&path, "is not supported in a CRD"),
        };
        refusals.push(Refusal {
            finding: if help.is_empty() { finding } else { finding.help(help) },
            holds_schemas: matches!(entry.name, "definitions" | "dependencies" | "items").then_some(entry.name),
            is_readable: match entry.name {
                "uniqueItems" => true,
                "dependencies" => entry.value.is_empty(),
                "$ref" => entry.value.is_empty_str(),
                _ => false,
            },
        });
    }
    refusals
}

/// Advice, perhaps empty, if the server refuses this keyword with this value.
fn refusal(keyword: &str, value: crdcheck_yaml::Node, has_content: bool) -> Option<&'static str> {
    match keyword {
        "$ref" => Some("write the schema out in its place"),
        "definitions" if has_content => Some("write each schema out where it is used"),
        "dependencies" => Some("a rule in `x-kubernetes-validations` can say the same"),
        "patternProperties" if has_content => Some("use `additionalProperties`, and a rule for the keys"),
        "uniqueItems" => Some("use `x-kubernetes-list-type: set`"),
        "items" if value.kind() == Kind::List && !value.is_empty() => Some(""),
        "x-kubernetes-preserve-unknown-fields" if value.as_bool() == Some(false) => Some(""),
        "id" | "$schema" | "additionalItems" => Some(""),
        _ => None,
    }
}

fn forbidden(path: &Path, problem: &str) -> Finding {
    let finding = path.key_error(&FORBIDDEN_KEYWORD, Reason::Forbidden, format!("{} {problem}", path.label()));
    // Without them, other keywords would mean something else.
    if matches!(path.step, Step::Field("$ref" | "definitions")) { finding } else { path.offer_removal(finding) }
}

/// The server has no rule of its own for `$schema`; it fails to convert the whole schema.
fn at_root_path(finding: Finding, path: &Path) -> Finding {
    let root = path.chain().into_iter().find(|step| matches!(step.step, Step::Field("openAPIV3Schema")));
    Finding { causes: Vec::new(), ..finding }.cause(root.unwrap_or(path).field(), Reason::Invalid)
}

fn unknown_type(path: &Path) -> Option<Finding> {
    let name = path.node()?.as_str()?;
    let finding = path.not_one_of(&UNKNOWN_TYPE, Reason::NotSupported, &Type::NAMES);
    let meant = match &*name.to_ascii_lowercase() {
        "null" => {
            return Some(
                finding.cause(path.field(), Reason::Forbidden).help("use `nullable: true` beside the real type"),
            );
        }
        _ if !finding.fixes.is_empty() => return Some(finding),
        "int" | "int32" | "int64" | "uint" | "long" => "integer",
        "bool" => "boolean",
        "str" | "text" => "string",
        "float" | "double" | "float32" | "float64" => "number",
        "list" | "slice" => "array",
        "map" | "dict" | "struct" => "object",
        _ => return Some(finding),
    };
    let finding = finding.help(format!("did you mean {}?", wording::code(meant)));
    Some(path.offer(finding, format!("Change to `{meant}`"), &Fragment::Str(meant.to_owned())))
}
