//! The files on disk: listed, read in the background, and followed as they change.
//!
//! Of closed files the workspace keeps only those that bear on others, until the user asks to check them all.

use std::collections::{BTreeSet, VecDeque};

use crdcheck_core::workspace::{CHART_FILE, KUSTOMIZATION_FILES};
use crdcheck_core::{Workspace, config};
use serde_json::Value;

use crate::needs::{Listing, Need, Purpose};
use crate::{Server, uri};

const FILES_PER_READ: usize = 32;
const BYTES_PER_STEP: usize = 512 << 10;

#[derive(Default)]
pub struct Index {
    /// The workspace folders.
    pub roots: Vec<String>,
    /// What their listings hold.
    pub listed: BTreeSet<String>,
    /// Every manifest is kept and checked.
    pub checks_all: bool,
    /// Folders that were searched for configs, charts and kustomizations.
    searched: BTreeSet<String>,
    to_list: BTreeSet<String>,
    created: Vec<String>,
    to_read: BTreeSet<String>,
    arrived: VecDeque<(String, Option<String>)>,
    /// Listings and reads that are under way.
    awaited: usize,
    /// Reads that a first verdict should wait for.
    pub awaited_context: usize,
    /// Verdicts are out of date, or were incomplete. They are renewed when the index comes to rest.
    pub has_news: bool,
    files_read: usize,
}

impl Index {
    pub fn is_busy(&self) -> bool {
        let queued = self.to_list.len() + self.created.len() + self.to_read.len() + self.arrived.len();
        queued + self.awaited + self.awaited_context > 0
    }

    pub fn read_later(&mut self, name: &str) {
        self.to_read.insert(name.to_owned());
    }

    fn list_roots_of(&mut self, name: &str) {
        for root in self.roots.iter().filter(|root| uri::is_within(name, root)) {
            self.to_list.insert(root.clone());
        }
    }

    /// Whether a file counts while it is closed.
    fn follows(&self, name: &str) -> bool {
        let folder = uri::ancestors(name).next();
        self.listed.contains(name) || (is_context(name) && folder.is_some_and(|folder| self.searched.contains(folder)))
    }
}

fn context_names() -> impl Iterator<Item = &'static str> {
    [config::FILE_NAME, CHART_FILE].into_iter().chain(KUSTOMIZATION_FILES.iter().copied())
}

fn is_context(name: &str) -> bool {
    context_names().any(|context| context == uri::file_name(name))
}

