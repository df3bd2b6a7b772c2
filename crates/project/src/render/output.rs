//! What a root renders to, and what that means for the files that it was made from.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crdcheck_core::{Finding, Manifest, Span, Summary, UNUSED_IGNORE, Workspace};
use rustc_hash::FxHashSet;

use super::roots::{Root, RootKind};
use super::trace::Tracer;
use crate::paths;

/// Gives a file that a root may have read.
pub type Reader<'a> = &'a dyn Fn(&str) -> Option<Arc<Manifest>>;

pub struct Rendering {
    root: Root,
    pub output: Manifest,
    wrapper_folder: String,
}

impl Rendering {
    /// `text` is what the tool printed.
    pub fn new(workspace: &Workspace, root: Root, text: String, wrapper_folder: String, read: Reader) -> Rendering {
        let mut rendering = Rendering { output: Manifest::parse(&root.output_name(), text), root, wrapper_folder };
        let modelines = rendering.tracer(workspace, read).modelines();
        rendering.output.set_modelines(modelines);
        rendering
    }

    pub fn check(&self, workspace: &Workspace, read: Reader) -> Traced {
        let tracer = self.tracer(workspace, read);
        let origins = self.output.objects().filter_map(|object| tracer.origin_of(object)).collect();
        let mut traced = Traced { origins, summary: workspace.summary(&self.output), ..Traced::default() };
        if self.root.kind == RootKind::Chart {
            traced.charts.insert(self.root.folder().to_owned());
        }
        for finding in workspace.findings(&self.output).into_iter().filter(|finding| finding.code != &UNUSED_IGNORE) {
            let (name, finding) = tracer.trace(finding);
            traced.findings.entry(name).or_default().push(finding);
        }
        traced
    }

    fn tracer<'a>(&'a self, workspace: &'a Workspace, read: Reader<'a>) -> Tracer<'a> {
        Tracer { workspace, root: &self.root, output: &self.output, wrapper_folder: &self.wrapper_folder, read }
    }
}

/// What some outputs mean for the files.
#[derive(Clone, Default)]
pub struct Traced {
    /// By the name of the file that they belong to.
    pub findings: BTreeMap<String, Vec<Finding>>,
    /// The files whose objects were checked in an output, and are not checked again as they stand.
    pub origins: FxHashSet<String>,
    /// The folders of the charts that were rendered.
    charts: FxHashSet<String>,
    pub summary: Summary,
}

impl Traced {
    /// A fault that several roots share is kept once.
    pub fn join(of_roots: impl IntoIterator<Item = Traced>) -> Traced {
        let mut all = Traced::default();
        let mut seen = FxHashSet::default();
        for one in of_roots {
            all.summary.add(&one.summary);
            all.origins.extend(one.origins);
            all.charts.extend(one.charts);
            for (name, mut findings) in one.findings {
                findings.retain(|finding| seen.insert((name.clone(), finding.span, finding.message.clone())));
                all.findings.entry(name).or_default().append(&mut findings);
            }
        }
        all
    }

    /// Whether an output has the last word on a file. A chart has it also on the templates that it left out.
    pub fn covers(&self, name: &str) -> bool {
        let is_in_chart = || paths::ancestors(name).any(|folder| self.charts.contains(folder));
        self.origins.contains(name) || (!self.charts.is_empty() && name.contains("/templates/") && is_in_chart())
    }

    /// An output has the last word on its origins. Where both agree, the file's own finding is the one with fixes.
    pub fn overrule(&self, name: &str, mut own: Vec<Finding>) -> Vec<Finding> {
        let traced = self.findings.get(name).map_or(&[][..], Vec::as_slice);
        if self.covers(name) {
            let confirmed: FxHashSet<_> = traced.iter().map(place).collect();
            own.retain(|finding| !finding.fixes.is_empty() && confirmed.contains(&place(finding)));
        }
        if !traced.is_empty() {
            let said: FxHashSet<_> = own.iter().map(place).collect();
            own.extend(traced.iter().filter(|finding| !said.contains(&place(finding))).cloned());
        }
        own
    }
}

fn place(finding: &Finding) -> (&'static str, Span) {
    (finding.code.name, finding.span)
}

/// On its own, Helm tells a chart of too few APIs, and the chart then falls back to versions that are long gone.
pub fn helm_flags(workspace: &Workspace, root: &Root) -> Vec<String> {
    let version = workspace.versions_for(&root.file).oldest();
    let kinds = workspace.catalog.bundled.at(version).kinds().into_iter();
    let served: BTreeSet<_> =
        kinds.flat_map(|(api_version, kind)| [format!("{api_version}/{kind}"), api_version]).collect();
    vec![
        "--include-crds".to_owned(),
        "--namespace=default".to_owned(),
        format!("--kube-version={version}.0"),
        format!("--api-versions={}", Vec::from_iter(served).join(",")),
    ]
}

pub fn kustomize_flag(root: &Root) -> String {
    let restrictor = if root.kind == RootKind::KustomizationOfFlux { "None" } else { "RootOnly" };
    format!("--load-restrictor=LoadRestrictions{restrictor}")
}
