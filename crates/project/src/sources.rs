//! Hands the files of schemas and of stored objects to the workspace.
//!
//! The workspace ranks such files by when they were added. This keeps that the order of each list, whatever order the
//! texts arrive in: a file that comes late sends those behind it back to be read again.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crdcheck_core::{NO_SCHEMA, Workspace};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::encoding::UNKNOWN_ENCODING;
use crate::layout::{Problem, ProblemKind, Role, SourceList, SourcePath};
use crate::paths::FilePath;

#[derive(Default)]
pub struct Sources {
    lists: BTreeMap<Role, LoadedList>,
    /// By a file's name: the lists that have it, and where.
    positions: FxHashMap<String, Vec<(Role, usize)>>,
    unread: Queue,
}

#[derive(Default)]
struct LoadedList {
    list: SourceList,
    /// Each once, in order.
    files: Vec<FilePath>,
    /// What came of each file that has been read.
    outcomes: FxHashMap<String, Result<(), Refusal>>,
    /// The positions of the files that stand in the workspace in the right order.
    in_order: BTreeSet<usize>,
}

enum Refusal {
    /// With a whole message.
    Unreadable(String),
    /// With the reason alone.
    Unfit(String),
}

/// A file on its way to each list that has it.
struct SourceFile<'a> {
    name: &'a str,
    text: &'a str,
    /// What came of it in the first list of schemas. Thousands of configs may name it, and they share that.
    as_schema: Option<Result<(), String>>,
}

/// Holds each file once.
#[derive(Default)]
struct Queue {
    files: VecDeque<FilePath>,
    names: FxHashSet<String>,
}

impl Queue {
    fn push(&mut self, file: &FilePath) {
        if self.names.insert(file.name.clone()) {
            self.files.push_back(file.clone());
        }
    }
}

impl Sources {
    /// Drops the files that are no longer wanted, and queues those of each list that is new or has changed.
    pub fn set_lists(&mut self, workspace: &mut Workspace, lists: BTreeMap<Role, SourceList>) -> bool {
        if self.lists.iter().map(|(role, loaded)| (role, &loaded.list)).eq(&lists) {
            return false;
        }
        let mut old_lists = std::mem::take(&mut self.lists);
        self.positions.clear();
        for (role, list) in lists {
            let mut loaded = old_lists.remove(&role).unwrap_or_default();
            if loaded.list != list {
                loaded.replace(workspace, &role, list);
                loaded.files.iter().for_each(|file| self.unread.push(file));
            }
            for (position, file) in loaded.files.iter().enumerate() {
                self.positions.entry(file.name.clone()).or_default().push((role.clone(), position));
            }
            self.lists.insert(role, loaded);
        }
        for (role, mut unwanted) in old_lists {
            unwanted.replace(workspace, &role, SourceList::default());
        }
        true
    }

    /// Every file of every list.
    pub fn files(&self) -> impl Iterator<Item = &FilePath> {
        self.lists.values().flat_map(|loaded| &loaded.files)
    }

    pub fn has_unread(&self) -> bool {
        !self.unread.files.is_empty()
    }

    pub fn are_all_read(&self) -> bool {
        self.lists.values().all(|loaded| loaded.outcomes.len() == loaded.files.len())
    }

    /// The next files to read and give to [`Sources::load`].
    pub fn take_unread(&mut self, count: usize) -> Vec<FilePath> {
        let files: Vec<_> = self.unread.files.drain(..count.min(self.unread.files.len())).collect();
        for file in &files {
            self.unread.names.remove(&file.name);
        }
        files
    }

    /// Takes a file's text, or the message that says why it cannot be read. Returns whether a list has the file.
    pub fn load(&mut self, workspace: &mut Workspace, name: &str, text: Result<&str, &str>) -> bool {
        let Some(positions) = self.positions.get(name) else { return false };
        let mut file = text.map(|text| SourceFile { name, text, as_schema: None });
        for (role, position) in positions {
            let Some(loaded) = self.lists.get_mut(role) else { continue };
            for displaced in loaded.load(workspace, role, *position, &mut file) {
                self.unread.push(&loaded.files[displaced]);
            }
        }
        true
    }

    /// What is wrong with the sources, once all their files have been loaded.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (role, loaded) in &self.lists {
            loaded.list.paths.iter().for_each(|source| loaded.add_problems(role, source, &mut problems));
        }
        // Several configs may name one folder.
        let mut seen = FxHashSet::default();
        problems.retain(|problem| seen.insert(problem.message.clone()));
        problems
    }
}

