//! The API server under one CRD, played by our own validator.

use std::cell::Cell;

use bumpalo::Bump;
use crdcheck_checks::{Context, resource};
use crdcheck_diagnostics::{Absence, Code, Finding, Source};
use crdcheck_model::{Crd, Schema, SharedDefinition, Version, text_of};
use crdcheck_yaml::Node;

use crate::data::{self, FieldPath, Json};

/// What judging a value costs beside its bytes.
const COST_OF_A_TRIAL: usize = 100;

/// A small value can have thousands of faults, as when it lacks as many fields. Each one past this costs like a trial.
const FREE_FAULTS: usize = 16;

/// One version of a CRD.
#[derive(Clone, Copy)]
pub struct Endpoint<'a> {
    pub crd: &'a Crd,
    pub version: &'a Version,
    pub definition: &'a SharedDefinition,
    pub context: Context<'a>,
    /// About how many bytes have been judged. Searches stop by this count, since there is no clock.
    pub spent: &'a Cell<usize>,
}

#[derive(Clone)]
pub struct Fault {
    pub code: &'static str,
    pub place: FieldPath,
    pub message: String,
    /// An offset in the CRD, within the rule that failed.
    pub rule: Option<u32>,
    /// The required field that is absent.
    pub missing: Option<String>,
}

pub struct Verdict {
    pub faults: Vec<Fault>,
    pub stored: Json,
    pub passes_junctors: bool,
    /// A rule took too long to run, so it may be refused after all.
    pub is_in_doubt: bool,
}

impl Verdict {
    pub fn is_accepted(&self) -> bool {
        self.faults.is_empty() && !self.is_in_doubt
    }

    fn new(findings: Vec<Finding>, top: Node, stored: Json, passes_junctors: bool) -> Verdict {
        let is_in_doubt = findings.iter().any(|finding| !finding.is_error() && finding.code.name == "rule-error");
        let fault = |finding: Finding| Fault {
            code: finding.code.name,
            place: finding.node.map(|id| data::place_of(top.tree().node(id), top)).unwrap_or_default(),
            rule: if is_of_a_rule(finding.code) { finding.related.first().map(|rule| rule.span.start) } else { None },
            missing: if let Some(Absence::Missing { name, .. }) = finding.absence { Some(name) } else { None },
            message: finding.message,
        };
        let faults = findings.into_iter().filter(Finding::is_error).map(fault).collect();
        Verdict { faults, stored, passes_junctors, is_in_doubt }
    }
}

fn is_of_a_rule(code: &'static Code) -> bool {
    crdcheck_checks::rules::CODES.contains(&code)
}

impl Fault {
    /// `entry` is one of `x-kubernetes-validations`.
    pub fn is_from(&self, entry: Node) -> bool {
        let holds = |rule: Node, offset| rule.span().contains(offset) || rule.resolved().span().contains(offset);
        self.rule.is_some_and(|offset| holds(entry, offset) || entry.get("rule").is_some_and(|it| holds(it, offset)))
    }
}

pub fn storage_version(crd: &Crd) -> Option<&Version> {
    crd.versions().iter().find(|version| version.storage)
}

pub fn has_webhook(crd: &Crd) -> bool {
    let conversion = crd.node().get("spec").and_then(|spec| spec.get("conversion"));
    conversion.is_some_and(|conversion| text_of(conversion, "strategy") == "Webhook")
}

impl<'a> Endpoint<'a> {
    pub fn root(&self) -> Schema<'a> {
        self.definition.schemas.root()
    }

    /// Judges a value by the schema at its place alone.
    pub fn judge(&self, schema: Schema<'a>, value: &Json, previous: Option<&Json>) -> Verdict {
        self.with_nodes(value, previous, |node, previous, arena| {
            let part = resource::check_part(node, previous, schema, self.definition, self.context, arena);
            self.charge_for(&part.findings);
            Verdict::new(part.findings, node, data::from_value(part.value), part.passes_junctors)
        })
    }

    /// A create or, with a stored object, an update.
    pub fn submit(&self, object: &Json, previous: Option<&Json>) -> Verdict {
        let mut verdict = self.with_nodes(object, previous, |node, previous, arena| {
            let stored = data::from_value(resource::coerced(node, self.definition, true, arena));
            Verdict::new(self.findings(node, previous, arena), node, stored, true)
        });
        if let (true, Some(fields)) = (self.definition.has_status, verdict.stored.as_object_mut()) {
            fields.remove("status");
        }
        verdict.stored = self.through_storage(verdict.stored);
        verdict
    }

    pub fn findings(&self, node: Node, previous: Option<Node>, arena: &Bump) -> Vec<Finding> {
        let submission = resource::Submission { context: self.context, previous, is_partial: false };
        let report = resource::check(node, self.definition, submission, arena);
        self.charge_for(&report.findings);
        report.decoded.into_findings().into_iter().chain(report.findings).collect()
    }

    /// The storage version prunes an object and adds its own defaults, those of `status` too. What a webhook would do cannot be told.
    pub fn through_storage(&self, object: Json) -> Json {
        if !self.version.storage && has_webhook(self.crd) {
            return object;
        }
        let Some(storage) = storage_version(self.crd).and_then(|version| self.crd.definition(version)) else {
            return object;
        };
        let coerce = |object: &Json, definition: &SharedDefinition, adds_defaults| {
            self.with_nodes(object, None, |node, _, arena| {
                data::from_value(resource::coerced(node, definition, adds_defaults, arena))
            })
        };
        let stored = coerce(&object, storage, true);
        if self.version.storage { stored } else { coerce(&stored, self.definition, false) }
    }

    fn charge_for(&self, findings: &[Finding]) {
        let cost = findings.len().saturating_sub(FREE_FAULTS) * COST_OF_A_TRIAL;
        self.spent.set(self.spent.get().saturating_add(cost));
    }

    fn with_nodes<T>(
        &self,
        value: &Json,
        previous: Option<&Json>,
        work: impl for<'n> FnOnce(Node<'n>, Option<Node<'n>>, &'n Bump) -> T,
    ) -> T {
        let text = match previous {
            Some(previous) => format!(r#"{{"value":{value},"previous":{previous}}}"#),
            None => format!(r#"{{"value":{value}}}"#),
        };
        self.spent.set(self.spent.get().saturating_add(text.len() + COST_OF_A_TRIAL));
        let (source, arena) = (Source::parse("", text), Bump::new());
        let both = source.first_root().expect("the text is an object");
        work(both.get("value").unwrap_or(both), both.get("previous"), &arena)
    }
}
