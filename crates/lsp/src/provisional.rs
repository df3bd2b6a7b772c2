//! What may be said of a file while others are still being read. The rest waits, since it could turn out false.

use crdcheck_core::{Finding, Lookup, Manifest, Origin, Reason, SCHEMA_SOURCE_CODES};
use crdcheck_project::render::object_at;

use crate::server::Server;

impl Server {
    /// Returns whether the findings are final.
    pub(crate) fn withhold_doubtful(&mut self, file: &Manifest, findings: &mut Vec<Finding>) -> bool {
        let is_fetching = self.fetch_schemas_for(file);
        let is_about_sources = |finding: &Finding| SCHEMA_SOURCE_CODES.contains(&finding.code);
        let is_loading = self.project.is_loading()
            || self.project.is_indexing()
            || (findings.iter().any(is_about_sources) && self.project.may_find_schemas_for(file));
        if !is_fetching && !is_loading {
            return true;
        }
        self.verdicts.are_provisional |= is_loading;
        findings.retain(|finding| !is_about_sources(finding));
        if !self.project.has_all_sources() {
            findings.retain(|finding| object_at(file, finding.span.start).is_none_or(|object| object.is_broken));
        } else if self.project.is_indexing() {
            findings.retain(|finding| !self.may_meet_another_crd(file, finding) && !self.may_be_cured(file, finding));
        }
        false
    }

    /// The nearest CRD governs, and it may not have been read yet.
    fn may_meet_another_crd(&self, file: &Manifest, finding: &Finding) -> bool {
        let Some(object) = object_at(file, finding.span.start).filter(|object| !object.is_broken) else { return false };
        match self.project.workspace().lookup(file, object.api_version, object.kind) {
            Lookup::Found { definition, .. } => {
                definition.origin != Origin::Bundled && definition.schemas.source.name != file.name()
            }
            _ => false,
        }
    }

    /// An overlay or an object of Flux, in any folder, may add a field, fill a variable or replace a base's value.
    fn may_be_cured(&self, file: &Manifest, finding: &Finding) -> bool {
        if finding.causes.iter().any(|cause| cause.reason == Reason::UnknownField) {
            return false;
        }
        let node = finding.node.map(|id| file.source.tree.node(id));
        let has_variable = node.is_some_and(|node| file.source.text()[node.span().range()].contains('$'));
        let is_base = node.is_some() && self.project.workspace().builds().is_read_by_kustomize(file.name());
        finding.needs_whole || has_variable || is_base
    }
}