fn has_manifest_extension(name: &str) -> bool {
    let extension = name.rsplit('.').next().unwrap_or_default();
    ["yaml", "yml", "json"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

impl Server {
    pub(crate) fn change_roots(&mut self, added: Vec<String>, removed: &[String]) {
        self.index.roots.retain(|root| !removed.contains(root) && !added.contains(root));
        for root in removed {
            self.unlist(root, &|_| true);
            self.index.list_roots_of(root);
        }
        for root in added {
            self.look_above(&format!("{root}/"));
            self.index.to_list.insert(root.clone());
            self.index.roots.push(root);
            self.begin_progress("Indexing CRDs");
        }
        if !removed.is_empty() {
            self.index.to_list.extend(self.index.roots.clone());
        }
        self.ask_for_settings();
    }

    /// Reads the files above a name that decide how it is checked.
    pub(crate) fn look_above(&mut self, name: &str) {
        let folders = uri::ancestors(name).filter(|folder| self.index.searched.insert((*folder).to_owned()));
        let names: Vec<_> =
            folders.flat_map(|folder| context_names().map(move |file| format!("{folder}/{file}"))).collect();
        if !names.is_empty() {
            self.index.awaited_context += 1;
            self.need(Need::ReadFiles(names.clone()), Purpose::Reading { names, is_context: true });
        }
    }

    pub(crate) fn read_everything(&mut self) {
        self.index.checks_all = true;
        self.index.has_news = true;
        self.index.to_list.extend(self.index.roots.clone());
        self.index.to_read.extend(self.index.listed.iter().cloned());
    }

    pub(crate) fn files_changed(&mut self, changes: &[Value]) {
        const CREATED: u8 = 1;
        const DELETED: u8 = 3;
        for change in changes {
            let name = uri::to_name(change["uri"].as_str().unwrap_or_default());
            let name = name.trim_end_matches('/');
            self.configs.file_changed(name, change["type"] == CREATED || change["type"] == DELETED);
            if self.index.follows(name) || self.configs.is_schema(name) {
                self.index.read_later(name);
            }
            if name.contains("/.git/") || name.contains("/node_modules/") {
                continue;
            } else if uri::file_name(name) == ".gitignore" {
                self.index.list_roots_of(name);
            } else if change["type"] == DELETED {
                self.unlist(name, &|_| true);
            } else if has_manifest_extension(name) {
                self.note_file(name);
            } else if change["type"] == CREATED {
                self.index.created.push(name.to_owned());
            }
        }
    }

    /// Only a listing knows whether a new file is ignored.
    fn note_file(&mut self, name: &str) {
        if !self.index.listed.contains(name) {
            self.index.list_roots_of(name);
        }
    }

    /// This also keeps the index fresh for clients that watch no files.
    pub(crate) fn saved(&mut self, name: &str) {
        self.note_file(name);
        self.index.has_news |= self.bears_on_others(name);
    }

    pub(crate) fn return_to_disk(&mut self, name: &str) {
        if self.index.follows(name) || self.configs.is_schema(name) {
            self.index.read_later(name);
        } else {
            self.index.arrived.push_back((name.to_owned(), None));
        }
    }

    /// Forgets the files at or below a path that are gone.
    fn unlist(&mut self, path: &str, is_gone: &dyn Fn(&str) -> bool) {
        let below = self.index.listed.range(path.to_owned()..).take_while(|name| name.starts_with(path));
        let gone: Vec<_> = below.filter(|name| uri::is_within(name, path) && is_gone(name)).cloned().collect();
        for name in gone {
            self.index.listed.remove(&name);
            self.return_to_disk(&name);
        }
    }

    pub(crate) fn listed(&mut self, listing: Listing, names: Vec<String>) {
        self.index.awaited -= 1;
        match listing {
            Listing::Root(root) if self.index.roots.contains(&root) => {
                let names: BTreeSet<_> = names.into_iter().collect();
                // A folder within this one may be ignored here and still be a workspace folder itself.
                let inner: Vec<_> = self.index.roots.iter().filter(|other| other.len() > root.len()).cloned().collect();
                self.unlist(&root, &|name| {
                    !names.contains(name) && !inner.iter().any(|root| uri::is_within(name, root))
                });
                for name in names {
                    if self.index.listed.insert(name.clone()) {
                        self.index.to_read.insert(name);
                    }
                }
            }
            Listing::Root(_) => {}
            Listing::Schemas(path) => self.schemas_listed(&path, names),
            Listing::Created => {
                names.iter().filter(|name| has_manifest_extension(name)).for_each(|name| self.note_file(name))
            }
        }
    }

    pub(crate) fn read(&mut self, names: Vec<String>, texts: Vec<Option<String>>, is_context: bool) {
        let files = names.into_iter().zip(texts);
        if is_context {
            self.index.awaited_context -= 1;
            files.for_each(|(name, text)| self.load_from_disk(&name, text));
        } else {
            self.index.awaited -= 1;
            self.index.arrived.extend(files);
        }
    }

    pub(crate) fn advance_index(&mut self) -> bool {
        if !self.index.arrived.is_empty() {
            let mut bytes = 0;
            while bytes < BYTES_PER_STEP
                && let Some((name, text)) = self.index.arrived.pop_front()
            {
                bytes += text.as_ref().map_or(0, String::len);
                self.index.files_read += 1;
                self.load_from_disk(&name, text);
            }
            self.report_progress(self.index.files_read, self.index.files_read + self.index.to_read.len());
            return true;
        }
        // One request at a time, so that a burst of changes shares the next one.
        if self.index.awaited + self.index.awaited_context > 0 {
            return false;
        }
        if let Some((need, purpose)) = self.next_need() {
            self.index.awaited += 1;
            self.need(need, purpose);
            return true;
        }
        self.index.files_read = 0;
        if std::mem::take(&mut self.index.has_news) {
            self.recheck_everything();
            return true;
        }
        false
    }

    fn next_need(&mut self) -> Option<(Need, Purpose)> {
        let (paths, listing) = if let Some(path) = self.configs.to_list.pop_first() {
            (vec![path.clone()], Listing::Schemas(path))
        } else if !self.index.to_read.is_empty() {
            let names: Vec<_> = std::iter::from_fn(|| self.index.to_read.pop_first()).take(FILES_PER_READ).collect();
            return Some((Need::ReadFiles(names.clone()), Purpose::Reading { names, is_context: false }));
        } else if !self.index.created.is_empty() {
            (std::mem::take(&mut self.index.created), Listing::Created)
        } else {
            let root = self.index.to_list.pop_first()?;
            (vec![format!("{root}/")], Listing::Root(root))
        };
        Some((Need::FindFiles(paths), Purpose::Listing(listing)))
    }

    fn load_from_disk(&mut self, name: &str, text: Option<String>) {
        if let Some(open) = self.workspace.file(name).filter(|_| self.documents.contains_key(name)).cloned() {
            self.index.has_news |= self.load_schema(name, Some(open.source.text()));
            return;
        }
        self.index.has_news |= self.load_schema(name, text.as_deref());
        let is_wanted = |text: &String| {
            let is_checked = self.index.checks_all && text.contains("apiVersion");
            self.index.follows(name) && (is_checked || is_context(name) || Workspace::may_inform_others(name, text))
        };
        let text = text.filter(is_wanted);
        if text.is_some() {
            self.look_above(name);
        }
        if text.is_some() || self.workspace.file(name).is_some() {
            self.index.has_news |= self.load_file(name, text);
            self.recheck_closed_file(name);
        }
    }

    /// Hands an open document's text to the workspace. Returns whether other files' verdicts may change.
    pub(crate) fn load(&mut self, name: &str, text: Option<String>) -> bool {
        self.load_schema(name, text.as_deref()) | self.load_file(name, text)
    }

    fn load_file(&mut self, name: &str, text: Option<String>) -> bool {
        if uri::file_name(name) == config::FILE_NAME {
            self.load_config(name, text.as_deref());
        }
        let bore = self.bears_on_others(name);
        match text {
            Some(text) => self.workspace.set(name, text),
            None => self.workspace.remove(name),
        }
        bore || self.bears_on_others(name)
    }

    fn bears_on_others(&self, name: &str) -> bool {
        self.workspace.file(name).is_some_and(|file| is_context(name) || !file.crds().is_empty())
    }
}
