//! A live project's work, one slice at a time.

use std::collections::BTreeSet;
use std::io;
use std::mem::{replace, take};

use crdcheck_core::Workspace;

use super::state::{Finished, Lane, LiveProject, digest};
use crate::discover::discover;
use crate::encoding::{Encoding, read_text};
use crate::io::{FileType, IoAnswer, IoRequest, Progress, Task};
use crate::layout::{Layout, Scope};
use crate::paths::{self, FilePath};

const FILES_PER_READ: usize = 32;
const BYTES_PER_STEP: usize = 512 << 10;

impl LiveProject {
    /// Does a slice of work. `false` means that there is none until the next change or answer.
    pub fn step(&mut self) -> bool {
        if self.advance(Lane::Documents) {
            return true;
        }
        // A large folder's listing takes longer than all that a document's first verdict waits for.
        !self.tasks.contains_key(&Lane::Documents) && (self.load_arrived_files() || self.advance(Lane::Background))
    }

    /// Each must be answered once, at any time.
    pub fn take_requests(&mut self) -> Vec<(Lane, IoRequest)> {
        take(&mut self.requests)
    }

    pub fn answer(&mut self, lane: Lane, answer: IoAnswer) {
        if let Some(task) = self.tasks.get(&lane) {
            task.answer(answer);
        }
    }

    /// Whether it has work left, or waits for its host. A tool that renders is not waited for.
    pub fn is_busy(&self) -> bool {
        self.is_loading() || self.to_do.examine_all || self.renderings.is_stale
    }

    /// While it is, more schemas may turn up.
    pub fn is_loading(&self) -> bool {
        let to_do = &self.to_do;
        let queued = to_do.new_documents.len() + to_do.created.len() + to_do.unread.len() + to_do.arrived.len();
        let is_stale = to_do.discover_roots || to_do.discover_documents || to_do.is_downloading;
        is_stale || queued > 0 || !self.tasks.is_empty() || self.project.sources.has_unread()
    }

    /// Whether a workspace folder is being read for the first time, so that any file in it may be unknown yet.
    pub fn is_indexing(&self) -> bool {
        self.to_do.is_indexing
    }

    /// Whether each file that is named as a source of schemas has been read once.
    pub fn has_all_sources(&self) -> bool {
        self.project.sources.are_all_read()
    }

    /// How many files have been read since it was last at rest, and of how many.
    pub fn progress(&self) -> (usize, usize) {
        (self.to_do.files_read, self.to_do.files_read + self.to_do.unread.len())
    }

    fn advance(&mut self, lane: Lane) -> bool {
        let task = self.tasks.remove(&lane).or_else(|| match lane {
            Lane::Documents => self.next_task_for_documents(),
            Lane::Background => self.next_background_task(),
        });
        let Some(mut task) = task else { return false };
        let has_worked = match task.step() {
            Progress::Done(finished) => {
                self.to_do.outdated.remove(&lane);
                self.finish(finished);
                return true;
            }
            // Only a discovery asks a second time.
            Progress::Ask(_) if self.to_do.outdated.remove(&lane) => return true,
            Progress::Ask(request) => {
                self.requests.push((lane, request));
                true
            }
            Progress::Wait => false,
        };
        self.tasks.insert(lane, task);
        has_worked
    }

    fn next_task_for_documents(&mut self) -> Option<Task<Finished>> {
        let are_all = take(&mut self.to_do.discover_documents);
        let new_documents = take(&mut self.to_do.new_documents);
        if !are_all && new_documents.is_empty() {
            return None;
        }
        let names = Vec::from_iter(if are_all { self.open.clone() } else { new_documents });
        let scope = Scope { buffers: names.clone(), ..self.scope() };
        Some(Task::new(async move |io| Finished::Documents { names, are_all, layout: discover(io, scope).await }))
    }

    /// One task at a time, so that a burst of changes shares the next one.
    fn next_background_task(&mut self) -> Option<Task<Finished>> {
        let mut files = self.project.sources.take_unread(FILES_PER_READ);
        let unread = std::iter::from_fn(|| self.to_do.unread.pop_first()).take(FILES_PER_READ - files.len());
        files.extend(unread.map(|name| FilePath::named(None, &name)));
        if !files.is_empty() {
            return Some(Task::new(async move |io| Finished::Read(io.read_each(files).await)));
        }
        if !self.to_do.created.is_empty() {
            let created: Vec<_> = self.to_do.created.drain(..).map(|name| FilePath::named(None, &name)).collect();
            return Some(Task::new(async move |io| {
                let types = io.file_types(&created).await;
                Finished::Created { has_folder: types.iter().any(|found| matches!(found, Ok(FileType::Folder))) }
            }));
        }
        if take(&mut self.to_do.discover_roots) {
            let paths = self.roots.iter().map(|root| FilePath::named(None, root)).collect();
            let scope = Scope { paths, ..self.scope() };
            return Some(Task::new(async move |io| Finished::Roots(discover(io, scope).await)));
        }
        self.to_do.files_read = 0;
        let task = self.next_task_for_references();
        self.to_do.is_indexing &= task.is_some();
        task
    }

