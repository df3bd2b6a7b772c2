//! A field of a CRD that takes one of a few strings.

use crdcheck_diagnostics::{Code, Finding, Reason, wording};
use crdcheck_model::Path;

/// A string that must be one of a few, and is not.
pub fn choice_fault(path: &Path, code: &'static Code, reason: Reason, allowed: &[&str]) -> Option<Finding> {
    match path.str() {
        "" => Some(
            path.required(code)
                .help(format!("set it to {}", wording::either(allowed.iter().map(|value| wording::code(value))))),
        ),
        value => (!allowed.contains(&value)).then(|| path.not_one_of(code, reason, allowed)),
    }
}
