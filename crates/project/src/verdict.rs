//! What every host adds to the check of a file: what only its bytes can tell, and the log of its schemas.

use std::collections::BTreeSet;

use crdcheck_core::{ENCODING, Finding, Lookup, Manifest, Origin, Severity, Span, Workspace};

use crate::encoding::Encoding;

const HELP: &str = "save the file as UTF-8";

/// [`Workspace::finish`] for a file that was read from bytes.
pub fn finish_findings(
    workspace: &Workspace,
    file: &Manifest,
    encoding: Encoding,
    mut found: Vec<Finding>,
) -> Vec<Finding> {
    let text = file.source.text();
    let has_objects = file.objects().len() > 0;
    if !has_objects && is_manifest_behind_nuls(text) {
        let message = "the file is neither UTF-8, nor UTF-16 with a byte order mark, so kubectl cannot read it";
        let mut findings = workspace.finish(file, vec![Finding::new(&ENCODING, Span::new(0, 0), message).help(HELP)]);
        // Each line would also be a syntax error.
        findings.retain(|finding| finding.code.name == ENCODING.name);
        return findings;
    }
    if encoding.is_lossy
        && (has_objects || workspace.options_for(file.name()).strict)
        && let Some(at) = text.find(char::REPLACEMENT_CHARACTER)
    {
        let span = Span::new(at as u32, (at + char::REPLACEMENT_CHARACTER.len_utf8()) as u32);
        let message = format!("this is not valid {}, so kubectl reads it as U+FFFD", encoding.name());
        found.push(Finding::new(&ENCODING, span, message).severity(Severity::Warning).help(HELP));
    }
    workspace.finish(file, found)
}

/// A file that is no manifest is left alone, and one with NULs between its letters must not pass for such a file.
fn is_manifest_behind_nuls(text: &str) -> bool {
    if !text.contains('\0') || text.contains("apiVersion") {
        return false;
    }
    let letters = text.replace('\0', "");
    letters.contains("apiVersion") && letters.contains("kind")
}

/// Logs where the schema of each kind in a file comes from. `shown` spells a name for the user.
pub fn log_schemas(workspace: &Workspace, file: &Manifest, shown: &dyn Fn(&str) -> String) {
    if !log::log_enabled!(log::Level::Info) {
        return;
    }
    let name = shown(file.name());
    if file.objects().len() == 0 {
        return log::info!("{name}: it holds no object with `apiVersion` and `kind`");
    }
    log::info!("checking {name}");
    let needy = workspace.kinds_to_check(file);
    let resources = file.objects().filter(|object| !object.is_crd());
    for (api_version, kind) in BTreeSet::from_iter(resources.map(|object| (object.api_version, object.kind))) {
        let schema = match workspace.lookup(file, api_version, kind) {
            Lookup::Found { definition, .. } => {
                let source = &definition.schemas.source;
                let is_checked = workspace.file(&source.name).is_some_and(|file| !file.crds().is_empty());
                match definition.origin {
                    Origin::Crd if is_checked => format!("takes the nearest CRD, in {}", shown(&source.name)),
                    Origin::OpenApi if definition.is_from_schema_file() => {
                        format!("takes its schema from {}, since no CRD governs it", shown(&source.name))
                    }
                    Origin::Crd | Origin::OpenApi => {
                        format!("takes its schema from {}, the first source that has it", shown(&source.name))
                    }
                    Origin::Cluster => "takes the cluster's schema, since no file has one".to_owned(),
                    Origin::Bundled => "takes the built-in schema".to_owned(),
                }
            }
            Lookup::Broken(crd) => format!("has a CRD with errors, in {}", shown(&crd.source.name)),
            Lookup::Unserved { crd, .. } => format!("is not served by its CRD, in {}", shown(&crd.source.name)),
            Lookup::OverLimit(_) => "has a schema that is over a limit or cannot be read".to_owned(),
            Lookup::Missing if needy.contains(&(api_version, kind)) => "has no schema in any source".to_owned(),
            Lookup::Missing => "needs no schema, since it does not reach the server as it is".to_owned(),
        };
        log::info!("{name}: {kind} ({api_version}) {schema}");
    }
}
