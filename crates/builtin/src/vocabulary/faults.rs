//! Saying that a field is at fault. Each text continues a sentence that starts with the field's name.

use crdcheck_diagnostics::{Code, Finding, Reason, wording};
use crdcheck_yaml::Kind;

use super::codes::{CONFLICTING_FIELDS, GATED_FIELD, INVALID_VALUE, MALFORMED_VALUE, REQUIRED_FIELD};
use super::field::Field;
use super::outcome::Outcome;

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

    /// The same for a text that is not spelled as it must be.
    #[inline(never)]
    pub fn malformed(self, problem: &str) -> Outcome<'a> {
        self.refuse(&MALFORMED_VALUE, Reason::Invalid, problem)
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
            None => self.error(&REQUIRED_FIELD, reason, &self.sentence(&format!("is missing, and {problem}"))),
        }
    }

    /// The key of this entry is wrong.
    #[inline(never)]
    pub fn invalid_key(self, problem: &str) -> Outcome<'a> {
        let message = format!("the key {} {problem}", wording::code(self.name()));
        let mut finding =
            self.path().finding(self.code().unwrap_or(&MALFORMED_VALUE), message).at(self.path().key_span());
        // A patch may have this directive in any map, and it deletes an entry with null.
        finding.needs_whole = self.name() == "$patch" || !self.is_set();
        self.report(finding.cause(self.reported_path(), Reason::Invalid))
    }

    /// The value does not go with another one, or with the lack of one.
    #[inline(never)]
    pub fn conflicts(self, problem: &str) -> Outcome<'a> {
        if self.is_skipped() {
            return self.passes();
        }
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
        let mut finding = self.path().required(self.code().unwrap_or(&REQUIRED_FIELD));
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

    /// The server takes this only with a feature gate that is off by default, so it depends on the cluster.
    #[inline(never)]
    pub fn needs_gate(self, gate: &str) -> Outcome<'a> {
        self.jointly()
            .warn(&GATED_FIELD, &format!("is dropped or refused unless the cluster turns on the gate `{gate}`"))
    }

    /// Runs some rules, and gives the first error that they found.
    pub fn fails(self, rules: impl FnOnce(Field<'a>)) -> Outcome<'a> {
        let before = self.findings().borrow().len();
        rules(self);
        self.first_error_from(before)
    }

    /// The server applies these rules to a copy too. Their causes join the errors that the same values have already.
    pub fn echoes(self, rules: fn(Field<'a>)) {
        let before = self.findings().borrow().len();
        rules(self);
        let mut findings = self.findings().borrow_mut();
        let mut originals = 0..before;
        for echo in findings.split_off(before) {
            if let Some(index) = originals.find(|index| findings[*index].span == echo.span) {
                findings[index].absorb(echo);
            }
        }
    }

    /// The value, for a message.
    pub fn shown(self) -> String {
        self.node().map_or_else(|| wording::code(""), wording::value)
    }

    #[inline(never)]
    fn first_error_from(self, before: usize) -> Outcome<'a> {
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
