//! From a finding in a root's output to one in the file where its value was written.

use std::sync::Arc;

use crdcheck_core::yaml::{Node, NodeId};
use crdcheck_core::{Finding, Manifest, Object, Reason, Span, Workspace, wording};
use rustc_hash::FxHashSet;

use super::helm;
use super::kustomize::{self, Search, Sought};
use super::roots::{Root, RootKind};

pub struct Tracer<'a> {
    pub workspace: &'a Workspace,
    pub root: &'a Root,
    pub output: &'a Manifest,
    /// Where the kustomization was that wrapped the root.
    pub wrapper_folder: &'a str,
    pub read: &'a dyn Fn(&str) -> Option<Arc<Manifest>>,
}

impl Tracer<'_> {
    /// The name of the file that an object came from.
    pub fn origin_of(&self, object: Object) -> Option<String> {
        match self.root.kind {
            RootKind::Chart => self.template_at(object.node.span().start),
            RootKind::Kustomization | RootKind::KustomizationOfFlux => {
                kustomize::origin_of(object, self.wrapper_folder)
            }
        }
    }

    /// The name of the file that the finding now belongs to. What cannot be traced goes to the root's own file.
    pub fn trace(&self, mut finding: Finding) -> (String, Finding) {
        let object = object_at(self.output, finding.span.start);
        let written = match object {
            Some(object) => self.find(object, &finding),
            None => self.template_at(finding.span.start).map(|name| (name, Span::at(0))),
        };
        let (name, span) = written.unwrap_or_else(|| (self.root.file.clone(), Span::at(0)));
        // These point into the output, which nobody can open.
        finding.related.retain(|related| related.source.is_some());
        finding = Finding { span, node: None, absence: None, fixes: Vec::new(), ..finding };
        if let (Some(object), Some(root)) = (object, self.workspace.file(&self.root.file)) {
            let message = format!("in {} {}, as rendered from here", object.kind, wording::code(object.meta("name")));
            finding = finding.related_in(&root.source, Span::at(0), message);
        }
        (name, finding)
    }

    /// The modeline that each object was written with, in order.
    pub fn modelines(&self) -> Vec<(NodeId, String)> {
        let modeline_of = |object: Object| {
            let origin = (self.read)(&self.origin_of(object)?)?;
            let mut of_kind = origin.objects().filter(|written| written.kind == object.kind);
            Some((object.node.id(), of_kind.find_map(|written| origin.modeline_of(written))?.to_owned()))
        };
        self.output.objects().filter_map(modeline_of).collect()
    }

    fn template_at(&self, offset: u32) -> Option<String> {
        helm::template_named(self.workspace, self.root.folder(), helm::source_comment(&self.output.source, offset)?)
    }

    fn find(&self, object: Object, finding: &Finding) -> Option<kustomize::Written> {
        let origin = (self.read)(&self.origin_of(object)?)?;
        let tree = &self.output.source.tree;
        let marked = tree.node_at(finding.span.start);
        let node = finding.node.map(|id| tree.node(id)).or(marked).unwrap_or(object.node);
        let node = node.as_entry().map_or(node, |entry| entry.value);
        if self.root.kind == RootKind::Chart {
            return Some((origin.name().to_owned(), helm::line_in_template(&origin.source, object, node)));
        }
        let builds = self.workspace.builds();
        let above_origin = builds.lineage(origin.name()).builds;
        let above_origin: FxHashSet<&str> = above_origin.iter().map(|build| build.folder()).collect();
        let is_generated = builds.has_any_in(origin.name()) && origin.objects().all(|other| other.kind != object.kind);
        let mut between = builds.with_all_below(builds.kustomization_in(self.root.folder())?);
        between.retain(|build| is_generated || above_origin.contains(build.folder()));
        // A map or a list is marked on its key even when its content is meant.
        let is_about_content =
            !node.is_empty() && (finding.needs_whole || finding.absence.is_none()) && !is_unknown(finding);
        let sought = Sought { object, node, is_key: marked.is_some_and(Node::is_key) && !is_about_content };
        Some(Search { origin: &origin, builds: between, read: self.read }.find(&sought))
    }
}

fn is_unknown(finding: &Finding) -> bool {
    finding.causes.iter().any(|cause| cause.reason == Reason::UnknownField)
}

/// The object whose text holds an offset.
pub fn object_at(file: &Manifest, offset: u32) -> Option<Object<'_>> {
    let (mut low, mut high) = (0, file.objects().len());
    while low < high {
        let middle = low.midpoint(high);
        if file.object(middle).node.span().start <= offset { low = middle + 1 } else { high = middle }
    }
    Some(file.object(low.checked_sub(1)?)).filter(|object| offset <= object.node.span().end)
}
