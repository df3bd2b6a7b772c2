//! Declares a value outside the junctors: its type, its fields and items, and its description and default.

use std::cell::Cell;

use crdcheck_model::VALIDATIONS;
use crdcheck_yaml::{Fragment, Node, Span};
use rustc_hash::FxHashSet;

use super::checks::Checks;
use super::constrain::Constrainer;
use super::demand::{Demand, Json};
use super::distinct::distinct;
use super::facts::Facts;
use super::named::Named;
use super::place::Place;
use super::project::{Member, project};
use super::refusal::{MAX_SCHEMAS, MAX_WIDTH};
use super::trial::Trial;
use super::type_set::TypeSet;
use crate::draft::{Draft, string, text};
use crate::keywords::{INT_OR_STRING, JUNCTORS, LIST_TYPE, PRESERVE};

const MAP_TYPE: &str = "x-kubernetes-map-type";

/// Something that the JSON Schema says and the CRD does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loosening {
    /// The field, as in `spec.ports[*].name`.
    pub path: String,
    /// Its schema in the source, or the nearest one around it.
    pub span: Span,
    pub message: String,
}

pub struct Declarer<'t> {
    pub trial: &'t Trial,
    pub steps_left: Cell<usize>,
    /// The path of each loosened field, and why.
    pub losses: Vec<(String, String)>,
    /// Where each field's schema is written.
    pub spans: Vec<(String, Span)>,
}

/// What a value's surroundings mean for it.
#[derive(Clone)]
pub struct Setting {
    pub path: String,
    /// How many such values one object can hold.
    pub repeats: u64,
    /// The list around it preserves unknown fields, which reaches its items.
    pub is_preserved: bool,
    /// Adding a field to it could change the verdict on something around it.
    pub bars_defaults: bool,
}

impl Setting {
    fn of_members(&self, outer: &Place, bound: &str) -> Self {
        let most = outer.facts.iter().find_map(|fact| match fact {
            Demand::Limit(keyword, most) if *keyword == bound => most.0.as_i64()?.try_into().ok(),
            _ => None,
        });
        let repeats = self.repeats.saturating_mul(most.unwrap_or(u64::MAX));
        Self { path: format!("{}[*]", self.path), repeats, is_preserved: false, ..*self }
    }
}

impl<'t> Declarer<'t> {
    pub fn new(trial: &'t Trial) -> Self {
        Self { trial, steps_left: Cell::new(10 * MAX_SCHEMAS), losses: Vec::new(), spans: Vec::new() }
    }

