//! Has the client watch the schemas and configs that lie outside its workspace folders.

use crdcheck_project::{OutsidePath, paths};
use lsp_types::{
    BaseUri, DidChangeWatchedFilesNotification, DidChangeWatchedFilesRegistrationOptions, FileSystemWatcher,
    GlobPattern, Notification, RegistrationParams, RegistrationRequest, RelativePattern, Unregistration,
    UnregistrationParams, UnregistrationRequest,
};

use crate::capabilities::registration;
use crate::needs::Purpose;
use crate::outbox::untyped;
use crate::server::Server;
use crate::uri;

impl Server {
    pub(crate) fn watch_outside_paths(&mut self) {
        if !self.client.watches_anywhere {
            return;
        }
        let mut wanted = self.project.outside_paths();
        // A file below a folder that is watched needs no watcher of its own.
        let trees: Vec<_> = wanted.iter().filter(|path| path.is_tree).map(|path| path.name.clone()).collect();
        wanted.retain(|path| {
            !paths::ancestors(&path.name).any(|above| trees.binary_search_by(|tree| tree.as_str().cmp(above)).is_ok())
        });

        let method = DidChangeWatchedFilesNotification::METHOD;
        let gone = self.watchers.paths.extract_if(.., |(path, _)| !wanted.remove(path));
        let unregisterations: Vec<_> = gone.map(|(_, id)| Unregistration { id, method: method.to_string() }).collect();
        if !unregisterations.is_empty() {
            self.outbox.request::<UnregistrationRequest>(UnregistrationParams { unregisterations }, Purpose::Nothing);
        }
        let mut registrations = Vec::new();
        for path in wanted {
            self.watchers.last_id += 1;
            let id = format!("outside/{}", self.watchers.last_id);
            let options = untyped(DidChangeWatchedFilesRegistrationOptions { watchers: watchers_of(&path) });
            registrations.push(registration::<DidChangeWatchedFilesNotification>(&id, options));
            self.watchers.paths.push((path, id));
        }
        if !registrations.is_empty() {
            self.outbox.request::<RegistrationRequest>(RegistrationParams { registrations }, Purpose::Nothing);
        }
    }
}

/// Only the folder above tells that a path has come, gone or been replaced.
fn watchers_of(OutsidePath { name, is_tree }: &OutsidePath) -> Vec<FileSystemWatcher> {
    let watch = |folder: &str, pattern: String| {
        let base_uri = BaseUri::Uri(uri::from_name(if folder.is_empty() { "/" } else { folder }));
        FileSystemWatcher {
            glob_pattern: GlobPattern::RelativePattern(RelativePattern { base_uri, pattern }),
            kind: None,
        }
    };
    // A glob has no escapes.
    let own_name = paths::file_name(name).replace(['*', '[', ']', '{', '}'], "?");
    let mut watchers = Vec::from_iter(paths::parent(name).map(|above| watch(above, own_name)));
    if *is_tree {
        watchers.push(watch(name, "**/*".to_owned()));
    }
    watchers
}
