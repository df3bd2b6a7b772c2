//! What the server's strict decoder refuses: unknown fields, and values of the wrong type.

mod equal;
mod mistyped;
mod shape;
mod unknown;

use crdcheck_yaml::{Kind, Node};

pub use equal::same;
pub use mistyped::{WRONG_TYPE, offer_quotes, wrong_type};
pub use shape::{Otherwise, Shape};
pub use unknown::{FEATURE_OFF, IGNORED_KEYWORD, Layout, Scope, UNKNOWN_FIELD, unknown_field};

use crate::formats::{base64, time};
use crate::path::{Path, Step};
use crate::schema::{PROPERTY_NAMES, Type};
use crate::{Code, Feature, Features, Finding, Reason, words};

pub static CODES: &[&Code] = &[&UNKNOWN_FIELD, &IGNORED_KEYWORD, &FEATURE_OFF, &WRONG_TYPE];

/// Decodes the node at `path`, which lies within `scope`.
pub fn check(path: &Path, shape: &'static Shape, scope: Scope, features: Features, findings: &mut Vec<Finding>) {
    if let Some(node) = path.node() {
        Decoder { scope, features, findings }.value(node, path, shape, true);
    }
}

struct Decoder<'a> {
    scope: Scope<'a>,
    features: Features,
    findings: &'a mut Vec<Finding>,
}

impl Decoder<'_> {
    fn value(&mut self, node: Node, path: &Path, shape: &'static Shape, is_strict: bool) {
        match (shape, node.kind()) {
            (Shape::Str | Shape::Choice(_), Kind::String)
            | (Shape::Any, _)
            | (_, Kind::Null)
            | (Shape::Bool | Shape::Union(_, Otherwise::Bool), Kind::Bool)
            | (Shape::Int64, Kind::Int)
            | (Shape::Float, Kind::Int | Kind::Float) => {}
            (Shape::Optional(shape), _) => self.value(node, path, shape, is_strict),
            (Shape::Struct(_) | Shape::Map(_), Kind::Map) => self.fields(node, path, shape, is_strict),
            (Shape::Union(shape, _), Kind::Map) => self.fields(node, path, shape, false),
            (Shape::List(items), Kind::List) => self.items(node, path, items, is_strict),
            (Shape::Union(_, Otherwise::ListOf(items)), _) => self.items(node, path, items, false),
            _ => self.findings.extend(scalar_fault(node, path, shape)),
        }
    }

    fn items(&mut self, list: Node, path: &Path, shape: &'static Shape, is_strict: bool) {
        for (index, item) in list.items().enumerate() {
            self.value(item, &path.child(Step::Index(index), Some(item.id())), shape, is_strict);
        }
    }

    fn fields(&mut self, map: Node, path: &Path, shape: &'static Shape, is_strict: bool) {
        for entry in map.entries() {
            let path = path.child(Step::Field(entry.name), Some(entry.value.id()));
            match shape.field(entry.name) {
                Some(Shape::Optional(_))
                    if entry.name == PROPERTY_NAMES && !self.features.has(Feature::PropertyNames) =>
                {
                    self.findings.push(unknown::feature_off(&path, Feature::PropertyNames, is_strict));
                }
                Some(shape) => self.value(entry.value, &path, shape, is_strict),
                None if is_strict => self.findings.push(unknown_field(&path, self.scope)),
                None => self.findings.push(unknown::ignored_keyword(&path, self.scope)),
            }
        }
    }
}

/// What is wrong with a value that has to be looked at, or whose kind does not fit.
pub fn scalar_fault(node: Node, path: &Path, shape: &Shape) -> Option<Finding> {
    let text = || node.as_str().unwrap_or_default();
    let unless = |is_fine: bool, wanted: &str| {
        let message = || format!("{} must be {wanted}; found {}", path.label(), words::value(node));
        (!is_fine).then(|| path.error(&WRONG_TYPE, Reason::Undecodable, message()))
    };
    let is_byte = |item: Node| item.is_null() || item.as_i64().is_some_and(|number| u8::try_from(number).is_ok());
    let wanted: &[Type] = match (shape, node.kind()) {
        (Shape::Int32, Kind::Int) => {
            return unless(node.as_i64().is_some_and(|number| i32::try_from(number).is_ok()), "a 32-bit integer");
        }
        (Shape::Time, _) => return unless(time::is_rfc3339(text()), "a time like `2006-01-02T15:04:05Z`"),
        // A bundle or a secret is never shown.
        (Shape::Bytes, Kind::String) => {
            let message = || format!("{} must be base64", path.label());
            return base64::decode(text()).is_none().then(|| path.error(&WRONG_TYPE, Reason::Undecodable, message()));
        }
        (Shape::Bytes, Kind::List) => return unless(node.items().all(is_byte), "base64"),
        (Shape::Str | Shape::Choice(_) | Shape::Bytes, _) => &[Type::String],
        (Shape::Bool, _) => &[Type::Boolean],
        (Shape::Int32 | Shape::Int64, _) => &[Type::Integer],
        (Shape::Float, _) => &[Type::Number],
        (Shape::List(_), Kind::Bool) if matches!(path.step, Step::Field("required")) => {
            let finding = wrong_type(path, &[Type::Array], &words::typed_value(node), Reason::Undecodable);
            return Some(
                finding.help("a property is required if the `required` list of the object around it names it"),
            );
        }
        (Shape::List(_), _) => &[Type::Array],
        (Shape::Union(..), _) => &[Type::Object, Type::Boolean],
        (Shape::Any | Shape::Optional(_) | Shape::Map(_) | Shape::Struct(_), _) => &[Type::Object],
    };
    Some(wrong_type(path, wanted, &words::typed_value(node), Reason::Undecodable))
}

/// Drops what later checks said about values that could not even be decoded.
pub fn drop_follow_ons(findings: &mut Vec<Finding>, decoded: std::ops::Range<usize>) {
    let mistyped = findings[decoded.clone()].iter().filter(|finding| finding.code == &WRONG_TYPE);
    let mistyped: rustc_hash::FxHashSet<_> = mistyped.filter_map(|finding| finding.node).collect();
    if !mistyped.is_empty() {
        let later = findings.split_off(decoded.end);
        findings.extend(later.into_iter().filter(|finding| !finding.node.is_some_and(|node| mistyped.contains(&node))));
    }
}
