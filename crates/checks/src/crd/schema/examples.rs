//! `example` and `externalDocs` in the schemas that must be just so. Older servers lose both before they compare.

use crdcheck_diagnostics::{Finding, Reason, Severity};
use crdcheck_model::{KubernetesVersion, Path, changes};

use super::root::INVALID_ROOT;
use super::structure::NOT_STRUCTURAL;
use crate::newer::REFUSED_BY_NEWER_VERSION;

/// `path` is at the schema of the root's `metadata`.
pub fn on_metadata(path: &Path, version: KubernetesVersion) -> Vec<Finding> {
    check(path, "on the root's `metadata`", version, &|finding| {
        Finding { code: &INVALID_ROOT, ..finding }.cause(path.field(), Reason::Forbidden)
    })
}

/// `branches` is at `anyOf: [{type: integer}, {type: string}]`. With anything more in it, neither may have its `type`.
pub fn in_int_or_string(branches: &Path, version: KubernetesVersion) -> Vec<Finding> {
    let refuse = |finding| {
        let with_cause = |finding: Finding, branch: Path| finding.cause(branch.get("type").field(), Reason::Forbidden);
        branches.items().fold(Finding { code: &NOT_STRUCTURAL, ..finding }, with_cause)
    };
    branches.items().flat_map(|branch| check(&branch, "in a branch of an int-or-string", version, &refuse)).collect()
}

/// `refuse` gives an error its code and the server's causes.
fn check(schema: &Path, place: &str, version: KubernetesVersion, refuse: &dyn Fn(Finding) -> Finding) -> Vec<Finding> {
    let change = changes::NO_EXAMPLES_IN_FIXED_SCHEMAS;
    let mut findings = Vec::new();
    for name in ["example", "externalDocs"] {
        let keyword = schema.get(name);
        if keyword.present().is_none() {
            continue;
        }
        let message = format!("from Kubernetes {}, `{name}` is not allowed {place}", change.since);
        let finding = keyword.offer_removal(keyword.finding(&REFUSED_BY_NEWER_VERSION, message).at(keyword.key_span()));
        findings.push(if version.has(change) { refuse(finding).severity(Severity::Error) } else { finding });
    }
    findings
}
