//! Saying that a field is at fault. Each text continues a sentence that starts with the field's name.

use crdcheck_diagnostics::{Code, Finding, Reason, wording};
use crdcheck_model::Step;
use crdcheck_yaml::{Fragment, Kind};

use super::codes::{CONFLICTING_FIELDS, INVALID_VALUE, MISSING_FIELD};
use super::field::Field;

/// What a rule found, if anything, so that the rule's author can add to it.
#[derive(Clone, Copy)]
pub struct Outcome<'a> {
    field: Field<'a>,
    /// The index of the finding.
    fault: Option<u32>,
}

impl<'a> Field<'a> {
    /// The outcome of a rule that holds.
    pub fn passes(self) -> Outcome<'a> {
        Outcome { field: self, fault: None }
    }

    /// Adds a finding that was made by hand.
    #[inline(never)]
    pub fn report(self, mut finding: Finding) -> Outcome<'a> {
        if self.is_skipped() {
            return self.passes();
        }
        if self.is_joint() {
            (finding.needs_whole, finding.absence) = (true, None);
        }
        let mut findings = self.findings().borrow_mut();
        // The server often has several complaints about one value, and there is only one thing to change.
        if let Some(last) = findings.last_mut().filter(|last| is_same_fault(self, last, &finding)) {
            last.causes.append(&mut finding.causes);
        } else {
            findings.push(finding);
        }
        Outcome { field: self, fault: Some(findings.len() as u32 - 1) }
    }

    /// An error with a whole sentence for its message.
    #[inline(never)]
    pub fn error(self, code: &'static Code, reason: Reason, message: &str) -> Outcome<'a> {
        if self.is_skipped() {
            return self.passes();
        }
        self.report(self.finding(self.code().unwrap_or(code), message).cause(self.reported_path(), reason))
    }

    /// The value is wrong, whatever stands around it. The message ends with what was found.
    #[inline(never)]
    pub fn invalid(self, problem: &str) -> Outcome<'a> {
        self.refuse(&INVALID_VALUE, Reason::Invalid, problem)
    }

    /// The same with another code or reason.
    #[inline(never)]
    pub fn refuse(self, code: &'static Code, reason: Reason, problem: &str) -> Outcome<'a> {
        if self.is_skipped() {
            return self.passes();
        }
        match self.node() {
            Some(node) if matches!(node.kind(), Kind::List | Kind::Map) => {
                self.error(code, reason, &self.sentence(problem))
            }
            Some(node) => {
                self.error(code, reason, &format!("{}; found {}", self.sentence(problem), wording::value(node)))
            }
            None => self.error(&MISSING_FIELD, reason, &self.sentence(&format!("is missing, and {problem}"))),
        }
    }

    /// The key of this entry is wrong.
    #[inline(never)]
    pub fn invalid_key(self, problem: &str) -> Outcome<'a> {
        let message = format!("the key {} {problem}", wording::code(self.name()));
        let finding = self.path().finding(self.code().unwrap_or(&INVALID_VALUE), message).at(self.path().key_span());
        self.report(finding.cause(self.reported_path(), Reason::Invalid))
    }

    /// The value does not go with another one, or with the lack of one.
    #[inline(never)]
    pub fn conflicts(self, problem: &str) -> Outcome<'a> {
        self.jointly().error(&CONFLICTING_FIELDS, Reason::Invalid, &self.sentence(problem))
    }

    /// The field may not be set here, as in `forbidden("in an init container")`.
    #[inline(never)]
    pub fn forbidden(self, circumstance: &str) -> Outcome<'a> {
        if !self.is_set() {
            return self.passes();
        }
        let message = self.sentence(&format!("cannot be set {circumstance}"));
        self.jointly().error(&CONFLICTING_FIELDS, Reason::Forbidden, &message).removable()
    }

    /// The field is absent or empty, and the server wants it, as in `missing("when `type` is `Localhost`")`.
    #[inline(never)]
    pub fn missing(self, circumstance: &str) -> Outcome<'a> {
        if self.is_skipped() {
            return self.passes();
        }
        let mut finding = self.path().required(self.code().unwrap_or(&MISSING_FIELD));
        if !circumstance.is_empty() {
            finding.message = self.sentence(&format!("is required {circumstance}"));
        }
        finding.causes.clear();
        self.report(finding.cause(self.reported_path(), Reason::Required))
    }

    /// The server accepts this, with a warning.
    #[inline(never)]
    pub fn warn(self, code: &'static Code, problem: &str) -> Outcome<'a> {
        if self.is_skipped() {
            return self.passes();
        }
        self.report(self.finding(code, &self.sentence(problem)))
    }

    /// Runs some rules, and says whether they found an error.
    #[inline(never)]
    pub fn fails(self, rules: fn(Field<'a>)) -> Outcome<'a> {
        let before = self.findings().borrow().len();
        rules(self);
        let first = self.findings().borrow()[before..].iter().position(Finding::is_error);
        Outcome { field: self, fault: first.map(|index| (before + index) as u32) }
    }

    fn finding(self, code: &'static Code, message: &str) -> Finding {
        let finding = self.path().finding(code, message);
        if self.is_set() { finding } else { self.path().lacking(finding) }
    }

    pub(super) fn sentence(self, predicate: &str) -> String {
        format!("{} {predicate}", self.path().label())
    }
}

fn is_same_fault(field: Field, earlier: &Finding, later: &Finding) -> bool {
    let is_leaf = field.node().is_some_and(|node| node.is_empty());
    let names_the_same =
        earlier.causes.first().map(|cause| &cause.field) == later.causes.first().map(|cause| &cause.field);
    let is_same_place = (earlier.node, earlier.span) == (later.node, later.span);
    earlier.is_error() && later.is_error() && is_same_place && (is_leaf || (names_the_same && !field.is_set()))
}

impl<'a> Outcome<'a> {
    pub fn is_fault(self) -> bool {
        self.fault.is_some()
    }

    /// Changes the finding in any other way.
    pub fn edit(self, change: &dyn Fn(Finding) -> Finding) -> Self {
        if let Some(index) = self.fault {
            let finding = &mut self.field.findings().borrow_mut()[index as usize];
            *finding = change(finding.clone());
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
        self.offer_value(text, &Fragment::Str(text.to_owned()))
    }

    #[inline(never)]
    pub fn offer_value(self, shown: &str, value: &Fragment) -> Self {
        let path = self.field.path();
        self.edit(&|finding| match (path.id, path.step) {
            (None, Step::Field(name)) => path.offer(finding, format!("Add `{name}: {shown}`"), value),
            _ => path.offer(finding, format!("Change to {}", wording::code(shown)), value),
        })
    }

    /// Offers the one of these that the value is a slip for.
    #[inline(never)]
    pub fn offer_nearest(self, candidates: &[&str]) -> Self {
        self.edit(&|finding| self.field.path().offer_nearest(finding, candidates.iter().copied()))
    }
}