    pub fn declare<'a>(&mut self, demand: &Demand<'a>, mut setting: Setting) -> (Draft<'a>, Place<'a>) {
        let mut place = Place { types: demand.possible_types(), ..Place::free(setting.path.clone()) };
        let Some(steps_left) = self.steps_left.get().checked_sub(5) else {
            self.steps_left.set(0);
            return (Draft::default(), place);
        };
        self.steps_left.set(steps_left);
        let (solid, earlier_losses) = (place.solid_types(), self.losses.len());
        let Facts { demands, branch_prose } =
            Facts::of(demand, if solid == TypeSet::NONE { TypeSet::NULL } else { solid });
        setting.bars_defaults |=
            demands.iter().any(|fact| matches!(fact, Demand::Members(_) | Demand::Limit("uniqueItems", _)))
                && solid.meets(TypeSet::OBJECT | TypeSet::ARRAY);
        place.facts = demands;

        let mut draft = self.describe(&place, &branch_prose);
        declare_type(&mut draft, &place);
        place.preserves = setting.is_preserved || !solid.is_declarable();
        let mut structure = Draft::default();
        if solid.meets(TypeSet::OBJECT) {
            self.declare_fields(demand, &mut structure, &mut place, &setting);
        }
        if solid.meets(TypeSet::ARRAY) {
            self.declare_items(demand, &mut structure, &mut place, &setting);
        }
        if (place.preserves && solid == TypeSet::OBJECT && !setting.is_preserved) || !solid.is_declarable() {
            draft.set(PRESERVE, Fragment::Bool(true));
        }
        let constrainer = Constrainer {
            place: &place,
            repeats: Some(setting.repeats),
            steps_left: &self.steps_left,
            typed_by_rule: &[],
        };
        let mut checks = constrainer.outside();
        for fact in &place.facts {
            match fact {
                Demand::Outer(VALIDATIONS, rules) => checks.add(Checks::keyword(VALIDATIONS, Fragment::Copy(rules.0))),
                Demand::Outer(name, value) if !draft.has(name) => draft.set(name, Fragment::Copy(value.0)),
                _ => {}
            }
        }
        self.losses.append(&mut checks.losses);
        let of_defaults =
            drop_risky_defaults(demand, &mut structure, &checks.keywords, &setting, &self.losses[earlier_losses..]);
        self.losses.extend(of_defaults);
        let (late, early): (Vec<_>, Vec<_>) = checks
            .keywords
            .entries
            .into_iter()
            .partition(|it| JUNCTORS.contains(&&*it.0) || matches!(&*it.0, "not" | VALIDATIONS));
        draft.entries.extend(early);
        structure.entries.into_iter().chain(late).for_each(|(name, value)| draft.set(&name, value));
        if draft.has("default") && !self.trial.accepts_default(&draft) {
            draft.remove("default");
            self.losses.push((setting.path, "the default is dropped, since its own schema refuses it".to_owned()));
        }
        (draft, place)
    }

    fn describe<'a>(&mut self, place: &Place<'a>, branch_prose: &[String]) -> Draft<'a> {
        let written =
            place.facts.iter().filter_map(|fact| if let Demand::Written(it) = fact { Some(it.0) } else { None });
        let schemas: Vec<Node> = written.collect();
        self.spans.extend(schemas.first().map(|schema| (place.path.clone(), schema.span())));
        let mut draft = Draft::default();
        for description in schemas.iter().filter_map(|schema| schema.get("description")) {
            match description.as_str() {
                Some(text) if draft.has("description") => draft.describe(text),
                Some(_) => draft.set("description", Fragment::Copy(description)),
                None => {}
            }
        }
        let lines = distinct(branch_prose.iter().map(String::as_str).collect());
        draft.describe(&lines.join("\n"));
        for name in ["title", "example", "externalDocs"] {
            let value = schemas.iter().find_map(|schema| schema.get(name));
            if let Some(value) = value.filter(|value| name != "title" || value.as_str().is_some()) {
                draft.set(name, Fragment::Copy(value));
            }
        }
        draft
    }

    fn declare_fields<'a>(
        &mut self,
        demand: &Demand<'a>,
        draft: &mut Draft<'a>,
        place: &mut Place<'a>,
        setting: &Setting,
    ) {
        let (named, mentioned) = field_names(demand);
        if mentioned.len() > MAX_WIDTH {
            return self.steps_left.set(0);
        }
        let field = |name| project(demand, Member::Field(name)).unwrap_or(Demand::ANYTHING);
        let others = project(demand, Member::OtherField);
        match others {
            None if named.is_empty() => place.preserves = true,
            None => {}
            Some(others) if others.is_nothing() && (place.preserves || !mentioned.is_empty()) => {}
            Some(others) if others.is_nothing() => draft.set("maxProperties", Fragment::Int(0)),
            Some(others) if others.is_anything() => place.preserves = true,
            Some(others) => {
                // A CRD has either fields or a map, so fields that are like the map's values become part of it.
                let values = Demand::any(named.iter().map(|name| field(name)).chain([others]).collect());
                if named.is_empty() || values.possible_types().is_declarable() {
                    let (schema, values) =
                        self.declare(&values.without_default(), setting.of_members(place, "maxProperties"));
                    draft.set("additionalProperties", schema.into());
                    place.values = Some(Box::new(values));
                    return;
                }
                place.preserves = true;
            }
        }
        let mut properties = Draft::default();
        for name in mentioned {
            let inner = Setting { path: format!("{}.{name}", setting.path), is_preserved: false, ..*setting };
            let (schema, field) = self.declare(&field(name), inner);
            properties.entries.push((name.to_owned(), schema.into()));
            place.fields.push(name, field);
        }
        if !properties.is_empty() {
            draft.set("properties", properties.into());
        }
    }

    fn declare_items<'a>(
        &mut self,
        demand: &Demand<'a>,
        draft: &mut Draft<'a>,
        place: &mut Place<'a>,
        setting: &Setting,
    ) {
        let item = project(demand, Member::Item).unwrap_or(Demand::ANYTHING);
        if item.is_anything() && place.solid_types() != TypeSet::ARRAY {
            return;
        }
        let inner = Setting { is_preserved: place.preserves, ..setting.of_members(place, "maxItems") };
        let (mut schema, items) = self.declare(&item.without_default(), inner);
        let is_unique = |fact: &Demand| matches!(fact, Demand::Limit("uniqueItems", _));
        let list_type = place
            .facts
            .iter()
            .find_map(|it| if let Demand::Outer(LIST_TYPE, Json(it)) = it { it.as_str() } else { None });
        let can_be_set =
            place.solid_types() == TypeSet::ARRAY && !items.types.meets(TypeSet::NULL) && !schema.has(LIST_TYPE);
        place.is_set = matches!(list_type, Some("set" | "map"));
        if can_be_set && list_type.is_none() && place.facts.iter().any(is_unique) {
            place.is_set = true;
            draft.set(LIST_TYPE, string("set"));
            if items.types == TypeSet::OBJECT {
                schema.set_after("type", MAP_TYPE, string("atomic"));
            }
        }
        draft.set("items", schema.into());
        place.items = Some(Box::new(items));
    }
}

