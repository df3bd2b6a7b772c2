//! The checks that make a declared value meet a demand.

use std::cell::Cell;

use crdcheck_diagnostics::wording;
use crdcheck_order::Order;
use crdcheck_yaml::Fragment;

use super::cel;
use super::checks::Checks;
use super::demand::{Demand, Fields, Items};
use super::facts::Facts;
use super::place::Place;
use super::scalars;
use super::tagged;
use super::type_set::TypeSet;
use crate::draft::Draft;

/// A rule that could run more often than this for one object is used only where no keyword will do.
const FEW_REPEATS: u64 = 10_000;
/// Closing an object whose unknown fields are kept takes a branch for each choice of its optional fields.
const MAX_OPTIONAL_FIELDS: usize = 4;

#[derive(Clone, Copy)]
pub struct Constrainer<'a, 'p> {
    pub place: &'p Place<'a>,
    /// How often a rule here could run for one object. `None` in a branch, which can hold no rule.
    pub repeats: Option<u64>,
    /// Counts down, so that a schema whose branches multiply is given up.
    pub steps_left: &'p Cell<usize>,
    /// The fields whose type in this branch a rule checks.
    pub typed_by_rule: &'p [&'a str],
}

impl<'a, 'p> Constrainer<'a, 'p> {
    /// The checks for the place's own facts.
    pub fn outside(self) -> Checks<'a> {
        let (types, mut checks) = (self.place.solid_types(), Checks::default());
        if !types.is_declarable() && !self.place.facts.iter().any(|fact| matches!(fact, Demand::Members(_))) {
            checks.add(Checks::having_type(types, TypeSet::ALL - TypeSet::NULL));
        }
        for fact in &self.place.facts {
            checks.add(self.fact(fact, &self.place.facts, types));
        }
        if self.place.types.meets(TypeSet::NULL) {
            checks.tuck_away(&["enum"]);
        }
        checks.tuck_away(&["properties", "items"]);
        checks
    }

    /// For a value that is not null, since the server tries no branch on null.
    fn branch(self, demand: &Demand<'a>, possible: TypeSet) -> Checks<'a> {
        let own = demand.possible_types() & possible;
        if own == TypeSet::NONE || self.steps_left.get() == 0 {
            return Checks::never();
        }
        self.steps_left.set(self.steps_left.get() - 1);
        let facts = Facts::of(demand, own).demands;
        let mut checks = Checks::default();
        for fact in facts.iter().filter(|fact| !self.place.facts.contains(fact)) {
            let typed_by_rule = if matches!(fact, Demand::Fields(_)) { self.typed_by_rule } else { &[] };
            checks.add(Self { repeats: None, typed_by_rule, ..self }.fact(fact, &facts, own));
        }
        if !facts.iter().any(|fact| matches!(fact, Demand::Members(_)) && !self.place.facts.contains(fact)) {
            checks.add(Checks::having_type(own, possible));
        }
        checks
    }

    /// For a field or an item, which may be null.
    fn member(self, demand: &Demand<'a>, place: Option<&Place<'a>>, step: &str) -> Checks<'a> {
        let free = Place::free(format!("{}{step}", self.place.path));
        let place = place.unwrap_or(&free);
        let inner = Constrainer { place, repeats: None, steps_left: self.steps_left, typed_by_rule: &[] };
        let is_typed = self.typed_by_rule.iter().any(|name| step.strip_prefix('.') == Some(name));
        let possible = if is_typed { demand.possible_types() } else { TypeSet::ALL };
        let mut checks = inner.branch(demand, place.solid_types() & possible);
        if place.types.meets(TypeSet::NULL) {
            if demand.possible_types().meets(TypeSet::NULL) {
                checks.tuck_away(&["enum"]);
            } else if !checks.keywords.has("enum") {
                checks.add(Checks::lost(place, "null passes in a branch that does not allow it"));
            }
        }
        checks
    }

    /// `siblings` hold beside it.
    fn fact(self, fact: &Demand<'a>, siblings: &[Demand], types: TypeSet) -> Checks<'a> {
        let branches = |all: &[Demand<'a>]| all.iter().map(|branch| self.branch(branch, types)).collect();
        match fact {
            Demand::Outer(name, _) if self.repeats.is_none() && name.starts_with("x-") => {
                Checks::lost(self.place, format!("a branch cannot have {}", wording::code(name)))
            }
            Demand::Types(own) if !own.meets(types) => Checks::never(),
            _ if !fact.judged_types().meets(types) => Checks::default(),
            Demand::Members(members) => {
                let solid = self.place.solid_types();
                let all = if solid.is_declarable() { solid } else { TypeSet::ALL - TypeSet::NULL };
                let all = if all == TypeSet::FRACTION { TypeSet::NUMBER } else { all };
                let own: Vec<_> = members.iter().copied().filter(|it| types.meets(TypeSet::of(it.0))).collect();
                scalars::members(&own, all)
            }
            Demand::Limit("uniqueItems", _) if self.place.is_set => Checks::default(),
            Demand::Limit("uniqueItems", _) => {
                self.rule("self.all(a, self.exists_one(b, a == b))", "the items must differ from each other")
            }
            Demand::Limit(keyword, value) => scalars::limit(keyword, value.0, self.place, types, self.affords_rules()),
            Demand::Required(names) => Checks::required(names),
            Demand::Fields(fields) => self.named_fields(fields, types).and(self.other_fields(fields, siblings)),
            Demand::Keys(keys) => self.each_key(cel::condition(keys, "key", TypeSet::STRING)),
            Demand::Items(items) => self.items(items),
            Demand::Count(item, least, most) => self.count(item, *least, *most),
            Demand::AnyOf(all) | Demand::OneOf(all) if let Some(tag) = tagged::discriminator(all) => {
                self.tagged_union(all, tag, types)
            }
            Demand::AnyOf(all) => Checks::any(branches(all)),
            Demand::OneOf(all) => Checks::one(branches(all)),
            Demand::Not(inner) => self.branch(inner, types).negated(),
            Demand::Cut => Checks::lost(self.place, "a CRD cannot be recursive, so what lies below is kept unchecked"),
            Demand::Lost(reason) => Checks::lost(self.place, *reason),
            Demand::Types(_) | Demand::AllOf(_) | Demand::Outer(..) | Demand::Written(_) => Checks::default(),
        }
    }

    fn tagged_union(self, branches: &[Demand<'a>], tag: &str, types: TypeSet) -> Checks<'a> {
        let (mut checks, mut all) = (Checks::default(), Vec::new());
        for branch in branches {
            let mut typed_by_rule = Vec::new();
            if self.affords_rules() && self.place.types.is_declarable() {
                for (name, rule) in tagged::type_rules(branch, tag, self.place) {
                    typed_by_rule.push(name);
                    checks.add(rule);
                }
            }
            let mut branch = Constrainer { typed_by_rule: &typed_by_rule, ..self }.branch(branch, types);
            // No value can pass two of them, so a branch that passes too much does no harm to the others.
            checks.losses.append(&mut branch.losses);
            all.push(branch);
        }
        Checks::one(all).and(checks)
    }

    fn affords_rules(self) -> bool {
        self.repeats.is_some_and(|repeats| repeats <= FEW_REPEATS)
    }

    fn rule(self, rule: &str, message: &str) -> Checks<'a> {
        if self.repeats.is_some() && self.place.is_typed() {
            Checks::rule(rule, message)
        } else {
            Checks::lost(self.place, format!("no rule can check here that {message}"))
        }
    }

    fn named_fields(self, fields: &Fields<'a>, types: TypeSet) -> Checks<'a> {
        let (mut checks, mut properties, mut absent) = (Checks::default(), Draft::default(), Vec::new());
        // Then `other_fields` refuses every field that is not named, by counting.
        let is_counted = self.place.preserves
            && fields.others.as_ref().is_some_and(Demand::is_nothing)
            && fields.patterned.is_empty()
            && fields.named.len() <= MAX_OPTIONAL_FIELDS;
        for name in self.judged_names(fields) {
            let (Some(demand), place) = (fields.of(name), self.place.field(name)) else { continue };
            let is_counted_out = is_counted && fields.named.get(name).is_none();
            if is_counted_out || (place.is_none() && !self.place.preserves) {
                continue;
            }
            if !demand.possible_types().meets(place.map_or(TypeSet::ALL, |place| place.types)) {
                absent.push(Checks::required(&[name]));
                continue;
            }
            let field = self.member(&demand, place, &format!(".{name}"));
            checks.losses.extend(field.losses);
            if name == "metadata" && !field.keywords.is_empty() {
                checks.add(Checks::lost(self.place, "a branch cannot check a field named `metadata`"));
            } else if !field.keywords.is_empty() {
                properties.entries.push((name.to_owned(), field.keywords.into()));
            }
        }
        if !properties.is_empty() {
            checks.add(Checks::keyword("properties", properties.into()));
        }
        if !absent.is_empty() {
            let is_object = Checks::having_type(TypeSet::OBJECT, types);
            checks.add(Checks::any(absent).and(is_object).negated());
        }
        checks
    }

    /// The declared fields that `fields` may bear on, in their order, and then its own that are not declared.
    fn judged_names(self, fields: &Fields<'a>) -> Vec<&'a str> {
        let declared = &self.place.fields;
        let own = fields.named.iter().map(|field| field.0);
        let mut positions: Vec<usize> = if fields.others.is_none() && fields.patterned.is_empty() {
            own.clone().filter_map(|name| declared.position(name)).collect()
        } else {
            (0..declared.len()).collect()
        };
        positions.order();
        positions.dedup();
        positions.into_iter().map(|at| declared[at].0).chain(own.filter(|name| declared.get(name).is_none())).collect()
    }

    /// The fields that are not declared one by one: those of a map, or those that are preserved.
    fn other_fields(self, fields: &Fields<'a>, siblings: &[Demand]) -> Checks<'a> {
        let values = self.place.values.as_deref();
        if values.is_none() && !self.place.preserves {
            return Checks::default();
        }
        let names: Vec<&str> = fields.named.iter().map(|field| field.0).collect();
        let is_closed = fields.others.as_ref().is_some_and(Demand::is_nothing);
        if is_closed && fields.patterned.is_empty() {
            return only_fields(&names, siblings, self.place);
        }
        let known_key = || {
            let named = (!names.is_empty()).then(|| Some(cel::one_of_names("key", &names)));
            let patterned = fields.patterned.iter().map(|field| cel::matching("key", field.0));
            named.into_iter().chain(patterned).collect::<Option<Vec<_>>>()
        };
        let mut checks = if is_closed { self.each_key(known_key().map(cel::either)) } else { Checks::default() };
        for (pattern, demand) in &fields.patterned {
            checks.add(self.each_value(demand, cel::matching("key", pattern).map(|key| vec![cel::negated(key)])));
        }
        if let Some(others) = fields.others.as_ref().filter(|others| !others.is_nothing()) {
            checks.add(self.each_value(others, known_key()));
        }
        checks
    }

    fn each_key(self, condition: Option<cel::Condition>) -> Checks<'a> {
        match condition {
            Some(key) if key.cel.is_empty() => Checks::default(),
            Some(key) if self.place.values.is_some() => {
                self.rule(&format!("self.all(key, {})", key.cel), &format!("each key must {}", key.words))
            }
            _ => Checks::lost(self.place, "the keys are not checked"),
        }
    }

    /// `exempt` are the conditions under which a key's value is not meant.
    fn each_value(self, demand: &Demand<'a>, exempt: Option<Vec<cel::Condition>>) -> Checks<'a> {
        let values = self.place.values.as_deref();
        if self.member(demand, values, "[*]").is_trivial() {
            return Checks::default();
        }
        let value = values.and_then(|values| cel::condition(demand, "self[key]", values.types));
        let (Some(mut terms), Some(value)) = (exempt, value) else {
            return Checks::lost(self.place, "the values of the other fields are not fully checked");
        };
        let keys: Vec<_> = terms.iter().map(|term| format!("its key must {}, or ", term.words)).collect();
        let message = format!("for each field, {}its value must {}", keys.concat(), value.words);
        terms.push(value);
        let condition = cel::either(terms).cel;
        if condition.is_empty() {
            Checks::default()
        } else {
            self.rule(&format!("self.all(key, {condition})"), &message)
        }
    }

    fn items(self, items: &Items<'a>) -> Checks<'a> {
        let (place, count, mut checks) = (self.place.items.as_deref(), items.first.len(), Checks::default());
        let as_rule = |demand: &Demand<'a>, subject: &str, label: &str, wrap: &dyn Fn(&str) -> String| {
            if self.member(demand, place, "[*]").is_trivial() {
                return Checks::default();
            }
            match place.and_then(|place| cel::condition(demand, subject, place.types)) {
                Some(item) if item.cel.is_empty() => Checks::default(),
                Some(item) => self.rule(&wrap(&item.cel), &format!("{label} must {}", item.words)),
                None => Checks::lost(self.place, format!("{label} may be whatever another item may be")),
            }
        };
        for (index, demand) in items.first.iter().enumerate() {
            let wrap = |condition: &str| format!("size(self) <= {index} || {condition}");
            checks.add(as_rule(demand, &format!("self[{index}]"), &format!("item {index}"), &wrap));
        }
        if items.others.is_nothing() {
            checks.add(Checks::keyword("maxItems", Fragment::Int(count as i64)));
        } else if count > 0 {
            let wrap = |condition: &str| format!("self.all(index, item, index < {count} || {condition})");
            checks.add(as_rule(&items.others, "item", &format!("each item from {count} on"), &wrap));
        } else {
            let each = self.member(&items.others, place, "[*]");
            checks.losses.extend(each.losses);
            if !each.keywords.is_empty() {
                checks.add(Checks::keyword("items", each.keywords.into()));
            }
        }
        checks
    }

    fn count(self, item: &Demand<'a>, least: i64, most: Option<i64>) -> Checks<'a> {
        let condition = self.place.items.as_ref().and_then(|items| cel::condition(item, "item", items.types));
        let Some(cel::Condition { cel, words }) = condition.filter(|condition| !condition.cel.is_empty()) else {
            return Checks::lost(self.place, "`minContains` and `maxContains` are not checked");
        };
        let rule = |operator, relation, count| {
            let rule = format!("size(self.filter(item, {cel})) {operator} {count}");
            self.rule(&rule, &format!("{relation} {count} of the items must {words}"))
        };
        let lower = if least > 1 { rule(">=", "at least", least) } else { Checks::default() };
        lower.and(most.map_or_else(Checks::default, |most| rule("<=", "at most", most)))
    }
}

/// An object has no other fields if it has as many as there are of these in it.
fn only_fields<'a>(names: &[&str], siblings: &[Demand], place: &Place) -> Checks<'a> {
    let at_most = |count: usize| Checks::keyword("maxProperties", Fragment::Int(count as i64));
    let is_required = |name: &&str| siblings.iter().any(|it| matches!(it, Demand::Required(all) if all.contains(name)));
    let (required, optional): (Vec<&str>, Vec<&str>) = names.iter().copied().partition(is_required);
    if optional.len() > MAX_OPTIONAL_FIELDS {
        return at_most(names.len()).and(Checks::lost(place, "unknown fields are kept, and not refused"));
    }
    let choice = |bits: usize| {
        let present: Vec<&str> = (0..optional.len()).filter(|at| bits >> at & 1 == 1).map(|at| optional[at]).collect();
        Checks::required(&present).and(at_most(required.len() + present.len()))
    };
    Checks::any((0..1 << optional.len()).map(choice).collect())
}
