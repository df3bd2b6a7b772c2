//! The keywords that judge one value: `type`, `enum`, and those for strings and numbers.

use bumpalo::Bump;
use crdcheck_diagnostics::{Reason, wording};
use crdcheck_formats::url::{Brackets, Url};
use crdcheck_formats::{Format, is_email_with_domain_literal};
use crdcheck_model::{Change, Data, Path, Schema, Type, Value, changes, value_span};
use crdcheck_yaml::{Fragment, Kind, Node};

use super::codes::{FORMAT_MISMATCH, NOT_IN_ENUM, OUT_OF_RANGE, PATTERN_MISMATCH};
use super::number_format::NumberFormat;
use super::validate::{Subject, Unit, Validator};
use super::violation::{Unmet, Violation};
use crate::{decode, newer};

impl Validator<'_> {
    #[inline]
    fn format(&self, schema: Schema) -> Format {
        match schema.format {
            Format::Unset => Format::Unset,
            _ if self.subject == Subject::Resource && self.ignores_format(schema) => Format::Unset,
            format if format.is_enforced() => format,
            format if format.is_kubernetes_name() && self.version.has(self.name_formats()) => format,
            _ if self.subject == Subject::Default => Format::Other,
            _ => Format::Unset,
        }
    }

    fn ignores_format(&self, schema: Schema) -> bool {
        let may_be_string = schema.int_or_string || matches!(schema.ty, Type::String | Type::Unset);
        !may_be_string && self.version.has(changes::FORMATS_BY_TYPE)
    }

    /// The change from which `k8s-short-name` and `k8s-long-name` apply.
    fn name_formats(&self) -> Change {
        match self.subject {
            Subject::Resource => changes::NAME_FORMATS,
            Subject::Default => changes::NAME_FORMATS_IN_DEFAULTS,
        }
    }

    #[inline]
    pub fn check_type(&mut self, schema: Schema, value: Value, path: &Path) -> bool {
        let types: &[Type] = match schema.ty {
            _ if schema.int_or_string && self.subject == Subject::Resource => &[Type::Integer, Type::String],
            Type::Unset | Type::Invalid => &[],
            _ => std::slice::from_ref(&schema.keywords.ty),
        };
        let has_format = || self.format(schema) != Format::Unset;
        let is_numeric = || types.contains(&Type::Integer) || types.contains(&Type::Number);
        let fits = match value.data {
            Data::Null => types.is_empty() || schema.nullable,
            _ if types.is_empty() && !has_format() => return true,
            // With a format, the server lets any string or list through unless it wants a number.
            Data::Str(_) | Data::List(_) if has_format() && !is_numeric() => true,
            data => types.iter().any(|&ty| has_type(data, ty)),
        };
        self.tests += usize::from(fits) + usize::from(!value.is_null());
        if !fits {
            self.fail(|| {
                let violation = mistyped(if types.is_empty() { &[Type::String] } else { types }, value, path);
                match path.node() {
                    Some(node) if schema.format.name() == "byte" => violation.map(|it| decode::offer_base64(it, node)),
                    _ => violation,
                }
            });
        }
        fits
    }

    pub fn check_enum(&mut self, schema: Schema, value: Value, path: &Path) {
        let is_allowed = match (value.data, &schema.allowed_strings) {
            (Data::Str(text), Some(strings)) => strings.contains(text),
            _ => schema.enum_values().any(|member| is_member(value, member)),
        };
        if !is_allowed {
            // Nobody reads thousands of suggestions, and each takes a pass over the members.
            let candidates = if self.violations.len() < 500 { wording::MAX_CANDIDATES } else { 50 };
            let first_members = || Vec::from_iter(schema.enum_values().take(candidates));
            self.fail(|| not_in_enum(&first_members(), schema.enum_len(), value, schema.nullable, path));
        }
    }

    pub fn check_string(&mut self, schema: Schema, text: &str, path: &Path) {
        self.tests += 1;
        // Most strings are too short in bytes for their characters to need counting.
        let is_surely_in_bounds = schema.max_length.is_none_or(|max| text.len() as i64 <= max)
            && schema.min_length.is_none_or(|min| text.len().div_ceil(4) as i64 >= min);
        let bounds = [schema.min_length, schema.max_length];
        if (is_surely_in_bounds || self.check_size(text.chars().count(), bounds, Unit::Character, path))
            && let Some(Ok(pattern)) = schema.pattern.as_deref()
            && !pattern.is_match(text)
        {
            self.fail(|| {
                let demand = format!("match {}", wording::code(pattern.as_str()));
                Violation::unmet(path, demand, wording::code(text), |message| {
                    let finding = path.error(&PATTERN_MISMATCH, Reason::Invalid, message);
                    match schema.keyword("pattern") {
                        Some(keyword) => finding.related_in(&schema.set.source, value_span(keyword), "the pattern"),
                        None => finding,
                    }
                })
            });
        }
        if let Format::Known(_) = schema.format {
            self.check_format(schema, text, path);
        }
    }

    #[inline(never)]
    fn check_format(&mut self, schema: Schema, text: &str, path: &Path) {
        let format = schema.format;
        let demand = || format!("be {}", format.meaning());
        if self.format(schema) != format {
            if schema.ty == Type::String && !format.accepts(text) {
                self.warn(self.name_formats(), &demand(), &wording::code(text), path);
            }
            return;
        }
        self.tests += 1;
        let is_too_new = !self.version.has(changes::EMAIL_DOMAIN_LITERALS)
            && format.name() == "email"
            && is_email_with_domain_literal(text);
        let is_lax_uri = || {
            !self.version.has(changes::STRICT_URL_BRACKETS)
                && format.name() == "uri"
                && Url::parse_request_with(text, Brackets::Anything).is_ok()
        };
        if is_too_new || !(format.accepts(text) || is_lax_uri()) {
            self.fail(|| {
                Violation::unmet(path, demand(), wording::code(text), |message| {
                    let finding = path.error(&FORMAT_MISMATCH, Reason::TypeInvalid, message);
                    if !is_too_new {
                        return finding;
                    }
                    finding.help(newer::needs("an IP address after the `@`", changes::EMAIL_DOMAIN_LITERALS))
                })
            });
        }
    }

    /// The server names the value in its message, but not as the cause's field.
    fn check_number_format(&mut self, schema: Schema, value: Value, path: &Path) {
        if schema.int_or_string && self.subject == Subject::Resource {
            return;
        }
        let (is_enforced, base) = (self.version.has(changes::NUMBER_FORMATS), self.base);
        let error = |message| path.finding(&OUT_OF_RANGE, message).cause(base.field(), Reason::Invalid);
        if let Some(format) = NumberFormat::exceeded_by_value(schema, value.data) {
            let (demand, found) = (format!("fit `{}`", format.name()), value.describe(path.tree));
            if is_enforced {
                self.fail(|| Violation::unmet(path, demand, found, error));
            } else if has_type(value.data, schema.ty) {
                self.warn(changes::NUMBER_FORMATS, &demand, &found, path);
            }
        } else if is_enforced
            && let Some((keyword, format)) = NumberFormat::bounds(schema)
                .find_map(|(keyword, bound)| Some((keyword, NumberFormat::exceeded_by(schema, bound)?)))
        {
            self.fail(|| {
                let label = path.label();
                let finding =
                    error(format!("{label} can have no value, as its `{keyword}` does not fit `{}`", format.name()));
                let bound = schema.keyword(keyword).map_or(finding.span, value_span);
                finding.related_in(&schema.set.source, bound, "the bound").into()
            });
        }
    }

    #[inline(never)]
    pub fn check_number(&mut self, schema: Schema, value: Value, path: &Path) {
        use std::cmp::Ordering::{Equal, Greater, Less};
        self.tests += 2;
        self.check_number_format(schema, value, path);
        let mut refuse = |relation: &str, bound: f64| {
            self.fail(|| {
                let demand = format!("be {relation} {}", wording::number(bound));
                Violation::unmet(path, demand, value.describe(path.tree), |message| {
                    let finding = path.error(&OUT_OF_RANGE, Reason::Invalid, message);
                    match value.data {
                        Data::Int(_) if truncate(bound) as f64 != bound => finding
                            .help(format!("for a whole number, the server turns the bound into {}", truncate(bound))),
                        _ => finding,
                    }
                })
            });
        };
        let bounds = [
            (schema.minimum, schema.exclusive_minimum, Less, ["at least", "greater than"]),
            (schema.maximum, schema.exclusive_maximum, Greater, ["at most", "less than"]),
        ];
        for (bound, is_exclusive, beyond, relations) in bounds {
            let Some(bound) = bound else { continue };
            let order = match value.data {
                Data::Int(number) => Some(number.cmp(&truncate(bound))),
                Data::Float(number) => number.partial_cmp(&bound),
                _ => None,
            };
            if order == Some(beyond) || (is_exclusive && order == Some(Equal)) {
                refuse(relations[usize::from(is_exclusive)], bound);
            }
        }
        if let Some(factor) = schema.multiple_of.filter(|&factor| !is_multiple(value.data, factor)) {
            refuse("a multiple of", factor);
        }
    }
}

