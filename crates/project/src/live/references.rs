//! Keeps the workspace supplied with the files that others refer to.

use std::mem::take;

use crdcheck_core::{Needs, Reference, Retrieved};

use super::state::{Finished, LiveProject};
use crate::io::Task;
use crate::references;

impl LiveProject {
    /// Reads what the changed files need, if they need anything.
    pub(super) fn next_task_for_references(&mut self) -> Option<Task<Finished>> {
        let (examines_all, changed) = (take(&mut self.to_do.examine_all), take(&mut self.to_do.unexamined));
        if !examines_all && changed.is_empty() {
            return None;
        }
        let (workspace, mut needs) = (self.workspace(), Needs::default());
        let names = if examines_all { workspace.files().map(|file| file.name().to_owned()).collect() } else { changed };
        let checked = names.iter().filter(|name| self.keeps_all_files || self.open.contains(*name));
        for file in checked.filter_map(|name| workspace.file(name)) {
            needs.add(workspace.needs_of(file));
        }
        let wanted = workspace.wanted(&needs);
        if wanted.is_empty() {
            return None;
        }
        Some(Task::new(async move |io| Finished::References(references::read(io, wanted).await)))
    }

    pub(super) fn load_references(&mut self, results: Vec<(Reference, Retrieved)>) {
        for (reference, retrieved) in results {
            // An editor does not count a byte order mark among the columns.
            let retrieved = retrieved.map(|text| text.map(|text| text.trim_start_matches('\u{feff}').to_owned()));
            if let Err(why) = self.project.workspace.set_referenced(&reference, retrieved) {
                log::info!("took no schema from {}: {why}", reference.address);
            }
            self.known.referenced.insert(reference.address);
        }
        // Where one catalog had nothing, the next is now wanted.
        self.to_do.examine_all = true;
        self.has_news = true;
    }

    /// Has a file, or all that are below a folder, read again when it is next needed.
    pub(super) fn forget_references(&mut self, name: &str) {
        let start = format!("{name}/");
        let gone: Vec<_> =
            self.known.referenced.extract_if(.., |known| known == name || known.starts_with(&start)).collect();
        for address in gone {
            self.project.workspace.remove_referenced(&address);
            (self.to_do.examine_all, self.has_news) = (true, true);
        }
    }
}
