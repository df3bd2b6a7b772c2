//! The files that git tracks although an ignore file matches them. Git does not ignore those, and neither may we.

use rustc_hash::FxHashSet;

use crate::git_index::tracked_paths;
use crate::gitignore::repository_roots;
use crate::io::{FileType, Io};
use crate::layout::Scope;
use crate::paths::{self, FilePath};

/// Those that are, or lie below, one of the `ignored` entries of a folder.
pub async fn among(io: &Io, scope: &Scope, folder: &FilePath, ignored: &[String]) -> Vec<FilePath> {
    let Some(root) = repository_roots(io, scope, &[&folder.name]).await.pop() else { return Vec::new() };
    let ignored: FxHashSet<&str> = ignored.iter().map(String::as_str).collect();
    let names = read_index(io, scope, &root).await.unwrap_or_default().into_iter().map(|path| format!("{root}/{path}"));
    let is_ignored = |name: &String| paths::ancestors(name).chain([name.as_str()]).any(|name| ignored.contains(name));
    names.filter(is_ignored).filter_map(|name| Some(folder.child(paths::below(&folder.name, &name)?))).collect()
}

async fn read_index(io: &Io, scope: &Scope, root: &str) -> Option<Vec<String>> {
    let mut git_folder = format!("{root}/.git");
    // In a worktree or a submodule, `.git` is a file that names the folder.
    if let Some(link) = read_file(io, scope.path_of(&git_folder)).await {
        git_folder = paths::resolve(root, String::from_utf8_lossy(&link).strip_prefix("gitdir:")?.trim());
    }
    let index = scope.path_of(&format!("{git_folder}/index"));
    let paths = tracked_paths(&read_file(io, index.clone()).await?);
    if paths.is_none() {
        log::info!("cannot tell from {} which ignored files are tracked", index.shown);
    }
    paths
}

async fn read_file(io: &Io, path: FilePath) -> Option<Vec<u8>> {
    let path = [path];
    if io.file_types(&path).await.pop()?.ok()? != FileType::File {
        return None;
    }
    io.read(&path).await.pop()?.ok()
}