#[inline]
pub(crate) fn has_type(data: Data, ty: Type) -> bool {
    match (data, ty) {
        (Data::Float(number), Type::Integer) => is_integer(number),
        (Data::Str(_), Type::String)
        | (Data::Object(_), Type::Object)
        | (Data::List(_), Type::Array)
        | (Data::Int(_), Type::Integer)
        | (Data::Int(_) | Data::Float(_), Type::Number)
        | (Data::Bool(_), Type::Boolean) => true,
        _ => false,
    }
}

/// The server's test forgives a positive number that is a hair above a whole one.
// Inlined, its arithmetic is done ahead for every value, of whatever type.
#[inline(never)]
pub fn is_integer(number: f64) -> bool {
    const LARGEST_EXACT: f64 = ((1_u64 << 53) - 1) as f64;
    let whole = number.trunc();
    number.abs() <= LARGEST_EXACT && (number == whole || (whole > 0.0 && (number - whole) / (number + whole) < 1e-9))
}

/// Go's conversion on amd64, where overflow gives the least integer.
fn truncate(number: f64) -> i64 {
    if number >= i64::MAX as f64 { i64::MIN } else { number as i64 }
}

fn is_multiple(data: Data, factor: f64) -> bool {
    match data {
        Data::Int(number) => truncate(factor) > 0 && number % truncate(factor) == 0,
        // The order of operations decides the rounding, and so the verdict.
        Data::Float(number) => {
            factor > 0.0 && is_integer(if factor < 1.0 { 1.0 / factor * number } else { number / factor })
        }
        _ => true,
    }
}