/// The server adds defaults before it validates, so one must not bear on a check of the object as a whole.
/// Returns what is lost, but for the defaults that `known` tells of.
fn drop_risky_defaults(
    demand: &Demand,
    structure: &mut Draft,
    checks: &Draft,
    setting: &Setting,
    known: &[(String, String)],
) -> Vec<(String, String)> {
    let (mut with_default, mut losses) = (Vec::new(), Vec::new());
    demand.each(&mut |part| {
        let Demand::Fields(fields) = part else { return };
        let has_default = |field: &Demand| field.parts().iter().any(|it| matches!(it, Demand::Outer("default", _)));
        with_default.extend(fields.named.iter().filter(|field| has_default(&field.1)).map(|field| field.0));
    });
    if with_default.is_empty() {
        return losses;
    }
    let (declared, required) = (structure.map("properties"), checks.list("required"));
    let fields: Named<_> = declared.entries.iter().map(|(name, field)| (&**name, field)).collect();
    let required: FxHashSet<&str> = required.iter().filter_map(text).collect();
    let known: FxHashSet<&str> =
        known.iter().filter(|loss| loss.1.starts_with("the default")).map(|loss| &*loss.0).collect();
    let mut properties = declared.clone();
    for name in distinct(with_default) {
        let mut field = fields.get(name).map(|field| Draft::of(field)).unwrap_or_default();
        let message = match fields.position(name) {
            _ if !field.has("default") => {
                "the default is dropped, since it would be added to values that it is not meant for"
            }
            Some(at) if setting.bars_defaults || checks.has("maxProperties") || branches_mention(checks, name) => {
                field.remove("default");
                properties.entries[at].1 = field.into();
                "the default is dropped, since adding it could make a valid object fail"
            }
            _ if required.contains(name) => {
                "it is required, but may now be left out, since the server adds its default first"
            }
            _ => continue,
        };
        let path = format!("{}.{name}", setting.path);
        if !known.contains(&*path) {
            losses.push((path, message.to_owned()));
        }
    }
    if !properties.is_empty() {
        structure.set("properties", properties.into());
    }
    losses
}

fn declare_type(draft: &mut Draft, place: &Place) {
    let solid = place.solid_types();
    if let Some(name) = solid.name() {
        draft.set("type", string(name));
    } else if solid == TypeSet::INT_OR_STRING {
        draft.set(INT_OR_STRING, Fragment::Bool(true));
    }
    if place.types.meets(TypeSet::NULL) {
        draft.set("nullable", Fragment::Bool(true));
    }
    for fact in &place.facts {
        if let Demand::Limit("format", format) = fact
            && let Some(name @ ("int32" | "int64" | "float" | "double")) = format.0.as_str()
            && solid == if name.starts_with("int") { TypeSet::INTEGER } else { TypeSet::NUMBER }
        {
            draft.set("format", string(name));
        }
    }
}

/// The fields that have a schema, and all that must be declared so as not to be pruned.
fn field_names<'a>(demand: &Demand<'a>) -> (Vec<&'a str>, Vec<&'a str>) {
    let (mut named, mut required) = (Vec::new(), Vec::new());
    demand.each(&mut |part| match part {
        Demand::Fields(fields) => named.extend(fields.named.iter().map(|field| field.0)),
        Demand::Required(names) => required.extend(names.iter()),
        _ => {}
    });
    let mut seen = FxHashSet::default();
    named.retain(|name| seen.insert(*name));
    required.retain(|name| seen.insert(*name));
    let mentioned = [&named[..], &required].concat();
    (named, mentioned)
}

fn branches_mention(checks: &Draft, name: &str) -> bool {
    let mut branches = JUNCTORS.iter().flat_map(|junctor| checks.list(junctor)).chain(checks.get("not").cloned());
    branches.any(|branch| {
        let branch = Draft::of(&branch);
        branch.map("properties").has(name)
            || branch.has("maxProperties")
            || branch.list("required").iter().any(|it| text(it) == Some(name))
            || branches_mention(&branch, name)
    })
}
