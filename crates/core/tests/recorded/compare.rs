//! What it takes to agree with the server. Verdicts, fields, reasons and positions count; wording does not.

use std::collections::BTreeSet;

use crdcheck_core::{Diagnostic, Severity, Source};

use crate::case::{Answer, Case};
use crate::position::lines_of;

/// The server stops early at some faults, so we may report more than it does, but not a flood.
const MAX_EXTRA_ERRORS: usize = 5;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cause {
    /// With a dot before every step, since the server writes `a[b]` or `a.b` depending on the check.
    pub field: String,
    pub reason: String,
}

impl Cause {
    /// `None` for a cause that names no field, which leaves nothing to compare.
    fn new(field: &str, reason: &str) -> Option<Cause> {
        if field.is_empty() || field == "<nil>" {
            return None;
        }
        Some(Cause { field: field.replace('[', ".").replace(']', ""), reason: reason.to_owned() })
    }
}

pub fn our_causes(diagnostic: &Diagnostic) -> BTreeSet<Cause> {
    let causes = diagnostic.causes.iter();
    causes.filter_map(|cause| Cause::new(&cause.field, serde_json::json!(cause.reason).as_str().unwrap())).collect()
}

fn server_causes(answer: &Answer) -> BTreeSet<Cause> {
    // Which rules the server blames for a schema's total cost depends on the order of a Go map.
    let repeatable = answer.causes.iter().filter(|cause| !cause.message.contains("contributed to estimated rule cost"));
    repeatable.filter_map(|cause| Cause::new(&cause.field, &cause.reason)).collect()
}

/// The first way in which our diagnostics differ from the server's answer.
pub fn fault(case: &Case, diagnostics: &[Diagnostic]) -> Option<String> {
    let server = &case.server;
    let errors: Vec<&Diagnostic> = diagnostics.iter().filter(|found| found.severity == Severity::Error).collect();
    if server.accepted {
        if let Some(error) = errors.first() {
            return Some(format!("false error: {}", error.message));
        }
        if !server.warnings.is_empty() && !diagnostics.iter().any(|found| found.severity == Severity::Warning) {
            return Some(format!("missed warning: {}", server.warnings[0]));
        }
        return None;
    }
    if errors.is_empty() {
        return Some(format!("missed error: {:.200}", server.causes[0].message));
    }
    let ours: BTreeSet<Cause> = errors.iter().flat_map(|error| our_causes(error)).collect();
    if let Some(Cause { field, reason }) = server_causes(server).difference(&ours).next() {
        return Some(format!("missed cause: {field} {reason}"));
    }
    if errors.len() > server.causes.len() + MAX_EXTRA_ERRORS {
        return Some(format!("{} errors for the server's {} causes", errors.len(), server.causes.len()));
    }
    misplaced(case, &errors)
}

/// An error has to start inside the part of the text that its causes name.
fn misplaced(case: &Case, errors: &[&Diagnostic]) -> Option<String> {
    let source = Source::parse("", case.text.clone());
    let messages = || case.server.causes.iter().map(|cause| cause.message.as_str());
    // kubectl names no fields. An alias has two places. Of a failed `oneOf` or `anyOf`, we may explain another branch
    // than the server does.
    if case.via.is_some() || source.tree.has_aliases() || messages().any(|message| message.contains("must validate")) {
        return None;
    }
    let is_at = |error: &Diagnostic, fields: &[&str]| {
        let places = lines_of(&source, fields);
        // A path through a list item that the text lacks, such as a default, has no place to compare.
        places.is_empty() || places.iter().any(|lines| lines.contains(&error.range.start.line))
    };
    if let Some(field) = messages().find_map(undecodable_field) {
        if errors.iter().any(|error| is_at(error, &[field])) {
            return None;
        }
        return Some(format!("misplaced: no error starts inside {field}"));
    }
    let expected = server_causes(&case.server);
    for error in errors {
        let causes = our_causes(error);
        let fields: Vec<&str> = causes.intersection(&expected).map(|cause| cause.field.as_str()).collect();
        if !fields.is_empty() && !is_at(error, &fields) {
            return Some(format!("misplaced: line {} is outside {}", error.range.start.line, fields.join(" and ")));
        }
    }
    None
}

/// The server's decoder names a field only in its message: "... into Go struct field Type.a.b of type string".
fn undecodable_field(message: &str) -> Option<&str> {
    let (_, rest) = message.split_once("into Go struct field ")?;
    let (path, _) = rest.split_once(" of type")?;
    let (_go_type, field) = path.split_once('.')?;
    Some(field)
}
