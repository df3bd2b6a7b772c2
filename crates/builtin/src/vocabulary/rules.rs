//! The ready rules.

use crdcheck_diagnostics::{Reason, wording};

use super::codes::{CONFLICTING_FIELDS, INVALID_VALUE, REQUIRED_FIELD, UNSUPPORTED_VALUE};
use super::field::Field;
use super::grammar::Grammar;
use super::outcome::Outcome;

impl<'a> Field<'a> {
    /// It must not be empty. If it is, the rules that follow are skipped.
    #[inline(never)]
    pub fn required(self) -> Field<'a> {
        if self.is_empty() {
            self.missing("");
        }
        self.unless_empty()
    }

    /// The same for what Go holds by pointer, where `{}` and `0` will do.
    #[inline(never)]
    pub fn must_be_set(self) -> Field<'a> {
        if !self.is_set() {
            self.missing("");
        }
        self.if_set()
    }

    /// Each of these fields must not be empty.
    #[inline(never)]
    pub fn requires(self, names: &[&'a str]) {
        for name in names {
            self.get(name).required();
        }
    }

    #[inline(never)]
    pub fn one_of(self, allowed: &[&str]) -> Outcome<'a> {
        if self.is_skipped() || allowed.contains(&self.str()) {
            return self.passes();
        }
        let problem = format!("must be {}", choices(allowed));
        let outcome = self.refuse(&UNSUPPORTED_VALUE, Reason::NotSupported, &problem);
        match allowed {
            [only] => outcome.offer(only),
            _ => outcome.edit(&|finding| self.path().offer_choices(finding, allowed)),
        }
    }

    #[inline(never)]
    pub fn matches(self, grammar: Grammar) -> Outcome<'a> {
        if self.is_skipped() {
            return self.passes();
        }
        let Some(problem) = grammar(self.str()) else { return self.passes() };
        let outcome = self.malformed(problem);
        let mended = self.str().trim().to_ascii_lowercase().replace(['_', ' '], "-");
        if !mended.is_empty() && grammar(&mended).is_none() { outcome.offer(&mended) } else { outcome }
    }

    /// Each item of this list.
    #[inline(never)]
    pub fn each_matches(self, grammar: Grammar) {
        for item in self.items() {
            item.matches(grammar);
        }
    }

    /// The key of this entry.
    #[inline(never)]
    pub fn key_matches(self, grammar: Grammar) -> Outcome<'a> {
        grammar(self.name()).map_or(self.passes(), |problem| self.invalid_key(problem))
    }

    #[inline(never)]
    pub fn between(self, least: i64, most: i64) -> Outcome<'a> {
        if self.is_skipped() || (least..=most).contains(&self.int().unwrap_or(0)) {
            return self.passes();
        }
        self.invalid(&match (least, most) {
            (0, i64::MAX) => "must not be negative".to_owned(),
            (_, i64::MAX) => format!("must be at least {least}"),
            _ => format!("must be from {least} to {most}"),
        })
    }

    #[inline(never)]
    pub fn at_least(self, least: i64) -> Outcome<'a> {
        self.between(least, i64::MAX)
    }

    /// None of these fields may be below zero.
    #[inline(never)]
    pub fn not_negative(self, names: &[&'a str]) {
        for name in names {
            self.get(name).at_least(0);
        }
    }

    #[inline(never)]
    pub fn max_items(self, most: usize) -> Outcome<'a> {
        if self.len() <= most {
            return self.passes();
        }
        let problem = format!("may have at most {}; found {}", wording::count(most, "item"), self.len());
        self.refuse(&INVALID_VALUE, Reason::TooMany, &problem)
    }

    #[inline(never)]
    pub fn max_bytes(self, most: usize) -> Outcome<'a> {
        if self.str().len() <= most {
            return self.passes();
        }
        let problem = format!("may have at most {most} bytes; found {}", self.str().len());
        self.error(&INVALID_VALUE, Reason::TooLong, &self.sentence(&problem))
    }

    /// Of these fields one must be set. Gives the first that is, which is the one that the server looks into.
    #[inline(never)]
    pub fn exactly_one_of(self, names: &[&'a str]) -> Field<'a> {
        if self.is_skipped() {
            return self;
        }
        let mut chosen = self.when(false);
        for field in names.iter().map(|name| self.get(name)).filter(|field| field.is_set()) {
            if chosen.is_set() {
                field.excluded_by(chosen);
            } else {
                chosen = field;
            }
        }
        if !chosen.is_set() {
            self.needs_one_of(names);
        }
        chosen
    }

    /// The same where the server blames the map itself, and calls it invalid.
    #[inline(never)]
    pub fn holds_just_one_of(self, names: &[&'a str]) -> Outcome<'a> {
        let mut written = names.iter().map(|name| self.get(name)).filter(|field| field.is_set());
        let outcome = match (written.next(), written.next()) {
            (None, _) => self.needs_one_of(names),
            (Some(first), Some(second)) => second.reported_at(self).excluded_by(first),
            _ => self.passes(),
        };
        outcome.reason(Reason::Invalid)
    }

    /// None of these fields is set, and one must be.
    #[inline(never)]
    pub fn needs_one_of(self, names: &[&'a str]) -> Outcome<'a> {
        if self.is_skipped() {
            return self.passes();
        }
        self.jointly().error(&REQUIRED_FIELD, Reason::Required, &self.sentence(&format!("needs {}", choices(names))))
    }

    /// This field and the other are both set, and only one may be.
    #[inline(never)]
    pub fn excluded_by(self, other: Field) -> Outcome<'a> {
        if self.is_skipped() {
            return self.passes();
        }
        let message = self.sentence(&format!("cannot be set together with {}", other.path().label()));
        let outcome = self.jointly().error(&CONFLICTING_FIELDS, Reason::Forbidden, &message);
        outcome.related(other, "the other is set here").removable()
    }
}

fn choices(names: &[&str]) -> String {
    wording::either(names.iter().map(|name| wording::code(name)))
}
