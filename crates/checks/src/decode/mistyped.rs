//! A value of the wrong type.

use crdcheck_diagnostics::{Code, Example, Finding, Reason, Severity, wording};
use crdcheck_formats::base64;
use crdcheck_model::{Path, Type};
use crdcheck_yaml::{Fragment, Kind, Node, Style, edit};

pub static WRONG_TYPE: Code = Code {
    name: "wrong-type",
    severity: Severity::Error,
    summary: "A value does not have the type of its field.",
    explanation: "kubectl reads YAML 1.1, where unquoted `no`, `on` and `y` are booleans and `1.10`, `0644` and `1e3` \
        are numbers. Quote them to get a string. `null` in a custom resource needs `nullable: true`, unless it is \
        a field's whole value, in which case the server drops the field.",
    example: Example::Resource {
        schema: "type: object\nproperties:\n  country: {type: string}",
        bad: "country: no",
        good: "country: \"no\"",
    },
};

/// `found` describes the value at `path`, which has none of the `wanted` types.
pub fn wrong_type(path: &Path, wanted: &[Type], found: &str, reason: Reason) -> Finding {
    let types = type_names(wanted);
    let finding = path.error(&WRONG_TYPE, reason, format!("{} must be {types}; found {found}", path.label()));
    let Some(node) = path.node().filter(|node| !node.is_alias()) else { return finding };
    match node.kind() {
        Kind::Bool | Kind::Int | Kind::Float if wanted.contains(&Type::String) => offer_quotes(finding, node),
        Kind::String if let Some(bare) = wanted.iter().find_map(|&ty| unquoted(node, ty)) => {
            finding.fix("Remove the quotes", false, edit::replace(node, &bare))
        }
        Kind::Null | Kind::Bool | Kind::List => finding,
        _ if wanted == [Type::Array] => {
            let list = Fragment::List(vec![Fragment::Copy(node)]);
            finding.fix("Make it a list of one", false, edit::update(node, &list))
        }
        _ => finding,
    }
}

/// "an integer or a string".
pub fn type_names(types: &[Type]) -> String {
    wording::either(types.iter().map(|ty| ty.with_article().to_owned()))
}

/// For an unquoted scalar that was meant as a string.
pub fn offer_quotes(finding: Finding, node: Node) -> Finding {
    let help = format!("write \"{}\" to keep it a string", wording::shorten(node.source(), 40));
    finding.help(help).fix("Add quotes", true, edit::quote(node))
}

/// For an unquoted scalar where base64 is wanted. Quotes are only a guess there: `1234` is base64, but of other bytes.
pub fn offer_base64(finding: Finding, node: Node) -> Finding {
    if node.is_alias() || !matches!(node.kind(), Kind::Bool | Kind::Int | Kind::Float) {
        return finding;
    }
    let encoded = Fragment::Str(base64::encode(node.source()));
    let quotes = if base64::decode(node.source()).is_some() { edit::quote(node) } else { Vec::new() };
    Finding { fixes: Vec::new(), ..finding }
        .help("the server decodes this field as base64")
        .fix("Encode it as base64", false, edit::replace(node, &encoded))
        .fix("Add quotes, since it is base64 already", false, quotes)
}

fn unquoted(node: Node, ty: Type) -> Option<Fragment<'static>> {
    if !matches!(node.style(), Style::SingleQuoted | Style::DoubleQuoted) {
        return None;
    }
    let text = node.as_str()?;
    // A leading zero may mean octal, as in a file mode.
    if matches!(text.trim_start_matches(['+', '-']).as_bytes(), [b'0', b'0'..=b'9', ..]) {
        return None;
    }
    let integer = || text.parse().ok().map(Fragment::Int);
    match ty {
        Type::Boolean => text.to_ascii_lowercase().parse().ok().map(Fragment::Bool),
        Type::Integer => integer(),
        Type::Number => integer().or_else(|| text.parse().ok().filter(|n: &f64| n.is_finite()).map(Fragment::Float)),
        _ => None,
    }
}
