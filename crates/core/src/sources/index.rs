//! The CRDs of many files, by kind.

use std::sync::Arc;

use crdcheck_model::{Crd, Manifest};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct CrdIndex {
    by_kind: FxHashMap<String, Vec<Arc<Manifest>>>,
}

impl CrdIndex {
    pub fn add(&mut self, manifest: &Arc<Manifest>) {
        for crd in manifest.crds() {
            let files = self.by_kind.entry(crd.kind.clone()).or_default();
            if !files.last().is_some_and(|last| Arc::ptr_eq(last, manifest)) {
                files.push(manifest.clone());
            }
        }
    }

    pub fn remove(&mut self, manifest: &Arc<Manifest>) {
        for crd in manifest.crds() {
            let Some(files) = self.by_kind.get_mut(&crd.kind) else { continue };
            files.retain(|file| !Arc::ptr_eq(file, manifest));
            if files.is_empty() {
                self.by_kind.remove(&crd.kind);
            }
        }
    }

    /// In the order added.
    pub fn of_kind<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Crd> {
        self.files_with(kind).flat_map(|file| file.crds_of_kind(kind))
    }

    pub fn files_with<'a>(&'a self, kind: &str) -> impl Iterator<Item = &'a Manifest> + use<'a> {
        self.by_kind.get(kind).into_iter().flatten().map(Arc::as_ref)
    }

    /// Every `(apiVersion, kind)` that is served.
    pub fn kinds(&self) -> impl Iterator<Item = (String, String)> {
        self.by_kind.keys().flat_map(|kind| self.of_kind(kind)).flat_map(|crd| {
            let served = crd.versions().iter().filter(|version| version.served);
            served.map(|version| (format!("{}/{}", crd.group, version.name), crd.kind.clone()))
        })
    }
}

/// How many folders to go up from one file, and then down, to reach another.
pub fn distance(from: &str, to: &str) -> (usize, usize) {
    let shared =
        from.split_inclusive('/').zip(to.split_inclusive('/')).take_while(|(a, b)| a == b && a.ends_with('/')).count();
    (from.matches('/').count() - shared, to.matches('/').count() - shared)
}
