//! The keywords of one pair of schemas.

use crdcheck_core::wording::{self, code, count};
use crdcheck_model::{Junctor, ListType, MapType, PROPERTY_NAMES, Schema, Type, key_span, text_of, value_span};
use crdcheck_regex::Regex;
use crdcheck_yaml::{Node, Span};
use rustc_hash::FxHashSet;

use super::change::{Change, Probe, Sign};
use crate::data::{self, FieldPath, Json, field};
use crate::{logic, shape};

const MERGES: &str = "server-side apply will merge it differently";

/// The two schemas of one place.
#[derive(Clone)]
pub struct Pair<'a> {
    pub place: FieldPath,
    pub old: Schema<'a>,
    pub new: Schema<'a>,
    /// The key of each schema or, if it is not declared, of the nearest one around it.
    pub old_span: Span,
    pub new_span: Span,
}

/// A keyword as it is written in the CRD.
fn written<'a>(schema: Schema<'a>, keyword: &str) -> Option<Node<'a>> {
    if shape::is_undeclared(schema) { None } else { schema.keyword(keyword) }
}

impl<'a> Pair<'a> {
    /// `what` follows the name of the place. The first of `keywords` that is written gets the mark.
    pub fn change(&self, keywords: &[&str], what: &str, probe: Probe<'a>, sign: Sign<'a>) -> Change<'a> {
        let span = |schema| keywords.iter().find_map(|keyword| written(schema, keyword)).map(value_span);
        Change {
            place: self.place.clone(),
            old: self.old,
            new: self.new,
            old_span: span(self.old).unwrap_or(self.old_span),
            new_span: span(self.new).unwrap_or(self.new_span),
            message: format!("{} {what}", data::label(&self.place)),
            probe,
            sign,
            caveat: None,
        }
    }

    fn warning(&self, keyword: &str, what: &str, caveat: &'static str) -> Change<'a> {
        Change { caveat: Some(caveat), ..self.change(&[keyword], what, Probe::Nothing, Sign::Junctors) }
    }

    pub fn shares(&self, ty: Type) -> bool {
        shape::allows(self.old, ty) && shape::allows(self.new, ty)
    }

    pub fn type_change(&self) -> Option<Change<'a>> {
        let lost = shape::types(self.old).iter().filter(|ty| !shape::allows(self.new, **ty));
        let name = |ty: &Type| if *ty == Type::Number { "a fraction" } else { ty.with_article() }.to_owned();
        let lost = wording::either(lost.map(name));
        let keywords = ["type", "x-kubernetes-int-or-string"];
        let what = format!("can no longer be {lost}");
        (!lost.is_empty()).then(|| self.change(&keywords, &what, Probe::Values, Sign::Fault("wrong-type")))
    }

    pub fn keyword_changes(&self, changes: &mut Vec<Change<'a>>) {
        changes.extend(self.enum_change());
        if self.shares(Type::Integer) {
            self.number_changes(changes);
        }
        if self.shares(Type::String) {
            self.string_changes(changes);
        }
        if self.shares(Type::Array) {
            self.list_changes(changes);
        }
        if self.shares(Type::Object) {
            self.object_changes(changes);
        }
        changes.extend(self.junctor_change());
        self.rule_changes(changes);
    }

    fn enum_change(&self) -> Option<Change<'a>> {
        self.new.allowed?;
        let kept: FxHashSet<String> = self.new.enum_values().map(|it| data::from_node(it).to_string()).collect();
        let lost: Vec<Node> =
            self.old.enum_values().filter(|member| !kept.contains(&data::from_node(*member).to_string())).collect();
        let sign = Sign::Fault("not-in-enum");
        if self.old.allowed.is_none() {
            let members = wording::either(self.new.enum_values().map(wording::choice));
            return Some(self.change(&["enum"], &format!("must now be {members}"), Probe::Unmatched, sign));
        }
        let old_span = value_span(*lost.first()?);
        let what = format!("can no longer be {}", wording::either(lost.iter().copied().map(wording::choice)));
        let probe = Probe::Given(Vec::new(), lost.into_iter().map(data::from_node).collect());
        Some(Change { old_span, ..self.change(&["enum"], &what, probe, sign) })
    }

    fn number_changes(&self, changes: &mut Vec<Change<'a>>) {
        let Pair { old, new, .. } = *self;
        const CODE: &str = "out-of-range";
        if let Some(least) = new.minimum
            && old.minimum.is_none_or(|before| (before, old.exclusive_minimum) < (least, new.exclusive_minimum))
        {
            let relation = if new.exclusive_minimum { "greater than" } else { "at least" };
            let keyword = if old.minimum == new.minimum { "exclusiveMinimum" } else { "minimum" };
            let what = format!("must now be {relation} {}", wording::number(least));
            changes.push(self.change(&[keyword, "minimum"], &what, Probe::Values, Sign::AtMost(CODE, least)));
        }
        if let Some(most) = new.maximum
            && old.maximum.is_none_or(|before| (before, !old.exclusive_maximum) > (most, !new.exclusive_maximum))
        {
            let relation = if new.exclusive_maximum { "less than" } else { "at most" };
            let keyword = if old.maximum == new.maximum { "exclusiveMaximum" } else { "maximum" };
            let what = format!("must now be {relation} {}", wording::number(most));
            changes.push(self.change(&[keyword, "maximum"], &what, Probe::Values, Sign::AtLeast(CODE, most)));
        }
        // The server refuses every whole number under a factor below 1, so such a divisor is not looser.
        if let Some(factor) = new.multiple_of
            && old.multiple_of.is_none_or(|before| before != factor && (before % factor != 0.0 || factor < 1.0))
        {
            let what = format!("must now be a multiple of {}", wording::number(factor));
            changes.push(self.change(&["multipleOf"], &what, Probe::Values, Sign::Fault(CODE)));
        }
        let format = |schema: Schema<'a>| schema.node().map_or("", |node| text_of(node, "format"));
        let fits_already = old.minimum.zip(old.maximum).is_some_and(|(least, most)| least.abs().max(most.abs()) < 2e9);
        if matches!((format(old), format(new)), ("int64", "int32") | ("double", "float")) && !fits_already {
            let what = format!("is now {}", code(format(new)));
            let why = "typed clients may fail, and the newest servers refuse what does not fit";
            changes.push(self.warning("format", &what, why));
        }
    }

    fn size_changes(
        &self,
        [min_keyword, max_keyword, noun]: [&str; 3],
        bounds: fn(Schema) -> [Option<i64>; 2],
        probe: fn(usize, usize) -> Probe<'a>,
        changes: &mut Vec<Change<'a>>,
    ) {
        const CODE: &str = "wrong-size";
        let range = |schema| (shape::size(bounds(schema)[0], 0), shape::size(bounds(schema)[1], usize::MAX));
        let ((old_least, old_most), (least, most)) = (range(self.old), range(self.new));
        if least > old_least {
            let what = format!("must now have at least {}", count(least, noun));
            let sign = Sign::AtMost(CODE, (least - 1) as f64);
            changes.push(self.change(&[min_keyword], &what, probe(old_least, least - 1), sign));
        }
        if most < old_most {
            let what = format!("must now have at most {}", count(most, noun));
            let sign = Sign::AtLeast(CODE, (most + 1) as f64);
            changes.push(self.change(&[max_keyword], &what, probe(old_least.max(most + 1), old_most), sign));
        }
    }

    fn string_changes(&self, changes: &mut Vec<Change<'a>>) {
        let words = ["minLength", "maxLength", "character"];
        self.size_changes(words, |schema| [schema.min_length, schema.max_length], Probe::Length, changes);
        if let Some(pattern) = shape::pattern(self.new).map(Regex::as_str)
            && shape::pattern(self.old).map(Regex::as_str) != Some(pattern)
        {
            let what = format!("must now match {}", code(pattern));
            changes.push(self.change(&["pattern"], &what, Probe::Unmatched, Sign::Fault("pattern-mismatch")));
        }
        let (before, format) = (self.old.format.name(), self.new.format.name());
        let is_wider = format == "password" || (matches!(format, "uuid" | "isbn") && before.starts_with(format));
        if self.new.format.is_enforced() && before != format && !is_wider {
            let what = format!("must now have the format {}", code(format));
            changes.push(self.change(&["format"], &what, Probe::Values, Sign::Fault("format-mismatch")));
        }
    }

    fn list_changes(&self, changes: &mut Vec<Change<'a>>) {
        let Pair { old, new, .. } = *self;
        let bounds = |schema: Schema| {
            let most = [schema.max_items, most_distinct_items(schema)].into_iter().flatten().min();
            [schema.min_items, most]
        };
        let first = changes.len();
        self.size_changes(["minItems", "maxItems", "item"], bounds, |size, _| Probe::Items(size), changes);
        // A bound that only follows from the items is reported with them.
        if new.max_items != bounds(new)[1]
            && changes[first..].last().is_some_and(|change| matches!(change.sign, Sign::AtLeast(..)))
        {
            changes.pop();
        }

        let list_type =
            |schema: Schema| if schema.list_type == ListType::Unset { ListType::Atomic } else { schema.list_type };
        let has_keys_of = |a: Schema, b: Schema| b.list_map_keys.iter().all(|key| a.list_map_keys.contains(key));
        let (keyword, what) = match (list_type(old), list_type(new)) {
            (ListType::Map, ListType::Map) if has_keys_of(new, old) && has_keys_of(old, new) => return,
            (ListType::Map, ListType::Map) => ("x-kubernetes-list-map-keys", "has other keys"),
            (before, after) if before == after => return,
            (_, ListType::Map) => ("x-kubernetes-list-type", "is now a map list, whose keys must differ"),
            (_, ListType::Set) => ("x-kubernetes-list-type", "is now a set, whose items must differ"),
            _ => ("x-kubernetes-list-type", "is now atomic"),
        };
        let probe = if list_type(new) == ListType::Atomic { Probe::Nothing } else { Probe::Duplicates };
        changes.push(Change { caveat: Some(MERGES), ..self.change(&[keyword], what, probe, Sign::Duplicate) });
    }

    fn object_changes(&self, changes: &mut Vec<Change<'a>>) {
        let Pair { old, new, .. } = *self;
        let words = ["minProperties", "maxProperties", "field"];
        let bounds = |schema: Schema| [schema.min_properties, schema.max_properties];
        self.size_changes(words, bounds, |size, _| Probe::Fields(size), changes);

        let required_before: FxHashSet<&str> = old.keywords.required.iter().map(|name| &**name).collect();
        for entry in written(new, "required").into_iter().flat_map(|list| list.items()) {
            let Some(name) = entry.as_str().filter(|name| !required_before.contains(name)) else { continue };
            let change = self.change(&["required"], "", Probe::Absent(field(name)), Sign::Missing(name));
            let message = format!("{} is now required", data::label(&data::below(&self.place, field(name))));
            let old_span = old.property(name).and_then(Schema::node).map_or(change.old_span, key_span);
            changes.push(Change { message, old_span, new_span: value_span(entry), ..change });
        }

        if (old.map_type == MapType::Atomic) != (new.map_type == MapType::Atomic) {
            let what = if new.map_type == MapType::Atomic { "is now atomic" } else { "is no longer atomic" };
            changes.push(self.warning("x-kubernetes-map-type", what, MERGES));
        }
        if old.embedded_resource != new.embedded_resource {
            let what = if new.embedded_resource { "is now a resource" } else { "is no longer a resource" };
            let sign = Sign::Whole(&["invalid-embedded-resource", "missing-field", "unknown-field"], None);
            changes.push(self.change(&["x-kubernetes-embedded-resource"], what, Probe::Values, sign));
        }
        let keys = |schema| written(schema, PROPERTY_NAMES).map(data::from_node);
        if keys(new).is_some() && keys(new) != keys(old) {
            changes.push(self.warning(PROPERTY_NAMES, "has another schema for its keys", "some keys may be refused"));
        }
    }

    fn junctor_change(&self) -> Option<Change<'a>> {
        let branches = |schema: Schema<'a>, junctor| -> Vec<Json> {
            schema.branches(junctor).filter_map(Schema::node).map(data::from_node).collect()
        };
        let is_within = |few: &[Json], many: &[Json]| {
            let many: FxHashSet<&Json> = many.iter().collect();
            !few.is_empty() && few.iter().all(|it| many.contains(it))
        };
        let is_tighter = |junctor: &Junctor| {
            let (before, after) = (branches(self.old, *junctor), branches(self.new, *junctor));
            let is_looser = match junctor {
                Junctor::AllOf => is_within(&after, &before),
                Junctor::AnyOf => is_within(&before, &after) || is_within(&branches(self.old, Junctor::OneOf), &after),
                _ => before.len() == after.len() && is_within(&before, &after) && is_within(&after, &before),
            };
            !after.is_empty() && !is_looser
        };
        let keyword = Junctor::ALL.into_iter().find(is_tighter)?.keyword();
        let age = if self.old.keyword(keyword).is_some() { "changed" } else { "new" };
        Some(self.change(&[keyword], &format!("must now pass a {age} `{keyword}`"), Probe::Junctors, Sign::Junctors))
    }

    fn rule_changes(&self, changes: &mut Vec<Change<'a>>) {
        let spelling = |entry: Node<'a>| (text_of(entry, "rule"), logic::has_optional_old_self(entry));
        let (before, after): (FxHashSet<_>, FxHashSet<_>) =
            (self.old.rules().map(spelling).collect(), self.new.rules().map(spelling).collect());
        let mut replaced = self.old.rules().filter(|entry| !after.contains(&spelling(*entry)));
        for entry in self.new.rules().filter(|entry| !before.contains(&spelling(*entry))) {
            let replaced = replaced.next().and_then(|entry| entry.get("rule"));
            if logic::follows(entry, self.old, self.new) {
                continue;
            }
            let what = format!("must now pass the rule {}", code(text_of(entry, "rule").trim()));
            let change = self.change(&[], &what, Probe::Rule(entry), Sign::Rule(entry));
            let (old_span, new_span) = (replaced.map_or(self.old_span, value_span), entry.get("rule").map(value_span));
            changes.push(Change { old_span, new_span: new_span.unwrap_or(self.new_span), ..change });
        }
    }
}

/// A set of a few possible values cannot be long, nor can a map list with a few possible keys.
fn most_distinct_items(list: Schema) -> Option<i64> {
    let choices = |schema: Schema| {
        let count = match schema.allowed {
            Some(_) => schema.enum_values().count() as i64,
            None if schema.ty == Type::Boolean => 2,
            None if schema.ty == Type::Integer => (schema.maximum? - schema.minimum? + 1.0) as i64,
            None => return None,
        };
        count.checked_add(schema.nullable.into())
    };
    let items = list.items()?;
    match list.list_type {
        ListType::Set => choices(items),
        ListType::Map => {
            list.list_map_keys.iter().try_fold(1_i64, |count, key| count.checked_mul(choices(items.property(key)?)?))
        }
        _ => None,
    }
}
