//! An OpenAPI document lacks some of the defaults of its CRD, and one of those might have mended a fault.

use crdcheck_checks::LostDefaults;
use crdcheck_checks::decode::UNKNOWN_FIELD;
use crdcheck_checks::metadata::INVALID_NAME;
use crdcheck_diagnostics::{Finding, Severity};
use crdcheck_model::Loss;
use crdcheck_yaml::Tree;

pub fn soften(lost: &LostDefaults, tree: &Tree, findings: &mut [Finding]) {
    for finding in findings.iter_mut().filter(|finding| finding.is_error() && finding.code != &INVALID_NAME) {
        let is_embedded_identity =
            finding.absence.as_ref().is_some_and(|absence| lost.embedded_absences.contains(absence));
        let is_null = finding.code != &UNKNOWN_FIELD && finding.node.is_some_and(|id| tree.node(id).is_null());
        if is_embedded_identity || (lost.loss == Loss::Defaults && (finding.needs_whole || is_null)) {
            finding.severity = Severity::Warning;
            finding.causes.clear();
            finding.help = Some("the schema's source has lost defaults, and one of them may cover this".to_owned());
        }
    }
}