impl LoadedList {
    /// The files that stay in the list stay in the workspace too, until they have been read again.
    fn replace(&mut self, workspace: &mut Workspace, role: &Role, list: SourceList) {
        let mut names = FxHashSet::default();
        let files = list.paths.iter().flat_map(|source| &source.files);
        self.files = files.filter(|file| names.insert(&file.name)).cloned().collect();
        for (name, _) in self.outcomes.extract_if(|name, _| !names.contains(name)) {
            role.remove(workspace, &name);
        }
        self.in_order.clear();
        self.list = list;
    }

    /// Returns the positions of the files that now stand too early.
    fn load(
        &mut self,
        workspace: &mut Workspace,
        role: &Role,
        at: usize,
        read: &mut Result<SourceFile, &str>,
    ) -> BTreeSet<usize> {
        let file = &self.files[at];
        let is_present = matches!(self.outcomes.get(&file.name), Some(Ok(())));
        let is_in_order = self.in_order.remove(&at);
        if is_present && !is_in_order {
            role.remove(workspace, &file.name);
        }
        let outcome = match read {
            Ok(source) => source.add(workspace, role).map_err(Refusal::Unfit),
            Err(message) => Err(Refusal::Unreadable((*message).to_owned())),
        };
        let mut displaced = BTreeSet::new();
        match &outcome {
            Ok(()) => {
                match &self.list.config_file {
                    Some(config) => log::info!("took schemas from {}, for the files of {config}", file.shown),
                    None => log::info!("took {} from {}, for every file", role.noun(), file.shown),
                }
                if !is_in_order {
                    displaced = self.in_order.split_off(&at);
                }
                self.in_order.insert(at);
            }
            Err(Refusal::Unfit(why) | Refusal::Unreadable(why)) => {
                log::info!("took no {} from {}: {why}", role.noun(), file.shown);
                if is_in_order {
                    role.remove(workspace, &file.name);
                }
            }
        }
        self.outcomes.insert(file.name.clone(), outcome);
        displaced
    }

    fn add_problems(&self, role: &Role, source: &SourcePath, problems: &mut Vec<Problem>) {
        let what = role.noun();
        let problem = |kind, path: &FilePath, message: &str| match &self.list.config_file {
            Some(config) => Problem::new(kind, path, format!("{config}: {message}")),
            None => Problem::new(kind, path, message.to_owned()),
        };
        if let Some(fault) = &source.fault {
            let kind = if source.files.is_empty() { ProblemKind::EmptySource } else { ProblemKind::BadSource };
            return problems.push(problem(kind, &source.path, fault));
        }
        let mut has_any = false;
        for file in &source.files {
            match self.outcomes.get(&file.name) {
                None | Some(Ok(())) => has_any = true,
                Some(Err(Refusal::Unreadable(message))) => {
                    problems.push(problem(ProblemKind::BadSource, file, message))
                }
                Some(Err(Refusal::Unfit(why))) if !source.is_folder => {
                    let message = format!("cannot take {what} from {}: {why}", file.shown);
                    problems.push(problem(ProblemKind::BadSource, file, &message));
                }
                // A folder may hold other files.
                Some(Err(Refusal::Unfit(why))) if why == NO_SCHEMA => {}
                Some(Err(Refusal::Unfit(why))) => {
                    let message = format!("took no {what} from {}: {why}", file.shown);
                    problems.push(Problem::new(ProblemKind::Skipped, file, message));
                }
            }
        }
        if source.is_folder && !has_any {
            let message = format!("found no {what} in {}", source.path.shown);
            problems.push(problem(ProblemKind::EmptySource, &source.path, &message));
        }
    }
}

impl SourceFile<'_> {
    fn add(&mut self, workspace: &mut Workspace, role: &Role) -> Result<(), String> {
        let outcome = match (role, &self.as_schema) {
            (Role::ConfigSchemas(folder), Some(outcome)) => {
                return outcome.clone().map(|()| workspace.share_config_schema(folder, self.name));
            }
            _ if self.text.contains('\0') => Err(UNKNOWN_ENCODING.to_owned()),
            (Role::StoredObjects, _) => return workspace.set_previous(self.name, self.text.to_owned()),
            (Role::Schemas, _) => workspace.set_schema(self.name, self.text.to_owned()),
            (Role::ConfigSchemas(folder), None) => workspace.set_config_schema(folder, self.name, self.text.to_owned()),
        };
        self.as_schema = Some(outcome.clone());
        outcome
    }
}

impl Role {
    fn noun(&self) -> &'static str {
        if *self == Role::StoredObjects { "stored objects" } else { "schemas" }
    }

    fn remove(&self, workspace: &mut Workspace, name: &str) {
        match self {
            Role::Schemas => workspace.remove_schema(name),
            Role::StoredObjects => workspace.remove_previous(name),
            Role::ConfigSchemas(folder) => workspace.remove_config_schema(folder, name),
        }
    }
}
