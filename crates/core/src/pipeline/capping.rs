//! No file has diagnostics without end.

use crdcheck_checks::MAX_ERRORS;
use crdcheck_checks::documents::LIMIT;
use crdcheck_diagnostics::{Code, Example, Finding, Severity, wording};
use crdcheck_order::Order;
use crdcheck_yaml::Span;

pub const MAX_FINDINGS: usize = 10_000;

pub static TOO_MANY: Code = Code {
    name: "too-many-diagnostics",
    severity: Severity::Note,
    summary: "The file has more diagnostics than are shown.",
    explanation: "A file gets at most 10,000, errors before the rest.",
    example: Example::None,
};

/// Cuts the findings of a file's objects at the limit, so that the result is the same however they were shared out.
pub fn stop_at_limit(findings: &mut Vec<Finding>) {
    let errors = findings.iter().enumerate().filter(|(_, finding)| finding.is_error());
    if let Some(index) = errors.map(|(index, _)| index).nth(MAX_ERRORS) {
        let stop = findings[index].span;
        findings.truncate(index);
        let message = "this file is checked only in part, up to the limit of 100,000 errors";
        findings.push(Finding::new(&LIMIT, Span::at(0), message).related(stop, "checking stopped here"));
    }
}

/// Keeps the `limit` errors and the most severe of sorted findings, and says how many are left out.
pub fn cap(findings: &mut Vec<Finding>) {
    if findings.len() > MAX_FINDINGS {
        // A `limit` error says that something went unchecked, and the last one may say so of the rest of the file.
        let last_limit = findings.iter().rfind(|finding| finding.code == &LIMIT).map(|finding| finding.span);
        findings.order_by_key(|finding| {
            let is_limit = finding.code == &LIMIT;
            let is_last_limit = is_limit && Some(finding.span) == last_limit;
            (!is_last_limit, !is_limit, finding.severity)
        });
        let hidden = findings.split_off(MAX_FINDINGS);
        let message = format!("{} not shown", wording::count(hidden.len(), "more diagnostic"));
        findings.push(Finding::new(&TOO_MANY, hidden[0].span, message));
        findings.order_by_key(|finding| (finding.span, finding.severity));
    }
}
