//! What a live project knows, and what an editor tells it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::hash::BuildHasher;
use std::io;

use crdcheck_core::config::{self, ConfigError, ConfigFile};
use crdcheck_core::{Reference, Retrieved, SchemaCatalog, Workspace};
use crdcheck_model::file_names::is_url;
use rustc_hash::FxBuildHasher;

use super::outputs::Renderings;
use crate::encoding::Encoding;
use crate::io::{IoRequest, Task};
use crate::layout::{Layout, Problem, Setup};
use crate::paths::{self, FilePath};
use crate::project::Project;
use crate::survey::is_landmark;

/// It does its work in slices, and waits for its host between them: see [`LiveProject::step`].
///
/// Whenever the layout may have changed, discovery runs again from the start, so an editor and the command line
/// cannot come to different ones. Of closed files the workspace keeps only those that bear on others, until
/// [`LiveProject::keep_all_files`].
#[derive(Default)]
pub struct LiveProject {
    pub(super) project: Project,
    pub(super) roots: Vec<String>,
    pub(super) settings: BTreeMap<String, ConfigFile>,
    pub(super) keeps_all_files: bool,
    pub(super) open: BTreeSet<String>,
    /// A digest of each open document's text as the disk has it.
    pub(super) saved_texts: BTreeMap<String, u64>,
    pub(super) remote_catalogs: Vec<SchemaCatalog>,
    pub(super) renderings: Renderings,
    /// By folder: the last good content of each open config.
    pub(super) open_configs: BTreeMap<String, ConfigFile>,
    pub(super) config_errors: BTreeMap<String, ConfigError>,
    pub(super) encodings: BTreeMap<String, Encoding>,
    pub(super) known: Known,
    pub(super) to_do: ToDo,
    /// The task of each lane.
    pub(super) tasks: BTreeMap<Lane, Task<Finished>>,
    pub(super) requests: Vec<(Lane, IoRequest)>,
    pub(super) has_news: bool,
    /// The kinds whose CRDs have been edited. Only their closed files hear of each keystroke.
    pub(super) edited_kinds: BTreeSet<String>,
    /// The documents of those CRDs. The other closed files hear of them at the next save, for their hints.
    pub(super) unsaved_news: BTreeSet<String>,
    pub(super) changed_files: BTreeSet<String>,
}

/// Each lane has at most one request under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lane {
    /// What lies above the open documents. Their first verdicts wait for this alone, however large the folders are.
    Documents,
    Background,
}

/// What discovery has found.
#[derive(Default)]
pub(super) struct Known {
    pub setup_of_roots: Setup,
    pub setup_of_documents: Setup,
    /// The folders of the documents that the latter covers. An untitled buffer has none.
    pub document_folders: BTreeSet<Option<String>>,
    /// The files to check below the roots.
    pub listed: BTreeSet<String>,
    pub skipped_folders: BTreeSet<String>,
    /// These three are of both setups together.
    pub context: BTreeSet<String>,
    pub source_paths: BTreeSet<String>,
    pub source_files: BTreeSet<String>,
    /// The addresses that the workspace has asked for, whether or not anything was there.
    pub referenced: BTreeSet<String>,
}

#[derive(Default)]
pub(super) struct ToDo {
    pub discover_roots: bool,
    pub discover_documents: bool,
    /// A discovery that is under way in one of these lanes is given up.
    pub outdated: BTreeSet<Lane>,
    /// Documents that were opened in a folder that is not yet covered.
    pub new_documents: BTreeSet<String>,
    /// Paths that have appeared and may be folders.
    pub created: Vec<String>,
    pub unread: BTreeSet<String>,
    pub arrived: VecDeque<(FilePath, io::Result<Vec<u8>>)>,
    /// The files that may now need others: a catalog's, a modeline's or a patch.
    pub unexamined: BTreeSet<String>,
    pub examine_all: bool,
    pub downloads: Vec<Reference>,
    pub is_downloading: bool,
    /// The roots have not been read to the end yet.
    pub is_indexing: bool,
    /// Since the project was last at rest.
    pub files_read: usize,
}

/// The result of a task.
pub(super) enum Finished {
    Roots(Layout),
    Documents { names: Vec<String>, are_all: bool, layout: Layout },
    Created { has_folder: bool },
    References(Vec<(Reference, Retrieved)>),
    Read(Vec<(FilePath, io::Result<Vec<u8>>)>),
}

impl LiveProject {
    pub fn workspace(&self) -> &Workspace {
        &self.project.workspace
    }

