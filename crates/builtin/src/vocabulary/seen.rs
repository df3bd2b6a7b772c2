//! Names that must be unique, or that other fields refer to.

use crdcheck_diagnostics::{Reason, wording};
use rustc_hash::FxHashMap;

use super::codes::{DUPLICATE_ENTRY, IGNORED_FIELD, UNKNOWN_REFERENCE};
use super::field::Field;
use super::outcome::Outcome;

/// Where each text was first seen.
#[derive(Default)]
pub struct Seen<'a>(FxHashMap<&'a str, Field<'a>>);

impl<'a> Seen<'a> {
    /// Notes `field` under `key`, unless an earlier one is there, which it then gives.
    #[inline(never)]
    pub fn earlier(&mut self, key: &'a str, field: Field<'a>) -> Option<Field<'a>> {
        let first = self.get(key);
        if first.is_none() {
            self.0.insert(key, field);
        }
        first
    }

    #[inline(never)]
    pub fn get(&self, key: &str) -> Option<Field<'a>> {
        self.0.get(key).copied()
    }

    /// Notes `field` under `key`, and gives the one that was there.
    pub fn replace(&mut self, key: &'a str, field: Field<'a>) -> Option<Field<'a>> {
        self.0.insert(key, field)
    }

    /// For a repeat that the server only warns about. The `consequence` continues the message.
    #[inline(never)]
    pub fn warn_if_repeated(&mut self, field: Field<'a>, consequence: &str) {
        if field.is_skipped() {
            return;
        }
        if let Some(first) = self.earlier(field.str(), field) {
            let problem = format!("repeats {}{consequence}", field.shown());
            field.jointly().warn(&IGNORED_FIELD, &problem).related(first, "first used here");
        }
    }

    /// The string in this field must be new.
    #[inline(never)]
    pub fn unique(&mut self, field: Field<'a>) -> Outcome<'a> {
        self.unique_as(field.str(), field)
    }

    /// The same for a key that is made of several values.
    #[inline(never)]
    pub fn unique_as(&mut self, key: &str, field: Field<'a>) -> Outcome<'a> {
        if field.is_skipped() {
            return field.passes();
        }
        let Some(first) = self.earlier(field.arena().alloc_str(key), field) else { return field.passes() };
        let message = field.sentence(&format!("repeats {}", wording::code(key)));
        field.jointly().error(&DUPLICATE_ENTRY, Reason::Duplicate, &message).related(first, "first used here")
    }
}

impl<'a> Field<'a> {
    /// No two items of this list may have the same string in that field.
    #[inline(never)]
    pub fn unique_by(self, name: &'a str) {
        if self.len() < 2 {
            return;
        }
        let mut seen = Seen::default();
        for item in self.items() {
            seen.unique(item.get(name).unless_empty());
        }
    }

    /// This field names an item that `list` does not have.
    #[inline(never)]
    pub fn not_found_in(self, list: Field) -> Outcome<'a> {
        const MAX_CANDIDATES: usize = 100;
        let names: Vec<_> = list.items().take(MAX_CANDIDATES).map(|item| item.get("name").str()).collect();
        let message = format!("{} has no item named {}", list.path().label(), wording::code(self.str()));
        let outcome = self.jointly().error(&UNKNOWN_REFERENCE, Reason::NotFound, &message);
        outcome.related(list, "the names are declared here").for_lack_of(list).offer_nearest(&names)
    }
}
