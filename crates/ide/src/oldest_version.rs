//! The oldest version of Kubernetes that a CRD installs on.

use crdcheck_core::{Diagnostic, Manifest, Object, Workspace};
use crdcheck_model::text_of;
use serde::Serialize;

use crate::card::Fact;

const MAX_OBSTACLES_IN_HOVER: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct OldestVersion {
    /// The CRD's.
    pub name: String,
    /// Such as `1.31`.
    pub version: String,
    /// The errors that the version before it gives. There are none if it is the oldest that crdcheck knows.
    pub obstacles: Vec<Diagnostic>,
}

/// One for each of the file's CRDs that some version accepts.
pub fn oldest_versions(workspace: &Workspace, file: &Manifest) -> Vec<OldestVersion> {
    file.objects().filter(|object| object.is_crd()).filter_map(|crd| of_crd(workspace, file, crd)).collect()
}

/// What a hover on a CRD's `kind` adds.
pub(crate) fn facts(workspace: &Workspace, file: &Manifest, crd: Object) -> Vec<Fact> {
    let Some(OldestVersion { version, obstacles, .. }) = of_crd(workspace, file, crd) else { return Vec::new() };
    let value = if obstacles.is_empty() { format!("{version}, the oldest that crdcheck knows") } else { version };
    let obstacles = obstacles.into_iter().take(MAX_OBSTACLES_IN_HOVER).map(|obstacle| Fact {
        label: format!("held there by line {}", obstacle.range.start.line),
        value: obstacle.message,
    });
    [Fact { label: "oldest Kubernetes".to_owned(), value }].into_iter().chain(obstacles).collect()
}

fn of_crd(workspace: &Workspace, file: &Manifest, crd: Object) -> Option<OldestVersion> {
    let oldest = workspace.oldest_version(file, crd)?;
    Some(OldestVersion {
        name: crd.node.get("metadata").map_or("", |metadata| text_of(metadata, "name")).to_owned(),
        version: oldest.version.to_string(),
        obstacles: oldest.obstacles.into_iter().map(|finding| Diagnostic::new(&file.source, finding)).collect(),
    })
}
