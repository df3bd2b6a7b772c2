//! The kustomizations and charts that no other one uses.

use std::collections::BTreeSet;

use crdcheck_core::{CHART_FILE, OUTPUT_FILE, Workspace};
use crdcheck_model::builds::{Build, Builds, Tool};
use crdcheck_model::text_of;
use rustc_hash::FxHashSet;

use crate::paths;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Root {
    /// Its kustomization, or its `Chart.yaml`.
    pub file: String,
    pub kind: RootKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RootKind {
    Kustomization,
    /// Flux lets a kustomization read files outside its folder.
    KustomizationOfFlux,
    Chart,
}

impl Root {
    pub fn folder(&self) -> &str {
        paths::parent(&self.file).unwrap_or_default()
    }

    /// The name under which its output is checked.
    pub fn output_name(&self) -> String {
        format!("{}/{OUTPUT_FILE}", self.folder())
    }
}

/// Those whose output some of these files bear on, in order of name.
pub fn roots(workspace: &Workspace, names: &[&str]) -> Vec<Root> {
    let folders: FxHashSet<&str> = names.iter().filter_map(|name| paths::parent(name)).collect();
    let mut roots: BTreeSet<Root> = folders.into_iter().filter_map(|folder| chart_around(workspace, folder)).collect();
    let builds = workspace.builds();
    let mut open: Vec<&Build> = Vec::new();
    for name in names {
        let own = builds.kustomization_in(paths::parent(name).unwrap_or_default());
        open.extend(own.filter(|build| build.source.name == *name).into_iter().chain(builds.readers_of(name)));
    }
    let mut seen = FxHashSet::default();
    while let Some(build) = open.pop() {
        if !build.is_kustomization() || !seen.insert(build.folder()) {
            continue;
        }
        let mut readers = builds.readers_of(build.folder());
        readers.retain(|reader| !reader.optional_resources.iter().any(|name| name == build.folder()));
        let is_template = build.source.tree.braces_outside_scalars().is_some();
        let is_part = build.tool == Tool::Component || builds.is_data(build.folder());
        if !is_template && !is_part && !is_used(builds, build, &readers) {
            let is_of_flux = readers.iter().any(|reader| reader.tool == Tool::Flux);
            let kind = if is_of_flux { RootKind::KustomizationOfFlux } else { RootKind::Kustomization };
            roots.insert(Root { file: build.source.name.clone(), kind });
        }
        open.extend(readers);
    }
    roots.into_iter().filter(|root| !workspace.is_excluded(&root.file)).collect()
}

/// A reader that the kustomization reads in turn does not count, so that Kustomize gets to report the cycle.
fn is_used(builds: &Builds, build: &Build, readers: &[&Build]) -> bool {
    let below: FxHashSet<&str> = builds.with_all_below(build).into_iter().map(Build::folder).collect();
    readers.iter().any(|reader| reader.is_kustomization() && !below.contains(reader.folder()))
}

/// A subchart is rendered with its parent, and a library chart renders nothing.
fn chart_around(workspace: &Workspace, folder: &str) -> Option<Root> {
    let chart_in = |folder: &str| workspace.file(&format!("{folder}/{CHART_FILE}"));
    let mut folder = [folder].into_iter().chain(paths::ancestors(folder)).find(|folder| chart_in(folder).is_some())?;
    while let Some(parent) = paths::parent(folder)?.strip_suffix("/charts").filter(|parent| chart_in(parent).is_some())
    {
        folder = parent;
    }
    let chart = chart_in(folder)?;
    let mut documents = chart.source.tree.documents().filter_map(|document| document.root());
    if documents.any(|root| text_of(root, "type") == "library") {
        return None;
    }
    Some(Root { file: chart.name().to_owned(), kind: RootKind::Chart })
}
