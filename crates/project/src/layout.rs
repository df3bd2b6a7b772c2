//! What discovery is asked, and what it finds.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crdcheck_core::VersionRange;
use crdcheck_core::config::{ConfigError, ConfigFile};
use crdcheck_core::{Config, SchemaCatalog};

use crate::paths::FilePath;

/// What to load.
#[derive(Clone, Default)]
pub struct Scope {
    /// Where the paths in messages start. An editor has none.
    pub current_folder: Option<String>,
    /// The files and folders to check.
    pub paths: Vec<FilePath>,
    /// The names of files whose text the host holds: standard input, or an editor's open documents.
    pub buffers: Vec<String>,
    /// Files and folders of schemas that serve every file. The first that has a kind wins.
    pub schemas: Vec<FilePath>,
    /// Files and folders of stored objects.
    pub stored_objects: Vec<FilePath>,
    /// An editor's settings, by workspace folder. Those of `""` apply outside them all.
    pub settings: BTreeMap<String, ConfigFile>,
    /// The configs that are open in an editor, by folder. They stand in for the saved ones.
    pub open_configs: BTreeMap<String, ConfigFile>,
    /// What applies in a folder while its config is broken.
    pub last_good_configs: BTreeMap<String, ConfigFile>,
}

impl Scope {
    pub(crate) fn path_of(&self, name: &str) -> FilePath {
        FilePath::named(self.current_folder.as_deref(), name)
    }
}

pub struct Layout {
    /// The files to check, each once: in the order of the scope's paths, and within a folder in order of name.
    pub files: Vec<FoundFile>,
    /// The charts and kustomizations around them that are not among them, each with its text.
    pub context: Vec<(String, String)>,
    pub setup: Setup,
    pub problems: Vec<Problem>,
    /// The folders that were not entered.
    pub skipped_folders: BTreeSet<String>,
}

pub struct FoundFile {
    pub path: FilePath,
    /// It is no pipe or device, so it can be read twice.
    pub is_regular: bool,
}

/// How the files are to be checked.
#[derive(Clone, Default)]
pub struct Setup {
    /// By folder: the configs that apply to some file, with an editor's settings added.
    pub configs: BTreeMap<String, Config>,
    /// By folder: the files that those were made from, as they are written.
    pub config_files: BTreeMap<String, ConfigFile>,
    /// By folder: the texts of the config files that were read.
    pub config_texts: BTreeMap<String, Rc<str>>,
    /// By the folder of each of `configs`.
    pub catalogs: BTreeMap<String, Vec<SchemaCatalog>>,
    /// By the folder of each of `configs`.
    pub versions: BTreeMap<String, Option<VersionRange>>,
    /// By the name of the broken file.
    pub config_errors: BTreeMap<String, ConfigError>,
    /// The names in [`Layout::context`].
    pub context: BTreeSet<String>,
    pub sources: BTreeMap<Role, SourceList>,
}

impl Setup {
    /// Where both have something for one folder, the newer wins.
    pub fn add(&mut self, newer: Setup) {
        self.configs.extend(newer.configs);
        self.config_files.extend(newer.config_files);
        self.config_texts.extend(newer.config_texts);
        self.catalogs.extend(newer.catalogs);
        self.versions.extend(newer.versions);
        self.config_errors.extend(newer.config_errors);
        self.context.extend(newer.context);
        self.sources.extend(newer.sources);
    }
}

/// What a list of sources is for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Schemas that serve every file.
    Schemas,
    StoredObjects,
    /// Schemas that serve the files to which this folder's config applies.
    ConfigSchemas(String),
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct SourceList {
    /// The config that names the sources, as it is shown.
    pub config_file: Option<String>,
    pub paths: Vec<Rc<SourcePath>>,
}

/// A file or a folder that was named as a source of schemas or of stored objects.
#[derive(PartialEq, Eq)]
pub struct SourcePath {
    pub path: FilePath,
    pub is_folder: bool,
    /// In order of name.
    pub files: Vec<FilePath>,
    /// Why it cannot be read, in whole or in part.
    pub fault: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub kind: ProblemKind,
    /// The name of the file or folder.
    pub name: String,
    /// One line that stands on its own.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProblemKind {
    /// Something was passed over, and the user may not expect that.
    Skipped,
    /// A file or a folder that was to be checked cannot be read.
    Unreadable,
    /// A config that applies to some file is broken.
    BadConfig,
    /// A file of schemas or of stored objects cannot be used.
    BadSource,
    /// A path that should lead to schemas or stored objects leads to none.
    EmptySource,
}

impl Problem {
    pub(crate) fn new(kind: ProblemKind, path: &FilePath, message: String) -> Problem {
        Problem { kind, name: path.name.clone(), message }
    }
}
