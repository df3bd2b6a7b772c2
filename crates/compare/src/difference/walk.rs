//! Pairing the fields, entries and items of two schemas.

use crdcheck_core::wording;
use crdcheck_model::{Schema, Type, key_span};

use super::change::{Change, Probe, Sign};
use super::keywords::Pair;
use crate::data::{self, Step, below, field};
use crate::shape;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Everything,
    /// What the storage version does to an object: it prunes and defaults, but validates nothing.
    Coercion,
}

pub fn walk<'a>(pair: &Pair<'a>, scope: Scope, changes: &mut Vec<Change<'a>>) {
    if scope == Scope::Everything {
        changes.extend(pair.type_change());
        if shape::types(pair.old).iter().any(|ty| pair.shares(*ty)) {
            pair.keyword_changes(changes);
        }
    }
    if pair.shares(Type::Array) {
        step_into(pair, Step::Index(0), scope, changes);
    }
    if !pair.shares(Type::Object) {
        return;
    }
    let Pair { old, new, .. } = *pair;
    let added = || new.properties().filter(|(name, _)| old.property(name).is_none());
    for (name, _) in old.properties().chain(added()) {
        if !shape::is_identity(old, name) || !shape::is_identity(new, name) {
            step_into(pair, field(name), scope, changes);
        } else if scope == Scope::Everything {
            identity(pair, name, changes);
        }
    }
    if old.values().is_some() && new.values().is_some() {
        step_into(pair, Step::Entry, scope, changes);
    } else if shape::is_open(old) {
        let is_free = |name: &String| old.property(name).is_none() && new.property(name).is_none();
        let name = (1..).map(|length| "x".repeat(length)).find(is_free).unwrap_or_default();
        if shape::is_open(new) {
            step_into(pair, field(&name), scope, changes);
        } else {
            let keywords = ["x-kubernetes-preserve-unknown-fields", "additionalProperties"];
            let (probe, sign) = (Probe::Present(field(&name)), Sign::Child(field(&name)));
            changes.push(pair.change(&keywords, "no longer keeps fields that it does not declare", probe, sign));
        }
    }
    // Every object gains a new field that has a default, and that counts towards the limit.
    if let Some(most) = new.max_properties
        && old.max_properties.is_some_and(|before| before <= most)
        && let Some((name, _)) = added().find(|(_, child)| child.default.is_some())
        && scope == Scope::Everything
    {
        let what = format!("now gets a default for {}, which counts towards `maxProperties`", wording::code(name));
        let probe = Probe::Fields(shape::size(old.max_properties, 0));
        let new_span = paired(pair, field(name), old, new.property(name).unwrap_or(new)).new_span;
        changes.push(Change { new_span, ..pair.change(&["maxProperties"], &what, probe, Sign::Fault("wrong-size")) });
    }
}

fn paired<'a>(parent: &Pair<'a>, step: Step, old: Schema<'a>, new: Schema<'a>) -> Pair<'a> {
    let span = |schema: Schema| if shape::is_undeclared(schema) { None } else { schema.node().map(key_span) };
    let (old_span, new_span) = (span(old).unwrap_or(parent.old_span), span(new).unwrap_or(parent.new_span));
    Pair { place: below(&parent.place, step), old, new, old_span, new_span }
}

fn step_into<'a>(parent: &Pair<'a>, step: Step, scope: Scope, changes: &mut Vec<Change<'a>>) {
    // No old object has a field that is new.
    let Some(old) = shape::child(parent.old, &step) else { return };
    let new = shape::child(parent.new, &step);
    let pair = paired(parent, step.clone(), old, new.unwrap_or(shape::anything()));
    // Whether a value is there at all is judged in its parent.
    let in_parent = |keyword: &str, what: &str, probe| Change {
        place: parent.place.clone(),
        old: parent.old,
        new: parent.new,
        ..pair.change(&[keyword], what, probe, Sign::Child(step.clone()))
    };
    let Some(new) = new else { return changes.push(in_parent("", "is removed", Probe::Present(step.clone()))) };
    if shape::is_undeclared(old) {
        if !shape::is_undeclared(new) {
            let what = "could hold anything, and now has a schema";
            changes.push(match pair.type_change() {
                Some(_) if scope == Scope::Everything => {
                    pair.change(&[], what, Probe::Values, Sign::Fault("wrong-type"))
                }
                _ => in_parent("", what, Probe::Absent(step.clone())),
            });
        }
        return;
    }

    let default = |schema: Schema<'a>| schema.default_value().map(data::from_node);
    if default(old) != default(new) {
        let what = match new.default_value() {
            Some(value) => format!("now defaults to {}", wording::choice(value)),
            None => "no longer has a default".to_owned(),
        };
        changes.push(in_parent("default", &what, Probe::Absent(step.clone())));
    } else if old.nullable != new.nullable {
        let what =
            if new.nullable { "now keeps a null, which was dropped or defaulted" } else { "can no longer be null" };
        changes.push(in_parent("nullable", what, Probe::Absent(step.clone())));
    }
    walk(&pair, scope, changes);
}

/// A resource always has these fields, and a schema can only limit its name and its type.
fn identity<'a>(parent: &Pair<'a>, name: &str, changes: &mut Vec<Change<'a>>) {
    let (Some(old), Some(new)) = (shape::child(parent.old, &field(name)), parent.new.property(name)) else { return };
    let pair = paired(parent, field(name), old, new);
    if name != "metadata" {
        return pair.keyword_changes(changes);
    }
    for (name, new) in new.properties() {
        let old = old.property(name).unwrap_or(shape::any_text());
        paired(&pair, field(name), old, new).keyword_changes(changes);
    }
}
