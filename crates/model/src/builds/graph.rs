//! Which builds read a file, directly or through others.

use std::sync::{Arc, OnceLock};

use crdcheck_order::Order;
use crdcheck_yaml::Node;
use rustc_hash::{FxHashMap, FxHashSet};

use super::build::{Build, Tool};
use super::patch::Patch;
use crate::file_names::{folders_above, normal};
use crate::manifest::Manifest;
use crate::object::text_of;

#[derive(Default)]
pub struct Builds {
    by_file: FxHashMap<String, Vec<Arc<Build>>>,
    /// Made when it is first needed, so that adding many files stays linear.
    index: OnceLock<Index>,
}

#[derive(Default)]
struct Index {
    /// In order of their files' names.
    all: Vec<Arc<Build>>,
    /// The kustomization of each folder.
    kustomizations: FxHashMap<String, usize>,
    /// By file or folder: the builds that name it as a resource, a component or a patch.
    readers: FxHashMap<String, Vec<usize>>,
    patch_files: FxHashSet<String>,
    data_files: FxHashSet<String>,
    vars: FxHashSet<String>,
}

/// All that may change a file's objects on their way to the server.
pub struct Lineage<'a> {
    /// Nearest first.
    pub builds: Vec<&'a Build>,
    /// Those that may change the Flux and Argo CD objects among `builds`, and so hand settings down.
    pub parents: Vec<&'a Build>,
    /// The names of the `vars` of all kustomizations: one base may use what another declares.
    pub vars: &'a FxHashSet<String>,
}

impl Builds {
    pub fn add(&mut self, file: &Manifest) {
        let builds = Build::all_in(file);
        if !builds.is_empty() {
            self.by_file.insert(file.name().to_owned(), builds.into_iter().map(Arc::new).collect());
            self.index.take();
        }
    }

    pub fn remove(&mut self, name: &str) {
        if self.by_file.remove(name).is_some() {
            self.index.take();
        }
    }

    pub fn has_any_in(&self, name: &str) -> bool {
        self.by_file.contains_key(name)
    }

    pub fn all(&self) -> impl Iterator<Item = &Build> {
        self.index().all.iter().map(Arc::as_ref)
    }

    pub fn kustomization_in(&self, folder: &str) -> Option<&Build> {
        let index = self.index();
        index.kustomizations.get(folder).map(|&at| &*index.all[at])
    }

    pub fn is_patch(&self, name: &str) -> bool {
        self.index().patch_files.contains(&*normal(name))
    }

    /// Whether a kustomization takes it as data or as settings, and none as objects.
    pub fn is_data(&self, name: &str) -> bool {
        let (index, name) = (self.index(), normal(name));
        index.data_files.contains(&*name) && !index.readers.contains_key(&*name)
    }

    /// The entries that name a file as a patch.
    pub fn patches_in<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Patch> {
        let name = normal(name);
        let patches = self.readers_of(&name).into_iter().flat_map(|build| &build.patches);
        patches.filter(move |patch| patch.file.as_deref() == Some(&name))
    }

    /// Whether it is sure that Kustomize reads a file, alone or within Flux.
    pub fn is_read_by_kustomize(&self, name: &str) -> bool {
        let is_sure = |build: &Build| build.tool != Tool::ArgoCd && !build.is_of_whole_source;
        self.index().readers(&normal(name)).any(|at| is_sure(&self.index().all[at]))
    }

    /// The builds that name a file, or a kustomization's folder.
    pub fn readers_of(&self, name: &str) -> Vec<&Build> {
        self.index().readers(&normal(name)).map(|at| &*self.index().all[at]).collect()
    }

    /// The nearest kustomization above a file that no kustomization names.
    pub fn passing_over(&self, name: &str) -> Option<&Build> {
        let name = normal(name);
        if self.index().kustomizations.is_empty() || self.is_patch(&name) || self.is_read_by_kustomize(&name) {
            return None;
        }
        folders_above(&name).find_map(|folder| self.kustomization_in(folder))
    }

