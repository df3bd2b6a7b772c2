//! The files that decide how those beside and below them are checked: configs, charts and kustomizations.

use crdcheck_core::{CHART_FILE, KUSTOMIZATION_FILES, config};
use rustc_hash::FxHashSet;

use crate::configs::Configs;
use crate::io::Io;
use crate::layout::Scope;
use crate::paths::{self, FilePath};

pub struct Survey<'a> {
    pub scope: &'a Scope,
    pub configs: Configs<'a>,
    /// The charts and kustomizations, which tell whether a file is a template or a patch.
    pub context: Vec<FilePath>,
    seen: FxHashSet<String>,
}

fn landmarks() -> impl Iterator<Item = &'static str> {
    [config::FILE_NAME, CHART_FILE].into_iter().chain(KUSTOMIZATION_FILES)
}

/// Whether a file is a config, a chart or a kustomization.
pub fn is_landmark(name: &str) -> bool {
    let file_name = paths::file_name(name);
    landmarks().any(|landmark| landmark == file_name)
}

impl<'a> Survey<'a> {
    pub fn new(scope: &'a Scope) -> Survey<'a> {
        Survey { scope, configs: Configs::new(scope), context: Vec::new(), seen: FxHashSet::default() }
    }

    /// Looks in every folder above some names.
    pub async fn look_above(&mut self, io: &Io, names: impl Iterator<Item = &str>) {
        let mut folders = FxHashSet::default();
        let mut candidates = Vec::new();
        for name in names {
            for folder in paths::ancestors(name).take_while(|folder| folders.insert(*folder)) {
                candidates.extend(landmarks().map(|landmark| self.scope.path_of(&format!("{folder}/{landmark}"))));
            }
        }
        self.add(io, io.existing_files(candidates).await).await;
    }

    /// Takes note of some landmarks. Configs are read at once, since they say which folders to enter.
    pub async fn add(&mut self, io: &Io, mut landmarks: Vec<FilePath>) {
        landmarks.retain(|file| self.seen.insert(file.name.clone()));
        let (configs, context): (Vec<_>, Vec<_>) =
            landmarks.into_iter().partition(|file| paths::file_name(&file.name) == config::FILE_NAME);
        self.context.extend(context);
        for (file, read) in configs.iter().zip(io.read(&configs).await) {
            self.configs.add_file(file, read);
        }
    }
}
