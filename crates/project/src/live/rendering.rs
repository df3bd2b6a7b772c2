//! Has the kustomizations and charts of the open documents rendered, and keeps what their outputs mean for the files.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::mem::{replace, take};

use crdcheck_core::{Manifest, Needs, Reference, Referrer};

use super::outputs::{Output, Renderings};
use super::state::LiveProject;
use crate::render::{self, Rendering, Root, Traced};

impl LiveProject {
    pub fn set_rendering(&mut self, is_on: bool) {
        self.render_again();
        (self.renderings.is_on, self.renderings.is_stale) = (is_on, true);
    }

    pub fn renders(&self) -> bool {
        self.renderings.is_on
    }

    /// The roots to run a tool on. Each must be answered once, with [`LiveProject::rendered`].
    pub fn take_roots_to_render(&mut self) -> Vec<Root> {
        take(&mut self.renderings.requests)
    }

    /// The error is a whole message.
    pub fn rendered(&mut self, root: Root, output: Result<Output, String>) {
        if self.renderings.running.remove(&root) == Some(false) {
            self.renderings.outputs.insert(root, output);
        }
        self.renderings.trace_again();
    }

    pub fn is_rendering(&self) -> bool {
        self.renderings.is_stale || !self.renderings.running.is_empty()
    }

    /// Why the roots that a file belongs to could not be rendered.
    pub fn render_failures(&self, name: &str) -> Vec<String> {
        if self.renderings.outputs.is_empty() {
            return Vec::new();
        }
        let roots = render::roots(self.workspace(), &[name]);
        roots.iter().filter_map(|root| self.renderings.outputs.get(root)?.as_ref().err().cloned()).collect()
    }

    pub fn outputs(&self) -> impl Iterator<Item = &Manifest> {
        self.renderings.parsed.iter().map(|rendering| &rendering.output)
    }

    /// What the outputs say of a file. The tools read the disk, so they say nothing of an unsaved text.
    pub fn traced_for(&self, name: &str) -> Option<&Traced> {
        let traced = &self.renderings.traced;
        let is_concerned = traced.covers(name) || traced.findings.contains_key(name);
        (is_concerned && !self.is_unsaved(name)).then_some(traced)
    }

    /// Whether the outputs, or what they mean, have changed since the last call.
    pub fn take_news_of_outputs(&mut self) -> bool {
        take(&mut self.renderings.has_news)
    }

    /// Something on the disk has changed.
    pub(super) fn render_again(&mut self) {
        if self.renderings.is_on {
            self.renderings.outputs.clear();
            self.renderings.running.values_mut().for_each(|is_outdated| *is_outdated = true);
            self.renderings.is_stale = true;
            self.set_traced(Vec::new(), Traced::default());
        }
    }

    /// Returns the files to get before the outputs can be traced.
    pub(super) fn advance_renderings(&mut self) -> Vec<Reference> {
        if !take(&mut self.renderings.is_stale) {
            return Vec::new();
        }
        self.ask_for_outputs();
        let (workspace, unread) = (self.workspace(), RefCell::new(BTreeSet::new()));
        let read = |name: &str| {
            let file = workspace.named_file(name).cloned();
            if file.is_none() && !self.known.referenced.contains(name) {
                unread.borrow_mut().insert(name.to_owned());
            }
            file
        };
        let (mut parsed, mut needs) = (Vec::new(), Needs::default());
        for (root, output) in &self.renderings.outputs {
            let Ok(Output { text, wrapper_folder }) = output else { continue };
            let rendering = Rendering::new(workspace, root.clone(), text.clone(), wrapper_folder.clone(), &read);
            needs.add(workspace.needs_of(&rendering.output));
            parsed.push(rendering);
        }
        let traced = Traced::join(parsed.iter().map(|rendering| rendering.check(workspace, &read)));
        let mut wanted = workspace.wanted(&needs);
        wanted
            .extend(unread.take().into_iter().map(|address| Reference { address, referrer: Referrer::Kustomization }));
        if wanted.is_empty() {
            self.set_traced(parsed, traced);
        }
        wanted
    }

    fn ask_for_outputs(&mut self) {
        let open = Vec::from_iter(self.open.iter().map(String::as_str));
        let roots = if self.renderings.is_on { render::roots(self.workspace(), &open) } else { Vec::new() };
        let Renderings { outputs, running, requests, .. } = &mut self.renderings;
        outputs.retain(|root, _| roots.binary_search(root).is_ok());
        for root in roots {
            if !outputs.contains_key(&root) && !running.contains_key(&root) {
                running.insert(root.clone(), false);
                requests.push(root);
            }
        }
    }

    fn set_traced(&mut self, parsed: Vec<Rendering>, traced: Traced) {
        let old = replace(&mut self.renderings.traced, traced);
        for traced in [&old, &self.renderings.traced] {
            self.changed_files.extend(traced.findings.keys().chain(&traced.origins).cloned());
        }
        (self.renderings.parsed, self.renderings.has_news) = (parsed, true);
    }
}
