//! The CRDs of many files, by kind and group.

use std::sync::Arc;

use crdcheck_model::{Crd, Manifest};
use rustc_hash::FxHashMap;

use super::copies::Copies;

#[derive(Default)]
pub struct CrdIndex {
    /// Each list is sorted by group.
    by_kind: FxHashMap<String, Vec<Copies>>,
    /// Each list is sorted.
    kinds_by_group: FxHashMap<String, Vec<String>>,
}

impl CrdIndex {
    /// The file's CRDs come after all others of a lower or equal `rank`.
    pub fn add(&mut self, manifest: &Arc<Manifest>, rank: usize) {
        // No CRD is in the core group.
        for (index, crd) in manifest.crds().iter().enumerate().filter(|(_, crd)| !crd.group.is_empty()) {
            let groups = self.by_kind.entry(crd.kind.clone()).or_default();
            let at = position(groups, &crd.group).unwrap_or_else(|at| {
                groups.insert(at, Copies::new(&crd.group));
                let kinds = self.kinds_by_group.entry(crd.group.clone()).or_default();
                kinds.insert(kinds.partition_point(|kind| *kind < crd.kind), crd.kind.clone());
                at
            });
            groups[at].add(manifest, index, rank);
        }
    }

    pub fn remove(&mut self, manifest: &Arc<Manifest>) {
        for Crd { group, kind, .. } in manifest.crds() {
            let Some(groups) = self.by_kind.get_mut(kind) else { continue };
            let Ok(at) = position(groups, group) else { continue };
            groups[at].remove(manifest);
            if groups[at].is_empty() {
                groups.remove(at);
                remove_if_empty(&mut self.by_kind, kind);
                self.kinds_by_group.entry(group.clone()).or_default().retain(|other| other != kind);
                remove_if_empty(&mut self.kinds_by_group, group);
            }
        }
    }

    pub fn copies(&self, group: &str, kind: &str) -> Option<&Copies> {
        let groups = self.by_kind.get(kind)?;
        Some(&groups[position(groups, group).ok()?])
    }

    /// In order of rank.
    pub fn crds_of<'a>(&'a self, group: &str, kind: &str) -> impl Iterator<Item = &'a Crd> + use<'a> {
        self.copies(group, kind).into_iter().flat_map(Copies::crds)
    }

    pub fn kinds_in(&self, group: &str) -> &[String] {
        self.kinds_by_group.get(group).map_or(&[], Vec::as_slice)
    }

    /// Each that is served, in whichever group.
    pub fn api_versions_of(&self, kind: &str) -> Vec<String> {
        let mut api_versions = Vec::new();
        for crd in self.by_kind.get(kind).into_iter().flatten().flat_map(Copies::crds) {
            let served = crd.versions().iter().filter(|version| version.served);
            api_versions.extend(served.map(|version| format!("{}/{}", crd.group, version.name)));
        }
        api_versions
    }

    /// Every `(apiVersion, kind)` that is served.
    pub fn kinds(&self) -> Vec<(String, String)> {
        let mut kinds = Vec::new();
        for kind in self.by_kind.keys() {
            kinds.extend(self.api_versions_of(kind).into_iter().map(|api_version| (api_version, kind.clone())));
        }
        kinds
    }
}

fn position(groups: &[Copies], group: &str) -> Result<usize, usize> {
    groups.binary_search_by(|copies| copies.group.as_str().cmp(group))
}

fn remove_if_empty<T>(lists: &mut FxHashMap<String, Vec<T>>, key: &str) {
    if lists.get(key).is_some_and(Vec::is_empty) {
        lists.remove(key);
    }
}