    /// That of a file, or of the output of a kustomization's folder.
    pub fn lineage(&self, name: &str) -> Lineage<'_> {
        let index = self.index();
        let builds = index.with_all_above(index.readers(&normal(name)).collect(), false);
        let objects = builds.iter().map(|&at| &index.all[at]).filter(|build| !build.is_kustomization());
        let parents = objects.flat_map(|build| Vec::from_iter(index.readers(&normal(&build.source.name))));
        let parents = index.with_all_above(parents.collect(), true);
        let resolved = |list: Vec<usize>| list.into_iter().map(|at| &*index.all[at]).collect();
        Lineage { builds: resolved(builds), parents: resolved(parents), vars: &index.vars }
    }

    /// A kustomization and all those that it reads, each before those that it reads.
    pub fn with_all_below<'a>(&'a self, top: &'a Build) -> Vec<&'a Build> {
        let (mut found, mut seen, mut next) = (vec![top], FxHashSet::from_iter([top.folder()]), 0);
        while let Some(&build) = found.get(next) {
            let folders = build.components.iter().rev().chain(&build.resources);
            let below = folders.filter_map(|folder| self.kustomization_in(folder));
            found.extend(below.filter(|below| seen.insert(below.folder())));
            next += 1;
        }
        found
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut all: Vec<_> = self.by_file.values().flatten().cloned().collect();
            all.order_by(|a, b| a.source.name.cmp(&b.source.name));
            let mut index = Index::default();
            all.into_iter().for_each(|build| index.add(build));
            index
        })
    }
}

impl Index {
    fn add(&mut self, build: Arc<Build>) {
        let at = self.all.len();
        if build.is_kustomization() {
            self.kustomizations.insert(normal(build.folder()).into_owned(), at);
        }
        let patch_files =
            || build.patches.iter().filter_map(|patch| patch.file.as_ref()).chain(&build.optional_patches);
        for name in
            build.resources.iter().chain(&build.optional_resources).chain(&build.components).chain(patch_files())
        {
            self.readers.entry(name.clone()).or_default().push(at);
        }
        self.patch_files.extend(patch_files().cloned());
        self.data_files.extend(build.data_files.iter().cloned());
        let vars = build.setting("vars").into_iter().flat_map(Node::items);
        self.vars.extend(vars.map(|var| text_of(var, "name").to_owned()));
        self.all.push(build);
    }

    /// Flux and Argo CD read all that is in a folder without a kustomization, down to the folders that have one.
    fn readers<'a>(&'a self, name: &'a str) -> impl Iterator<Item = usize> {
        let naming = |name: &str| self.readers.get(name).into_iter().flatten().copied();
        let open_folders = folders_above(name).take_while(|folder| !self.kustomizations.contains_key(*folder));
        naming(name).chain(open_folders.flat_map(naming).filter(|&at| !self.all[at].is_kustomization()))
    }

    /// Adds the builds that read these, and the components of each, since those change their user's objects.
    fn with_all_above(&self, mut found: Vec<usize>, passes_through_objects: bool) -> Vec<usize> {
        let mut seen = FxHashSet::default();
        found.retain(|&at| seen.insert(at));
        let mut next = 0;
        while let Some(build) = found.get(next).map(|&at| &self.all[at]) {
            if build.is_kustomization() || passes_through_objects {
                let name = normal(if build.is_kustomization() { build.folder() } else { &build.source.name });
                found.extend(self.readers(&name).filter(|&at| seen.insert(at)));
            }
            next += 1;
        }
        next = 0;
        while let Some(build) = found.get(next).map(|&at| &self.all[at]) {
            let components = build.components.iter().filter_map(|folder| self.kustomizations.get(folder).copied());
            found.extend(components.filter(|&at| seen.insert(at)));
            next += 1;
        }
        found
    }
}
