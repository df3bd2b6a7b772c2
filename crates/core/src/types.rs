//! A CRD for other tools: as TypeScript types, as JSON Schema, and as an API reference.

use crdcheck_derive::types::{self, KindVersion};
use crdcheck_model::Manifest;

/// One module that exports a type for each version of each CRD in the files.
pub fn typescript(files: &[&Manifest]) -> Result<String, String> {
    Ok(types::typescript(&kinds(files)?))
}

/// The path that each version's schema has in a catalog, with its text.
pub fn json_schemas(files: &[&Manifest]) -> Result<Vec<(String, String)>, String> {
    Ok(types::json_schemas(&kinds(files)?))
}

pub fn markdown(files: &[&Manifest]) -> Result<String, String> {
    Ok(types::markdown(&kinds(files)?))
}

/// A CRD that the server would refuse has no meaning to carry over, so it is an error.
fn kinds<'a>(files: &[&'a Manifest]) -> Result<Vec<KindVersion<'a>>, String> {
    let workspace = crate::workspace::Workspace::new(crdcheck_model::Options::default());
    for file in files {
        let findings = if file.crds().is_empty() { Vec::new() } else { workspace.findings(file) };
        let is_in_crd = |offset| file.crds().iter().any(|crd| crd.is_broken || crd.node().span().contains(offset));
        if let Some(error) = findings.iter().find(|finding| finding.is_error() && is_in_crd(finding.span.start)) {
            let position = file.source.position(error.span.start);
            return Err(format!("{}:{}:{}: {}", file.name(), position.line, position.column, error.message));
        }
    }
    let kinds = types::kind_versions(files.iter().flat_map(|file| file.crds()));
    if kinds.is_empty() { Err("found no CRD".to_owned()) } else { Ok(kinds) }
}
