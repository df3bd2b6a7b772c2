//! Comparing a field with the stored object's, as the server does once both have their defaults.

use crdcheck_diagnostics::{Reason, wording};
use crdcheck_model::Step;
use crdcheck_yaml::{Kind, Node};

use super::defaults;
use super::field::Field;
use super::outcome::Outcome;
use crdcheck_checks::metadata::IMMUTABLE_FIELD;

impl<'a> Field<'a> {
    /// An update may not change this field.
    #[inline(never)]
    pub fn immutable(self) -> Outcome<'a> {
        self.immutable_but(&[])
    }

    /// The same, apart from the fields with these names, at any depth outside a volume.
    #[inline(never)]
    pub fn immutable_but(self, free: &[&str]) -> Outcome<'a> {
        let Some(changed) = self.change(free) else { return self.passes() };
        let mut message = format!("an update cannot change {}", changed.path().label());
        if changed.reported_path() != self.reported_path() {
            message += &format!(" in {}", self.path().label());
        }
        let outcome = changed.reported_at(self).jointly().error(&IMMUTABLE_FIELD, Reason::Invalid, &message);
        match changed.stored().node().filter(|old| old.is_empty() && old.kind() != Kind::Map) {
            Some(old) if !holds_secrets(self) => outcome.help(&format!("it was {}", wording::value(old))),
            _ => outcome,
        }
    }

    /// The same for a map where the server tells `{}` from the nothing that it stored.
    #[inline(never)]
    pub fn strictly_immutable(self) -> Outcome<'a> {
        if self.is_update() && self.is_set() && self.is_empty() && !self.stored().is_set() {
            return self.cannot_change("cannot be added in an update, even empty").removable();
        }
        self.immutable()
    }

    /// An update makes a change here that the server does not allow.
    #[inline(never)]
    pub fn cannot_change(self, problem: &str) -> Outcome<'a> {
        self.jointly().error(&IMMUTABLE_FIELD, Reason::Invalid, &self.sentence(problem))
    }

    /// False on a create.
    pub fn is_changed(self) -> bool {
        self.change(&[]).is_some()
    }

    /// For a rule that the server does not apply to what is stored already.
    #[inline(never)]
    pub fn ratcheted(self) -> Field<'a> {
        self.when(!self.is_update() || self.is_changed() || self.is_set() != self.stored().is_set())
    }

    fn change(self, free: &[&str]) -> Option<Field<'a>> {
        if !self.is_update() || self.is_skipped() {
            return None;
        }
        first_change(self, self.path().parent.map_or("", |parent| defaults::owner_name(parent)), free)
    }
}

fn holds_secrets(field: Field) -> bool {
    matches!(field.name(), "data" | "stringData")
}

/// A zero value counts as absent unless it is known not to, so a change may be missed, but none is made up.
fn first_change<'a>(new: Field<'a>, owner: &str, free: &[&str]) -> Option<Field<'a>> {
    let old = new.stored();
    if matches!(new.path().step, Step::Key(_)) && defaults::is_free_map(owner) {
        return (new.path().id.is_some() != old.path().id.is_some() || new.str() != old.str()).then_some(new);
    }
    // Within these, the same names mean other fields.
    let free = if matches!(new.name(), "ephemeralContainers" | "limits" | "volumes") { &[] } else { free };
    let is = |kind| [new, old].iter().any(|side| side.node().map(Node::kind) == Some(kind));
    if is(Kind::List) {
        let [items, old_items] = defaults::kept_items(new);
        if items.len() != old_items.len() {
            return Some(new);
        }
        return items.iter().zip(old_items).find_map(|(item, old)| first_change(item.replacing(old), new.name(), free));
    }
    if !is(Kind::Map) {
        return (!is_same_scalar(new, old, owner)).then_some(new);
    }
    // An `affinity` may come and go with its `nodeAffinity`.
    let holds_free_field = new.name() == "affinity" && free.contains(&"nodeAffinity");
    if new.is_set() != old.is_set() && defaults::is_pointer(owner, new) && !holds_free_field {
        return Some(new);
    }
    let owner = if new.name().is_empty() { owner } else { new.name() };
    let removed = old.entries().filter(|entry| new.get(entry.name()).path().id.is_none());
    let mut names = new.entries().chain(removed).map(Field::name);
    if defaults::is_free_map(new.name()) {
        return names.find_map(|name| first_change(new.key(name), owner, free));
    }
    names
        .filter(|name| !free.contains(name) && !defaults::is_derived(new, name))
        .find_map(|name| first_change(new.get(name), owner, free))
}

fn is_same_scalar(new: Field, old: Field, owner: &str) -> bool {
    let is_same_amount = || new.thousandths().unwrap_or(0) == old.thousandths().unwrap_or(0);
    match new.name() {
        _ if defaults::is_resource_list(owner) => {
            return new.path().id.is_some() == old.path().id.is_some() && is_same_amount();
        }
        "sizeLimit" => return new.is_set() == old.is_set() && is_same_amount(),
        "divisor" => return is_same_amount(),
        _ => {}
    }
    let (is_pointer, default) = (defaults::is_pointer(owner, new), defaults::of(owner, new));
    if is_pointer && default.is_empty() && new.is_set() != old.is_set() {
        return false;
    }
    let text = |side: Field| match (side.int(), side.bool()) {
        _ if !side.is_set() || (side.is_empty() && !is_pointer) => default.to_owned(),
        (Some(number), _) => number.to_string(),
        (_, Some(truth)) => truth.to_string(),
        _ => side.str().to_owned(),
    };
    text(new) == text(old)
}
