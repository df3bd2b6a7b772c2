//! What the checks of one object hand back.
//!
//! A check only adds to a report. Where one fault bears on another, it says so here, and the pipeline in
//! `crdcheck-core` folds the two.

use crdcheck_diagnostics::{Absence, Cause, Code, Finding};
use crdcheck_model::Loss;
use crdcheck_yaml::{NodeId, Span};

/// Errors in a file's objects, shown or not, after which checking stops. A few lines can hold billions.
pub const MAX_ERRORS: usize = 100_000;

#[derive(Default)]
pub struct Report {
    /// The server decodes an object first.
    pub decoded: Decoded,
    /// Then it validates what it could decode.
    pub findings: Vec<Finding>,
    pub echoes: Vec<Echo>,
    /// The stored object has faults with these codes, so the server does not hold an update to them.
    pub forgiven: Vec<&'static Code>,
    pub lost_defaults: Option<LostDefaults>,
}

impl From<Finding> for Report {
    fn from(finding: Finding) -> Report {
        Report { findings: vec![finding], ..Report::default() }
    }
}

/// What the server's strict decoder says.
#[derive(Default)]
pub struct Decoded {
    /// Values that it cannot read.
    pub mistyped: Vec<Finding>,
    /// Fields that it does not know.
    pub unknown: Vec<Finding>,
}

impl Decoded {
    pub fn has_mistyped_within(&self, span: Span) -> bool {
        self.mistyped.iter().any(|finding| span.contains(finding.span.start))
    }

    pub fn into_findings(mut self) -> Vec<Finding> {
        self.mistyped.append(&mut self.unknown);
        self.mistyped
    }
}

/// A further complaint that the server makes because of a fault that another check reports.
pub struct Echo {
    /// The code and the node of that check's finding.
    pub code: &'static Code,
    pub node: Option<NodeId>,
    pub cause: Cause,
}

/// The schema came from a document that lacks some of its CRD's defaults.
pub struct LostDefaults {
    pub loss: Loss,
    /// What embedded resources lack of their `apiVersion`, `kind` and `metadata`.
    pub embedded_absences: Vec<Absence>,
}
