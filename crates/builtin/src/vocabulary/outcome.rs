//! Adding to what a rule found: the other side, a fix, and the server's further complaints.

use crdcheck_diagnostics::{Finding, Reason, wording};
use crdcheck_model::Step;
use crdcheck_yaml::{Fragment, edit};

use super::field::Field;

/// What a rule found, if anything, so that the rule's author can add to it.
#[derive(Clone, Copy)]
pub struct Outcome<'a> {
    pub(super) field: Field<'a>,
    /// The index of the finding.
    pub(super) fault: Option<u32>,
}

impl<'a> Outcome<'a> {
    pub fn is_fault(self) -> bool {
        self.fault.is_some()
    }

    /// Changes the finding in any other way.
    pub fn edit(self, change: &dyn Fn(Finding) -> Finding) -> Self {
        if let Some(index) = self.fault {
            let finding = &mut self.field.findings().borrow_mut()[index as usize];
            let vacant = Finding::new(finding.code, finding.span, "");
            *finding = change(std::mem::replace(finding, vacant));
        }
        self
    }

    /// The server gives another reason than the rule's usual one.
    #[inline(never)]
    pub fn reason(self, reason: Reason) -> Self {
        self.edit(&|mut finding| {
            if let Some(cause) = finding.causes.last_mut() {
                cause.reason = reason;
            }
            finding
        })
    }

    /// The server makes a further complaint because of this fault.
    #[inline(never)]
    pub fn also(self, field: Field, reason: Reason) -> Self {
        self.edit(&|finding| finding.cause(field.reported_path(), reason))
    }

    /// If there is a fault, runs rules whose errors will go away with it, and keeps only their causes.
    #[inline(never)]
    pub fn explains(self, rules: &dyn Fn()) {
        let Some(index) = self.fault else { return };
        let before = self.field.findings().borrow().len();
        rules();
        let mut findings = self.field.findings().borrow_mut();
        for follower in findings.split_off(before) {
            findings[index as usize].absorb(follower);
        }
    }

    /// Points at the other side, if that is written.
    #[inline(never)]
    pub fn related(self, other: Field, message: &str) -> Self {
        if !other.is_set() {
            return self;
        }
        self.edit(&|finding| finding.related(other.path().span(), message))
    }

    /// The fault follows from the absence of another field, which a misspelling may explain.
    #[inline(never)]
    pub fn for_lack_of(self, other: Field) -> Self {
        self.edit(&|finding| other.path().lacking(finding))
    }

    #[inline(never)]
    pub fn help(self, help: &str) -> Self {
        self.edit(&|finding| finding.help(help))
    }

    /// Marks the key rather than the value.
    #[inline(never)]
    pub fn on_key(self) -> Self {
        self.edit(&|finding| finding.at(self.field.path().key_span()))
    }

    /// Offers to delete the field.
    #[inline(never)]
    pub fn removable(self) -> Self {
        self.edit(&|finding| self.field.path().offer_removal(finding))
    }

    /// Offers to write this string.
    #[inline(never)]
    pub fn offer(self, text: &str) -> Self {
        if self.is_fault() { self.offer_value(text, &Fragment::Str(text.to_owned())) } else { self }
    }

    #[inline(never)]
    pub fn offer_number(self, number: i64) -> Self {
        self.offer_value(&number.to_string(), &Fragment::Int(number))
    }

    /// Offers to give this entry another key, unless its map has that one.
    #[inline(never)]
    pub fn offer_key(self, key: &str) -> Self {
        let Some(entry) = self.field.node().and_then(|node| node.as_entry()) else { return self };
        if entry.key.parent().is_some_and(|map| map.get(key).is_some()) {
            return self;
        }
        self.edit(&|finding| {
            finding.fix(format!("Change to {}", wording::code(key)), false, edit::rename_key(entry, key))
        })
    }

    #[inline(never)]
    pub fn offer_value(self, shown: &str, value: &Fragment) -> Self {
        let path = self.field.path();
        self.edit(&|finding| match (path.id, path.step) {
            (None, Step::Field(name) | Step::Key(name)) => {
                path.offer(finding, format!("Add {}", wording::code(&format!("{name}: {shown}"))), value)
            }
            _ => path.offer(finding, format!("Change to {}", wording::code(shown)), value),
        })
    }

    /// Offers the one of these that the value is a slip for.
    #[inline(never)]
    pub fn offer_nearest(self, candidates: &[&str]) -> Self {
        self.edit(&|finding| self.field.path().offer_nearest(finding, candidates.iter().copied()))
    }
}
