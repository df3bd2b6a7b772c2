//! The rest of the repository, for a run that was given only some of its files.

use crate::discover::discover;
use crate::gitignore::repository_roots;
use crate::io::{IoAnswer, IoRequest, Task};
use crate::layout::Scope;
use crate::paths::{self, FilePath};

/// The roots of the git repositories that a scope covers only in part.
pub fn repositories_around(scope: &Scope, host: &dyn Fn(IoRequest) -> IoAnswer) -> Vec<String> {
    let names: Vec<String> = scope.paths.iter().map(|path| &path.name).chain(&scope.buffers).cloned().collect();
    let (starts, own_scope) = (names.clone(), scope.clone());
    let find =
        async move |io| repository_roots(&io, &own_scope, &Vec::from_iter(starts.iter().map(String::as_str))).await;
    let mut roots = Task::new(find).finish(host);
    roots.retain(|root| !names.iter().any(|name| paths::is_within(root, name)));
    roots
}

/// The files that a check of those repositories would read. What is wrong with them is no concern of this run.
pub fn files_in(roots: &[String], current_folder: &str, host: &dyn Fn(IoRequest) -> IoAnswer) -> Vec<FilePath> {
    let path_of = |name: &String| FilePath::named(Some(current_folder), name);
    let scope = Scope { paths: roots.iter().map(path_of).collect(), ..Scope::default() };
    let layout = Task::new(|io| discover(io, scope)).finish(host);
    let names = layout.files.iter().map(|file| &file.path.name).chain(&layout.setup.context);
    names.map(path_of).collect()
}
