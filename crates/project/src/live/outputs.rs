//! What a live project knows of its roots' outputs.

use std::collections::BTreeMap;

use crate::render::{Rendering, Root, Traced};

/// What a root's tool printed.
pub struct Output {
    pub text: String,
    /// Where the [wrapper](crate::render::wrapper) of a kustomization was.
    pub wrapper_folder: String,
}

#[derive(Default)]
pub(super) struct Renderings {
    pub is_on: bool,
    /// The roots have to be found again, and their outputs traced.
    pub is_stale: bool,
    pub outputs: BTreeMap<Root, Result<Output, String>>,
    /// Each with whether a file has changed since its tool started.
    pub running: BTreeMap<Root, bool>,
    pub requests: Vec<Root>,
    pub parsed: Vec<Rendering>,
    pub traced: Traced,
    pub has_news: bool,
}

impl Renderings {
    pub fn trace_again(&mut self) {
        self.is_stale |= self.is_on;
    }
}
