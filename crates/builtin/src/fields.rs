//! What the decoder refuses in a built-in kind. It reads `null` as absent anywhere.

use crdcheck_cel::Quantity;
use crdcheck_diagnostics::{Code, Example, Finding, Reason, Severity, wording};
use crdcheck_formats::{Format, time};
use crdcheck_model::{
    Additional, Definition, GoType, KubernetesVersion, Origin, Path, Schema, SpecialType, Step, Type,
};
use crdcheck_yaml::{Fragment, Kind, Node};

use super::{encoded, overstated};
use crdcheck_checks::Report;
use crdcheck_checks::decode::{self, Declared, KnownFields};

pub static INVALID_QUANTITY: Code = Code {
    name: "invalid-quantity",
    severity: Severity::Error,
    summary: "An amount of a resource is not a quantity.",
    explanation: "A quantity is a number with an optional suffix: `Ki`, `Mi`, `Gi`, `Ti`, `Pi` and `Ei` for powers of \
        1024, `m`, `k`, `M`, `G`, `T`, `P` and `E` for powers of 1000. There is no `B`, and no space.",
    example: Example::File {
        bad: "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: team}\nspec:\n  hard: {memory: 4GB}",
        good: "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: team}\nspec:\n  hard: {memory: 4G}",
    },
};

/// With `warns`, it also reports what the schema calls required or enumerated.
pub fn check(root: &Path, definition: &Definition, warns: bool, version: KubernetesVersion) -> Report {
    let schema = definition.schemas.root();
    let known_fields = KnownFields::new(Declared::Schema(schema), root);
    let mut decoder = Decoder { known_fields, origin: definition.origin, version, report: Report::default() };
    if let Some(node) = root.node() {
        decoder.value(node, root, schema, warns);
    }
    decoder.report
}

struct Decoder<'a> {
    known_fields: KnownFields<'a>,
    origin: Origin,
    version: KubernetesVersion,
    report: Report,
}

impl Decoder<'_> {
    fn value(&mut self, node: Node, path: &Path, schema: Schema, warns: bool) {
        match (schema.ty, node.kind()) {
            (_, Kind::Null) => {}
            (Type::Object, Kind::Map) => self.fields(node, path, schema, warns),
            (Type::Array, Kind::List) => {
                let Some(items) = schema.items() else { return };
                for (index, item) in node.items().enumerate() {
                    self.value(item, &path.child(Step::Index(index), Some(item.id())), items, warns);
                }
            }
            (Type::String, Kind::String) if schema.format == Format::Unset => {
                if warns && schema.allowed.is_some() {
                    self.report.findings.extend(overstated::check_value(path, schema));
                }
            }
            (Type::Boolean, Kind::Bool) | (Type::Number, Kind::Int | Kind::Float) => {}
            (Type::Integer, Kind::Int) if node.as_i64().is_some_and(|number| i32::try_from(number).is_ok()) => {}
            _ => self.report.decoded.mistyped.extend(fault(node, path, schema)),
        }
    }

    fn fields(&mut self, map: Node, path: &Path, schema: Schema, warns: bool) {
        for entry in map.entries() {
            // The server sets `status` and parts of `metadata` itself, and the rest of that has exact rules.
            let warns = warns && !matches!(entry.name, "status" | "metadata");
            let path = path.child(Step::Field(entry.name), Some(entry.value.id()));
            match schema.field(entry.name) {
                Some(field) => self.value(entry.value, &path, field, warns),
                None if schema.preserve_unknown || schema.additional == Additional::Allowed => {}
                None => self.report.decoded.unknown.push(self.unknown_field(&path)),
            }
        }
        if warns && !schema.required.is_empty() {
            overstated::check_required(map, path, schema, &mut self.report.findings);
        }
    }

    fn unknown_field(&self, path: &Path) -> Finding {
        let finding = decode::unknown_field(path, self.known_fields);
        let newer_than = match self.origin {
            Origin::Cluster => return finding,
            Origin::Bundled => format!("Kubernetes {}", self.version),
            Origin::Crd | Origin::OpenApi => "this schema".to_owned(),
        };
        let guess = finding.help.as_ref().map(|help| format!("{help}{} ", if help.ends_with('?') { "" } else { ";" }));
        finding.help(format!(
            "{}if the field is newer than {newer_than}, check against your cluster",
            guess.unwrap_or_default()
        ))
    }
}