    /// For the cluster. Files, configs and schemas are the project's to set.
    pub fn workspace_mut(&mut self) -> &mut Workspace {
        self.to_do.examine_all = true;
        self.renderings.trace_again();
        &mut self.project.workspace
    }

    /// The workspace folders.
    pub fn roots(&self) -> &[String] {
        &self.roots
    }

    pub fn set_roots(&mut self, roots: Vec<String>) {
        self.roots = roots;
        (self.to_do.discover_roots, self.to_do.is_indexing) = (true, true);
    }

    /// By workspace folder. Those of `""` apply outside them all.
    pub fn set_settings(&mut self, mut settings: BTreeMap<String, ConfigFile>) {
        if settings.values().all(|settings| *settings == ConfigFile::default()) {
            settings.clear();
        }
        if settings != self.settings {
            self.settings = settings;
            self.start_over();
        }
    }

    /// From now on every manifest below the roots is in the workspace, so that it can be checked.
    pub fn keep_all_files(&mut self) {
        self.keeps_all_files = true;
        self.to_do.examine_all = true;
        self.has_news = true;
        self.to_do.unread.extend(self.known.listed.iter().cloned());
        self.discover_again();
    }

    pub fn keeps_all_files(&self) -> bool {
        self.keeps_all_files
    }

    /// Opens a document or replaces its text, which stands in for the file. Returns whether others depend on it.
    pub fn set_document(&mut self, name: &str, text: String) -> bool {
        let is_new = self.open.insert(name.to_owned());
        if is_new && !self.knows_what_is_above(name) {
            self.to_do.new_documents.insert(name.to_owned());
        }
        if paths::file_name(name) == config::FILE_NAME {
            self.set_open_config(name, &text);
        }
        self.encodings.remove(name);
        let is_unchanged = is_new && self.workspace().file(name).is_some_and(|file| file.source.text() == text);
        let mut kinds = self.kinds_defined_in(name);
        let is_source = self.project.sources.load(&mut self.project.workspace, name, Ok(&text));
        let informs_others = self.set_file(name, Some(text)) || is_source;
        kinds.append(&mut self.kinds_defined_in(name));
        if is_new {
            self.note_saved_text(name);
            self.renderings.trace_again();
        }
        if informs_others && !is_unchanged {
            self.has_news |= self.keeps_all_files && (kinds.is_empty() || self.workspace().builds().has_any_in(name));
            self.edited_kinds.extend(kinds);
            self.unsaved_news.insert(name.to_owned());
        }
        informs_others
    }

    fn set_open_config(&mut self, name: &str, text: &str) {
        let Some(folder) = paths::parent(name) else { return };
        match ConfigFile::read(text) {
            Ok(config) => {
                self.config_errors.remove(name);
                if self.open_configs.get(folder) != Some(&config) {
                    self.open_configs.insert(folder.to_owned(), config);
                    self.start_over();
                }
            }
            Err(error) => drop(self.config_errors.insert(name.to_owned(), error)),
        }
    }

    /// The saved file counts again.
    pub fn close_document(&mut self, name: &str) {
        self.open.remove(name);
        self.saved_texts.remove(name);
        self.renderings.trace_again();
        self.has_news |= self.unsaved_news.remove(name);
        if paths::file_name(name) == config::FILE_NAME {
            self.open_configs.remove(paths::parent(name).unwrap_or_default());
            self.config_errors.remove(name);
            self.discover_again();
        }
        self.return_to_disk(name);
    }

    /// Whether an open document differs from its file.
    pub fn is_unsaved(&self, name: &str) -> bool {
        let texts = self.saved_texts.get(name).zip(self.workspace().file(name));
        texts.is_some_and(|(saved, file)| *saved != digest(file.source.text()))
    }

    pub(super) fn note_saved_text(&mut self, name: &str) {
        if let Some(file) = self.workspace().file(name) {
            self.saved_texts.insert(name.to_owned(), digest(file.source.text()));
        }
    }

    /// The name and the text of the nearest config above a file.
    pub fn config_above(&self, name: &str) -> Option<(String, &str)> {
        paths::ancestors(name).find_map(|folder| {
            let name = format!("{folder}/{}", config::FILE_NAME);
            let open = self.workspace().file(&name).map(|file| file.source.text());
            let text = open.or_else(|| self.known.setup_of_documents.config_texts.get(folder).map(|text| &**text))?;
            Some((name, text))
        })
    }