    fn scope(&self) -> Scope {
        let mut last_good_configs = self.known.setup_of_roots.config_files.clone();
        last_good_configs.extend(self.known.setup_of_documents.config_files.clone());
        let (settings, open_configs) = (self.settings.clone(), self.open_configs.clone());
        Scope { settings, open_configs, last_good_configs, ..Scope::default() }
    }

    fn finish(&mut self, finished: Finished) {
        match finished {
            Finished::Roots(Layout { files, context, setup, problems, skipped_folders }) => {
                problems.iter().for_each(|problem| log::info!("{}", problem.message));
                self.known.setup_of_roots = setup;
                self.known.skipped_folders = skipped_folders;
                let old = replace(&mut self.known.listed, files.into_iter().map(|file| file.path.name).collect());
                self.to_do.unread.extend(self.known.listed.difference(&old).cloned());
                self.apply_setups(context);
                let gone: Vec<_> = old.difference(&self.known.listed).cloned().collect();
                gone.iter().for_each(|name| self.return_to_disk(name));
            }
            Finished::Documents { names, are_all, layout } => {
                if are_all {
                    self.known.setup_of_documents = layout.setup;
                    // A document that was opened meanwhile may have relied on what has just been replaced.
                    let newer = self.open.iter().filter(|name| names.binary_search(name).is_err());
                    self.to_do.new_documents.extend(newer.cloned());
                    self.known.document_folders.clear();
                } else {
                    self.known.setup_of_documents.add(layout.setup);
                }
                self.known.document_folders.extend(names.iter().map(|name| paths::parent(name).map(str::to_owned)));
                self.apply_setups(layout.context);
            }
            Finished::Created { has_folder: true } => self.discover_again(),
            Finished::Created { has_folder: false } => {}
            Finished::References(results) => self.load_references(results),
            Finished::Read(files) => self.to_do.arrived.extend(files),
        }
    }

    /// `context` has the texts that the last discovery read.
    fn apply_setups(&mut self, context: Vec<(String, String)>) {
        // The documents' setup is found sooner, so where they differ it is the newer.
        let mut setup = self.known.setup_of_roots.clone();
        setup.add(self.known.setup_of_documents.clone());

        let mut errors = take(&mut setup.config_errors);
        errors.retain(|name, _| !self.open.contains(name));
        for (name, error) in take(&mut self.config_errors) {
            if self.open.contains(&name) {
                errors.insert(name, error);
            } else {
                self.changed_files.insert(name);
            }
        }
        self.changed_files.extend(errors.keys().cloned());
        self.config_errors = errors;

        let old_context = replace(&mut self.known.context, take(&mut setup.context));
        let source_paths = setup.sources.values().flat_map(|list| &list.paths);
        self.known.source_paths = source_paths.map(|source| source.path.name.clone()).collect();
        if self.project.apply(setup) {
            (self.has_news, self.to_do.examine_all) = (true, true);
            self.renderings.trace_again();
            self.known.source_files = self.project.sources.files().map(|file| file.name.clone()).collect();
        }
        for (name, text) in context {
            // Reading it as a listed file tells its encoding too, so that text is not replaced.
            if !self.is_listed(&name) || self.workspace().file(&name).is_none() {
                self.set_closed_file(&name, Some((text, Encoding::default())));
            }
        }
        let gone: BTreeSet<_> = old_context.difference(&self.known.context).cloned().collect();
        gone.iter().for_each(|name| self.return_to_disk(name));
    }

    fn load_arrived_files(&mut self) -> bool {
        let mut bytes = 0;
        while bytes < BYTES_PER_STEP
            && let Some((file, read)) = self.to_do.arrived.pop_front()
        {
            bytes += 1 + read.as_ref().map_or(0, Vec::len);
            self.to_do.files_read += 1;
            self.load_from_disk(&file, read);
        }
        bytes > 0
    }

    fn load_from_disk(&mut self, file: &FilePath, read: io::Result<Vec<u8>>) {
        let name = &file.name;
        if self.open.contains(name)
            && let Some(open) = self.workspace().file(name).cloned()
        {
            if let Ok((saved, _)) = read_text(file, read) {
                self.saved_texts.insert(name.clone(), digest(&saved));
            }
            self.has_news |= self.project.sources.load(&mut self.project.workspace, name, Ok(open.source.text()));
            return;
        }
        let mut content = read_text(file, read).inspect_err(|message| log::info!("{message}"));
        // An editor does not count a byte order mark among the columns.
        if let Ok((text, _)) = &mut content
            && text.starts_with('\u{feff}')
        {
            text.remove(0);
        }
        let text = content.as_ref().map(|(text, _)| text.as_str()).map_err(String::as_str);
        self.has_news |= self.project.sources.load(&mut self.project.workspace, name, text);
        let kept = content.ok().filter(|(text, _)| self.is_kept(name, text));
        self.set_closed_file(name, kept);
    }

    fn is_kept(&self, name: &str, text: &str) -> bool {
        if !self.is_listed(name) {
            return self.known.context.contains(name);
        }
        // A misspelt `apiVersion`, or an encoding that puts NULs between the letters, has to be reported too.
        let may_be_manifest = || ["ersion", "metadata", "\0"].iter().any(|part| text.contains(part));
        Workspace::may_inform_others(name, text) || (self.keeps_all_files && may_be_manifest())
    }
}