/// Looks closely at a value that has a decoder of its own, or whose kind does not fit.
fn fault(node: Node, path: &Path, schema: Schema) -> Option<Finding> {
    let format = schema.keyword("format").and_then(|format| format.as_str()).unwrap_or_default();
    let go_type = match (SpecialType::of(schema), schema.ty) {
        (Some(SpecialType::Quantity), _) => return quantity_fault(node, path),
        (Some(SpecialType::MicroTime), _) => return micro_time_fault(node, path),
        (Some(SpecialType::Time), _) => &GoType::Time,
        (Some(SpecialType::IntOrString), _) => match node.kind() {
            Kind::String => return None,
            Kind::Int => &GoType::Int32,
            _ => return Some(wrong_type(node, path, &[Type::Integer, Type::String])),
        },
        (_, Type::String) if format == "byte" => {
            return Some(encoded::offer_plain_map(decode::scalar_fault(node, path, &GoType::Bytes)?, path));
        }
        (_, Type::String) if node.kind() == Kind::String => return None,
        (_, Type::Integer) if format == "int32" => &GoType::Int32,
        (_, Type::Integer) if node.kind() == Kind::Int => return None,
        (_, Type::Unset | Type::Invalid) => return None,
        (_, wanted) => return Some(wrong_type(node, path, &[wanted])),
    };
    decode::scalar_fault(node, path, go_type)
}

fn wrong_type(node: Node, path: &Path, wanted: &[Type]) -> Finding {
    decode::wrong_type(path, wanted, &wording::typed_value(node), Reason::Undecodable)
}

fn quantity_fault(node: Node, path: &Path) -> Option<Finding> {
    // The decoder trims the JSON text, in which a line break is an escape.
    let text = node.as_str().unwrap_or_default().trim_matches(|c: char| c.is_whitespace() && !c.is_control());
    if matches!(node.kind(), Kind::Int | Kind::Float) || Quantity::parse(text).is_ok() {
        return None;
    }
    let message = format!("{} must be a quantity like `500m` or `2Gi`; found {}", path.label(), wording::value(node));
    let finding = path.error(&INVALID_QUANTITY, Reason::Undecodable, message);
    Some(match meant_quantity(text) {
        Some(meant) => path.offer(finding, format!("Change to {}", wording::code(&meant)), &Fragment::Str(meant)),
        None => finding,
    })
}

/// `4 GiB` becomes `4Gi`.
fn meant_quantity(text: &str) -> Option<String> {
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').filter(|&at| at > 0)?);
    let unit = unit.trim();
    let suffixes = ["Ki", "Mi", "Gi", "Ti", "Pi", "k", "M", "G", "T", "P"];
    let is_meant = |suffix: &&str| suffix.eq_ignore_ascii_case(unit.strip_suffix(['b', 'B']).unwrap_or(unit));
    let meant = format!("{number}{}", if unit == "m" { unit } else { suffixes.into_iter().find(is_meant)? });
    Quantity::parse(&meant).is_ok().then_some(meant)
}

fn micro_time_fault(node: Node, path: &Path) -> Option<Finding> {
    let text = node.as_str().unwrap_or_default();
    let digits = text.split_once(['.', ',']).map_or(0, |(_, rest)| rest.bytes().take_while(u8::is_ascii_digit).count());
    (digits != 6 || !time::is_rfc3339(text)).then(|| {
        let message = format!(
            "{} must be a time like `2006-01-02T15:04:05.000000Z`; found {}",
            path.label(),
            wording::value(node)
        );
        path.error(&decode::WRONG_TYPE, Reason::Undecodable, message)
    })
}