    /// Until then a document lacks its config or its chart, and a fine one could flash errors.
    pub fn knows_what_is_above(&self, document: &str) -> bool {
        self.known.document_folders.contains(&paths::parent(document).map(str::to_owned))
    }

    /// Whether it is one of the files to check below the roots.
    pub fn is_listed(&self, name: &str) -> bool {
        self.known.listed.contains(name)
    }

    /// Whether the name is that of a file, unlike that of a schema from a cluster.
    pub fn is_file(&self, name: &str) -> bool {
        self.workspace().named_file(name).is_some()
            || self.known.source_files.contains(name)
            || (self.known.referenced.contains(name) && !is_url(name))
    }

    /// That of a file as it was read. An open document is text already.
    pub fn encoding(&self, name: &str) -> Encoding {
        self.encodings.get(name).copied().unwrap_or_default()
    }

    pub fn config_error(&self, name: &str) -> Option<&ConfigError> {
        self.config_errors.get(name)
    }

    /// What is wrong with the schemas that configs and settings name. Ask when the project is at rest.
    pub fn source_problems(&self) -> Vec<Problem> {
        self.project.sources.problems()
    }

    /// Whether something has changed, since the last call, that the verdict on any file may depend on.
    pub fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    /// The closed files that were loaded or dropped since the last call, or whose CRD was edited.
    pub fn take_changed_files(&mut self) -> BTreeSet<String> {
        let kinds = std::mem::take(&mut self.edited_kinds);
        if self.keeps_all_files && !kinds.is_empty() {
            let files = self.project.workspace.files();
            let governed = files.filter(|file| file.objects().any(|object| kinds.contains(object.kind)));
            self.changed_files.extend(governed.map(|file| file.name().to_owned()));
        }
        std::mem::take(&mut self.changed_files)
    }

    /// A path that is being typed passes through `/`, and nobody should wait for all of that to be listed.
    fn start_over(&mut self) {
        self.to_do.outdated.extend(self.tasks.keys());
        self.discover_again();
    }

    pub(super) fn discover_again(&mut self) {
        self.to_do.discover_roots = true;
        self.to_do.discover_documents = true;
    }

    /// Whether a file counts while it is closed.
    pub(super) fn follows(&self, name: &str) -> bool {
        self.is_listed(name) || self.known.context.contains(name) || self.known.source_files.contains(name)
    }

    pub(super) fn return_to_disk(&mut self, name: &str) {
        if self.follows(name) {
            self.to_do.unread.insert(name.to_owned());
        } else {
            self.set_closed_file(name, None);
        }
    }

    /// Does nothing while the file is open.
    pub(super) fn set_closed_file(&mut self, name: &str, content: Option<(String, Encoding)>) {
        if self.open.contains(name) {
            return;
        }
        let old = self.workspace().file(name).map(|file| (file.source.text(), self.encoding(name)));
        if old.is_none() && content.is_none() {
            return;
        }
        let is_same = old == content.as_ref().map(|(text, encoding)| (text.as_str(), *encoding));
        self.changed_files.insert(name.to_owned());
        if is_same {
            return;
        }
        let (text, encoding) = content.unzip();
        match encoding {
            Some(encoding) => self.encodings.insert(name.to_owned(), encoding),
            None => self.encodings.remove(name),
        };
        self.has_news |= self.set_file(name, text);
    }

    /// Returns whether other files' verdicts may change.
    fn set_file(&mut self, name: &str, text: Option<String>) -> bool {
        let informed_others = self.informs_others(name);
        match text {
            Some(text) => self.project.workspace.set(name, text),
            None => self.project.workspace.remove(name),
        }
        let bears_on_others = informed_others || self.informs_others(name);
        if bears_on_others {
            self.to_do.examine_all = true;
            self.renderings.trace_again();
        }
        self.to_do.unexamined.insert(name.to_owned());
        bears_on_others
    }

    fn kinds_defined_in(&self, name: &str) -> Vec<String> {
        self.workspace().file(name).iter().flat_map(|file| file.crds()).map(|crd| crd.kind.clone()).collect()
    }

    fn informs_others(&self, name: &str) -> bool {
        let is_named = self.known.referenced.contains(name) || self.workspace().builds().has_any_in(name);
        self.workspace().file(name).is_some_and(|file| is_named || is_landmark(name) || !file.crds().is_empty())
    }
}

pub(super) fn digest(text: &str) -> u64 {
    FxBuildHasher.hash_one(text.trim_start_matches('\u{feff}'))
}
