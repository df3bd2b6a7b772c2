//! What the server's strict decoder refuses: unknown fields, and values of the wrong type.

mod mistyped;
mod unknown;

use crdcheck_diagnostics::{Code, Finding, Reason, wording};
use crdcheck_formats::{base64, time};
use crdcheck_model::{Feature, Features, GoType, Otherwise, PROPERTY_NAMES, Path, Step, Type, crd_fields};
use crdcheck_yaml::{Kind, Node};

use crate::report::Decoded;

pub use mistyped::{WRONG_TYPE, offer_base64, offer_quotes, type_names, wrong_type};
pub use unknown::{Declared, FEATURE_OFF, IGNORED_KEYWORD, KnownFields, UNKNOWN_FIELD, unknown_field};

pub static CODES: &[&Code] = &[&UNKNOWN_FIELD, &IGNORED_KEYWORD, &FEATURE_OFF, &WRONG_TYPE];

/// Decodes the node at `path`, which lies within `known_fields`, and adds what it finds to `decoded`.
pub fn check(
    path: &Path,
    go_type: &'static GoType,
    known_fields: KnownFields,
    features: Features,
    decoded: &mut Decoded,
) {
    if let Some(node) = path.node() {
        Decoder { known_fields, features, decoded }.value(node, path, go_type, true);
    }
}

/// The values at or below `path` that the decoder cannot read, for where it lets unknown fields pass.
pub fn mistyped_values(path: &Path, go_type: &'static GoType) -> Vec<Finding> {
    let mut decoded = Decoded::default();
    check(path, go_type, KnownFields::new(Declared::GoType(go_type), path), Features::default(), &mut decoded);
    decoded.mistyped
}

struct Decoder<'a> {
    known_fields: KnownFields<'a>,
    features: Features,
    decoded: &'a mut Decoded,
}

impl Decoder<'_> {
    fn value(&mut self, node: Node, path: &Path, go_type: &'static GoType, is_strict: bool) {
        match (go_type, node.kind()) {
            (GoType::Str | GoType::Choice(_), Kind::String)
            | (GoType::Any, _)
            | (_, Kind::Null)
            | (GoType::Bool | GoType::Union(_, Otherwise::Bool), Kind::Bool)
            | (GoType::Int64, Kind::Int)
            | (GoType::Float, Kind::Int | Kind::Float) => {}
            (GoType::Optional(go_type), _) => self.value(node, path, go_type, is_strict),
            (GoType::Struct(_) | GoType::Map(_), Kind::Map) => self.fields(node, path, go_type, is_strict),
            (GoType::Union(go_type, _), Kind::Map) => self.fields(node, path, go_type, false),
            (GoType::List(items), Kind::List) => self.items(node, path, items, is_strict),
            (GoType::Union(_, Otherwise::ListOf(items)), _) => self.items(node, path, items, false),
            _ => self.decoded.mistyped.extend(scalar_fault(node, path, go_type)),
        }
    }

    fn items(&mut self, list: Node, path: &Path, go_type: &'static GoType, is_strict: bool) {
        for (index, item) in list.items().enumerate() {
            self.value(item, &path.child(Step::Index(index), Some(item.id())), go_type, is_strict);
        }
    }

    fn fields(&mut self, map: Node, path: &Path, go_type: &'static GoType, is_strict: bool) {
        for entry in map.entries() {
            let path = path.child(Step::Field(entry.name), Some(entry.value.id()));
            let version = self.features.version();
            if let Some(change) = crd_fields::added_by(go_type, entry.name)
                && !version.has(change)
            {
                let change = crd_fields::enabled_by(go_type, entry.name).unwrap_or(change);
                self.decoded.unknown.push(unknown::too_new(&path, change));
                continue;
            }
            if let Some(change) = crd_fields::enabled_by(go_type, entry.name)
                && !version.has(change)
            {
                self.decoded.unknown.push(unknown::dropped(&path, change, version));
            }
            match go_type.field(entry.name) {
                Some(GoType::Optional(_))
                    if entry.name == PROPERTY_NAMES && !self.features.has(Feature::PropertyNames) =>
                {
                    self.decoded.unknown.push(unknown::feature_off(&path, Feature::PropertyNames, is_strict));
                }
                Some(go_type) => self.value(entry.value, &path, go_type, is_strict),
                None if is_strict => self.decoded.unknown.push(unknown_field(&path, self.known_fields)),
                None => self.decoded.unknown.push(unknown::ignored_keyword(&path, self.known_fields)),
            }
        }
    }
}

/// What is wrong with a value that has to be looked at, or whose kind does not fit.
pub fn scalar_fault(node: Node, path: &Path, go_type: &GoType) -> Option<Finding> {
    let text = || node.as_str().unwrap_or_default();
    let unless = |is_fine: bool, wanted: &str| {
        let message = || format!("{} must be {wanted}; found {}", path.label(), wording::value(node));
        (!is_fine).then(|| path.error(&WRONG_TYPE, Reason::Undecodable, message()))
    };
    let is_byte = |item: Node| item.is_null() || item.as_i64().is_some_and(|number| u8::try_from(number).is_ok());
    let wanted: &[Type] = match (go_type, node.kind()) {
        (GoType::Int32, Kind::Int) => {
            return unless(node.as_i64().is_some_and(|number| i32::try_from(number).is_ok()), "a 32-bit integer");
        }
        (GoType::Time, _) => return unless(time::is_rfc3339(text()), "a time like `2006-01-02T15:04:05Z`"),
        // A bundle or a secret is never shown.
        (GoType::Bytes, Kind::String) => {
            let message = || format!("{} must be base64", path.label());
            return base64::decode(text()).is_none().then(|| path.error(&WRONG_TYPE, Reason::Undecodable, message()));
        }
        (GoType::Bytes, Kind::Bool | Kind::Int | Kind::Float) => {
            let found = if node.kind() == Kind::Bool { "a boolean" } else { "a number" };
            let message = format!("{} must be base64; found {found}", path.label());
            return Some(offer_base64(path.error(&WRONG_TYPE, Reason::Undecodable, message), node));
        }
        (GoType::Bytes, Kind::List) => return unless(node.items().all(is_byte), "base64"),
        (GoType::Str | GoType::Choice(_) | GoType::Bytes, _) => &[Type::String],
        (GoType::Bool, _) => &[Type::Boolean],
        (GoType::Int32 | GoType::Int64, _) => &[Type::Integer],
        (GoType::Float, _) => &[Type::Number],
        (GoType::List(_), Kind::Bool) if matches!(path.step, Step::Field("required")) => {
            let finding = wrong_type(path, &[Type::Array], &wording::typed_value(node), Reason::Undecodable);
            return Some(
                finding.help("a property is required if the `required` list of the object around it names it"),
            );
        }
        (GoType::List(_), _) => &[Type::Array],
        (GoType::Union(..), _) => &[Type::Object, Type::Boolean],
        (GoType::Any | GoType::Optional(_) | GoType::Map(_) | GoType::Struct(_), _) => &[Type::Object],
    };
    Some(wrong_type(path, wanted, &wording::typed_value(node), Reason::Undecodable))
}
