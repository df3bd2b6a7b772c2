//! The workspace folders: tells the project what happens to them, and drives its work.

use crdcheck_core::{config, wording};
use crdcheck_project::{FileChange, Problem, ProblemKind, paths};
use lsp_types::{DidChangeWatchedFilesParams, FileChangeType, InlayHintRefreshRequest};
use serde_json::Value;

use crate::incoming::part;
use crate::needs::{Access, Need, Purpose};
use crate::server::Server;
use crate::uri;

/// Each is a message that the user has to close.
const MAX_COMPLAINTS: usize = 3;

/// The names in a list of workspace folders. Only their URIs matter.
pub fn names(params: &Value, pointer: &str) -> Vec<String> {
    let folders = params.pointer(pointer).and_then(Value::as_array).into_iter().flatten();
    folders.filter_map(|folder| part(folder, "/uri")).map(|uri| uri::to_folder_name(&uri)).collect()
}

impl Server {
    pub(crate) fn change_roots(&mut self, added: Vec<String>, removed: &[String]) {
        let mut roots = self.project.roots().to_vec();
        roots.retain(|root| !removed.contains(root) && !added.contains(root));
        if !added.is_empty() {
            self.begin_progress("Indexing CRDs");
        }
        roots.extend(added);
        self.project.set_roots(roots);
        self.ask_for_settings();
    }

    pub(crate) fn begin_progress(&mut self, title: &'static str) {
        if self.client.progress {
            self.progress.begin(&mut self.outbox, title);
        }
    }

    pub(crate) fn files_changed(&mut self, params: DidChangeWatchedFilesParams) {
        for event in params.changes {
            let change = match event.kind {
                FileChangeType::Created => FileChange::Created,
                FileChangeType::Deleted => FileChange::Deleted,
                _ => FileChange::Changed,
            };
            self.project.file_changed(&uri::to_folder_name(&event.uri), change);
        }
    }

    pub(crate) fn advance_project(&mut self) -> bool {
        // Settings say which folders to enter.
        if self.awaited_settings > 0 {
            return false;
        }
        let has_worked = self.project.step();
        for (lane, request) in self.project.take_requests() {
            match self.access {
                Access::Host { .. } => self.outbox.need(Need::Files(request), Purpose::Files(lane)),
                Access::Client => self.ask_client_for_files(lane, request),
            }
        }
        self.start_downloads();
        self.start_rendering_roots();
        self.verdicts.stale_closed.extend(self.project.take_changed_files());
        if has_worked {
            let (done, total) = self.project.progress();
            self.progress.report(&mut self.outbox, done, total);
        }
        has_worked || (!self.project.is_busy() && self.renew_verdicts())
    }

    fn renew_verdicts(&mut self) -> bool {
        let has_news = self.project.take_news();
        let were_provisional = std::mem::take(&mut self.verdicts.are_provisional);
        let has_new_outputs = self.project.take_news_of_outputs();
        if has_new_outputs {
            self.fetch_schemas_for_outputs();
        }
        if has_news {
            self.watch_outside_paths();
            self.complain_of_sources();
            if self.client.refreshes_hints && !self.documents.is_empty() {
                self.outbox.request::<InlayHintRefreshRequest>((), Purpose::Nothing);
            }
            self.recheck_everything();
        } else if were_provisional || has_new_outputs {
            self.recheck_open_documents();
        }
        has_news || were_provisional || has_new_outputs
    }

    fn complain_of_sources(&mut self) {
        // A path that is being typed passes through many wrong ones, and an open file may be half typed.
        let is_config_open = self.documents.keys().any(|name| paths::file_name(name) == config::FILE_NAME);
        let mut problems = if is_config_open { Vec::new() } else { self.project.source_problems() };
        problems.retain(|problem| !self.documents.contains_key(&problem.name));
        let complaints: Vec<_> = problems.iter().filter_map(complaint).collect();
        let more = complaints.len().saturating_sub(MAX_COMPLAINTS);
        complaints.into_iter().take(MAX_COMPLAINTS).for_each(|complaint| self.outbox.complain(complaint));
        if more > 0 {
            self.outbox
                .complain(format!("and so for {}; `crdcheck check` lists them", wording::count(more, "more source")));
        }
    }
}

fn complaint(problem: &Problem) -> Option<String> {
    match problem.kind {
        ProblemKind::EmptySource => {
            Some(format!("no schema file was found at {}", wording::shorten(&problem.name, 200)))
        }
        ProblemKind::BadSource => Some(wording::shorten(&problem.message, 600)),
        ProblemKind::Skipped | ProblemKind::Unreadable | ProblemKind::BadConfig => None,
    }
}
