//! The CRDs that define one kind. A repository may hold a copy for each of its clusters, and each resource then asks
//! for the nearest, so that must not take a look at them all.

use std::sync::{Arc, OnceLock};

use crdcheck_model::{Crd, Manifest};
use crdcheck_order::Order;
use rustc_hash::FxHashMap;

pub struct Copies {
    pub group: String,
    /// In order of rank.
    entries: Vec<Entry>,
    /// For each folder, named with its final slash, the entries in or below it: the shallowest first, then by name.
    by_folder: OnceLock<FxHashMap<String, Vec<Alike>>>,
}

struct Entry {
    file: Arc<Manifest>,
    /// Among the file's CRDs.
    index: usize,
    rank: usize,
}

/// The positions of entries that come in a row and have the same `spec`.
type Alike = Vec<usize>;

impl Entry {
    fn crd(&self) -> &Crd {
        &self.file.crds()[self.index]
    }
}

impl Copies {
    pub fn new(group: &str) -> Copies {
        Copies { group: group.to_owned(), entries: Vec::new(), by_folder: OnceLock::new() }
    }

    pub fn add(&mut self, file: &Arc<Manifest>, index: usize, rank: usize) {
        let at = self.entries.partition_point(|entry| entry.rank <= rank);
        self.entries.insert(at, Entry { file: file.clone(), index, rank });
        self.by_folder.take();
    }

    pub fn remove(&mut self, file: &Arc<Manifest>) {
        self.entries.retain(|entry| !Arc::ptr_eq(&entry.file, file));
        self.by_folder.take();
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn crds(&self) -> impl Iterator<Item = &Crd> {
        self.entries.iter().map(Entry::crd)
    }

    /// The nearest to the file `from`, in or below the folder `within`, whose `spec` is wanted and which `take` takes.
    pub fn nearest<'a>(
        &'a self,
        from: &str,
        within: &str,
        wants_spec: &dyn Fn(&Crd) -> bool,
        take: &dyn Fn(&'a Crd) -> Option<&'a Crd>,
    ) -> Option<&'a Crd> {
        // To compare one CRD with others is to read all of it.
        if let [only] = &self.entries[..] {
            let is_wanted = only.file.name().starts_with(within) && wants_spec(only.crd());
            return if is_wanted { take(only.crd()) } else { None };
        }
        let by_folder = self.by_folder.get_or_init(|| self.sort_by_folder());
        for folder in folders_above(from).take_while(|folder| folder.len() >= within.len()) {
            let rows = by_folder.get(folder).into_iter().flatten();
            let mut wanted = rows.filter(|alike| wants_spec(self.entries[alike[0]].crd())).flatten();
            if let Some(nearest) = wanted.find_map(|&at| take(self.entries[at].crd())) {
                return Some(nearest);
            }
        }
        None
    }

    fn sort_by_folder(&self) -> FxHashMap<String, Vec<Alike>> {
        let (name, spec) = (|at: usize| self.entries[at].file.name(), |at: usize| self.entries[at].crd().fingerprint());
        let mut positions = Vec::from_iter(0..self.entries.len());
        positions.order_by_key(|&at| (name(at).matches('/').count(), name(at)));
        let mut by_folder: FxHashMap<String, Vec<Alike>> = FxHashMap::default();
        for at in positions {
            for folder in folders_above(name(at)) {
                let rows = by_folder.entry(folder.to_owned()).or_default();
                match rows.last_mut() {
                    Some(alike) if spec(alike[0]) == spec(at) => alike.push(at),
                    _ => rows.push(vec![at]),
                }
            }
        }
        by_folder
    }
}

/// Each with its final slash, from the file's own up to `""`.
fn folders_above(name: &str) -> impl Iterator<Item = &str> {
    name.rmatch_indices('/').map(|(at, _)| &name[..=at]).chain([""])
}

/// How many folders to go up from one file, and then down, to reach another.
pub fn distance(from: &str, to: &str) -> (usize, usize) {
    let shared =
        from.split_inclusive('/').zip(to.split_inclusive('/')).take_while(|(a, b)| a == b && a.ends_with('/')).count();
    (from.matches('/').count() - shared, to.matches('/').count() - shared)
}
