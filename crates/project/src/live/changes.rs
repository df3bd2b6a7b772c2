//! What a change on disk calls for: reading files again, discovering again, or nothing.

use std::collections::BTreeSet;

use crdcheck_core::config;

use super::state::LiveProject;
use crate::render::SCRATCH_PREFIX;
use crate::survey::is_landmark;
use crate::walk::has_manifest_extension;
use crate::{gitignore, paths};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileChange {
    Created,
    Changed,
    Deleted,
}

impl LiveProject {
    /// A folder that comes, goes or is replaced may be reported alone, without its files.
    pub fn file_changed(&mut self, name: &str, change: FileChange) {
        if self.is_own_scratch(name) {
            return;
        }
        // An editor reports a deletion and a creation that follow closely as one change.
        let change =
            if change == FileChange::Changed && self.may_be_folder(name) { FileChange::Created } else { change };
        if self.is_in_walked_folder(name) || self.follows(name) {
            self.render_again();
        }
        self.forget_references(name);
        if self.follows(name) {
            self.to_do.unread.insert(name.to_owned());
        }
        if change != FileChange::Changed {
            let known = [&self.known.listed, &self.known.context, &self.known.source_files];
            self.to_do.unread.extend(known.into_iter().flat_map(|names| below(names, name)).cloned());
        }
        if self.may_change_layout(name, change) {
            self.discover_again();
        } else if change == FileChange::Created
            && !self.is_listed(name)
            && self.is_in_walked_folder(name)
            && !self.known.skipped_folders.contains(name)
        {
            self.to_do.created.push(name.to_owned());
        }
    }

    /// This also keeps the project fresh for an editor that watches no files.
    pub fn document_saved(&mut self, name: &str) {
        self.has_news |= self.unsaved_news.remove(name);
        self.note_saved_text(name);
        self.render_again();
        self.forget_references(name);
        if !self.follows(name) {
            self.file_changed(name, FileChange::Created);
        }
    }

    /// A workspace such as a home folder holds the temporary files of each rendering, which must not call for another.
    fn is_own_scratch(&self, name: &str) -> bool {
        let mut below_roots = self.roots.iter().filter_map(|root| paths::below(root, name));
        below_roots.any(|path| path.split('/').any(|part| part.starts_with(SCRATCH_PREFIX)))
            // If a walk came upon one, it has to be dropped again.
            && !self.is_listed(name)
            && below(&self.known.listed, name).next().is_none()
    }

    fn may_be_folder(&self, name: &str) -> bool {
        let known = [&self.known.listed, &self.known.source_files];
        !(has_manifest_extension(name) || self.follows(name))
            || known.iter().any(|names| below(names, name).next().is_some())
    }

    fn may_change_layout(&self, name: &str, change: FileChange) -> bool {
        let came_or_went = change != FileChange::Changed;
        let is_rules = [config::FILE_NAME, gitignore::FILE_NAME].contains(&paths::file_name(name));
        if (is_rules || (came_or_went && is_landmark(name)))
            && (self.is_in_walked_folder(name) || paths::parent(name).is_some_and(|folder| self.is_above_scope(folder)))
        {
            return true;
        }
        if came_or_went && (self.touches_source(name) || self.is_above_scope(name)) {
            return true;
        }
        if change == FileChange::Deleted {
            return self.is_listed(name) || below(&self.known.listed, name).next().is_some();
        }
        // Only discovery knows whether a new file is ignored.
        has_manifest_extension(name) && !self.is_listed(name) && self.is_in_walked_folder(name)
    }

    /// A build that fills an ignored folder must cost nothing.
    fn is_in_walked_folder(&self, name: &str) -> bool {
        self.roots.iter().filter(|root| paths::below(root, name).is_some()).any(|root| {
            let mut between = paths::ancestors(name).take_while(|folder| folder.len() > root.len());
            !between.any(|folder| self.known.skipped_folders.contains(folder))
        })
    }

    fn is_above_scope(&self, folder: &str) -> bool {
        self.roots.iter().any(|root| paths::is_within(root, folder)) || below(&self.open, folder).next().is_some()
    }

    fn touches_source(&self, name: &str) -> bool {
        let sources = &self.known.source_paths;
        sources.contains(name)
            || paths::ancestors(name).any(|folder| sources.contains(folder))
            || below(sources, name).next().is_some()
    }
}

fn below<'a>(names: &'a BTreeSet<String>, folder: &str) -> impl Iterator<Item = &'a String> + use<'a> {
    let start = format!("{folder}/");
    names.range(start.clone()..).take_while(move |name| name.starts_with(&start))
}
