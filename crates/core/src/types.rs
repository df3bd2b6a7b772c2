//! A CRD for other tools: as TypeScript types, as JSON Schema, and as an API reference.

use crdcheck_derive::types::{self, KindVersion};
use crdcheck_model::{CRD_KIND, Feature, Features, Manifest, Object, Options};

use crate::workspace::Workspace;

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

/// A CRD that every version of Kubernetes would refuse has no meaning to carry over, so it is an error.
fn kinds<'a>(files: &[&'a Manifest]) -> Result<Vec<KindVersion<'a>>, String> {
    let features = Features::default().with(Feature::PropertyNames);
    let workspace = Workspace::new(Options { features, ..Options::default() });
    for file in files {
        let refused: Vec<Object> = file
            .objects()
            .filter(|object| object.kind == CRD_KIND && workspace.oldest_version(file, *object).is_none())
            .collect();
        let findings = if refused.is_empty() { Vec::new() } else { workspace.findings(file) };
        let is_in_crd = |offset| refused.iter().any(|crd| crd.is_broken || crd.node.span().contains(offset));
        if let Some(error) = findings.iter().find(|finding| finding.is_error() && is_in_crd(finding.span.start)) {
            let position = file.source.position(error.span.start);
            return Err(format!("{}:{}:{}: {}", file.name(), position.line, position.column, error.message));
        }
    }
    let kinds = types::kind_versions(files.iter().flat_map(|file| file.crds()));
    if kinds.is_empty() { Err("found no CRD".to_owned()) } else { Ok(kinds) }
}