/// The server converts the value to the member's Go type first.
fn is_member(value: Value, member: Node) -> bool {
    match (value.data, member.kind()) {
        (Data::Str(text), Kind::String) => member.as_str() == Some(text),
        (Data::Bool(flag), Kind::Bool) => member.as_bool() == Some(flag),
        (Data::Int(number), Kind::Int) => member.as_i64() == Some(number),
        (Data::Int(number), Kind::Float) => member.as_f64() == Some(number as f64),
        (Data::Int(number), Kind::String) => {
            let c = u32::try_from(number).ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER);
            member.as_str().is_some_and(|text| text.chars().eq([c]))
        }
        (Data::Float(number), Kind::Int) => member.as_i64() == Some(truncate(number)),
        (Data::Float(number), Kind::Float) => member.as_f64() == Some(number),
        (Data::List(_), Kind::List) | (Data::Object(_), Kind::Map) => Value::read(member, &Bump::new()) == value,
        _ => false,
    }
}

#[cold]
pub(super) fn mistyped(wanted: &[Type], value: Value, path: &Path) -> Violation {
    let found = path.present().map_or_else(|| value.describe(path.tree), wording::typed_value);
    let finding = decode::wrong_type(path, wanted, &found, Reason::TypeInvalid);
    Violation { finding, unmet: Some(Unmet { demand: format!("be {}", decode::type_names(wanted)), found }) }
}

/// `members` may be only the first of `total`.
#[cold]
pub(super) fn not_in_enum(members: &[Node], total: usize, value: Value, is_nullable: bool, path: &Path) -> Violation {
    let usable = || members.iter().copied().filter(|member| !member.is_null());
    let choices = match usable().count() {
        0 => format!("one of the {} in its `enum`", wording::count(total, "value")),
        count => wording::either_of(count + total - members.len(), usable().map(wording::choice)),
    };
    let violation = Violation::unmet(path, format!("be {choices}"), value.describe(path.tree), |message| {
        let finding = path.error(&NOT_IN_ENUM, Reason::NotSupported, message);
        if path.id.is_some() { finding.choices(&mut usable().filter_map(scalar)) } else { finding }
    });
    let names = || usable().filter_map(|member| member.as_str());
    violation.map(|finding| match (value.data, path.node()) {
        (Data::Null, _) if is_nullable => {
            finding.help("the server refuses null under `enum`, even when it is nullable")
        }
        (Data::Str(text), _) if let Some(nearest) = wording::nearest(text, names()) => {
            let finding = finding.help(format!("did you mean {}?", wording::code(nearest)));
            path.offer(finding, format!("Change to {}", wording::code(nearest)), &Fragment::Str(nearest.to_owned()))
        }
        (_, Some(node)) if names().any(|name| name == node.source()) => decode::offer_quotes(finding, node),
        _ => finding,
    })
}

fn scalar(member: Node) -> Option<Fragment<'static>> {
    Data::scalar(member).map(|data| Value::unwritten(data).to_fragment())
}
