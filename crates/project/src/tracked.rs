//! The files that git tracks although an ignore file matches them. Git does not ignore those, and neither may we.

use rustc_hash::FxHashSet;

use crate::git_index::tracked_paths;
use crate::gitignore::repository_roots;
use crate::io::{FileType, Io};
use crate::layout::{Problem, ProblemKind, Scope};
use crate::paths::{self, FilePath};

/// Those that are, or lie below, one of the `ignored` entries of a folder.
pub async fn among(io: &Io, scope: &Scope, folder: &FilePath, ignored: &[String]) -> Result<Vec<FilePath>, Problem> {
    let Some((root, index)) = find_index(io, scope, folder).await else { return Ok(Vec::new()) };
    // A new repository has no index yet.
    let Some(bytes) = read_file(io, index.clone()).await else { return Ok(Vec::new()) };
    let Some(tracked) = tracked_paths(&bytes) else {
        let message =
            format!("{} is damaged, split or too large, so ignored files are skipped even if tracked", index.shown);
        return Err(Problem::new(ProblemKind::Skipped, &index, message));
    };
    let ignored: FxHashSet<&str> = ignored.iter().map(String::as_str).collect();
    let is_ignored = |name: &String| paths::ancestors(name).chain([name.as_str()]).any(|name| ignored.contains(name));
    let names = tracked.into_iter().map(|path| format!("{root}/{path}")).filter(is_ignored);
    Ok(names.filter_map(|name| Some(folder.child(paths::below(&folder.name, &name)?))).collect())
}

/// The root of the repository around a folder, and its index.
async fn find_index(io: &Io, scope: &Scope, folder: &FilePath) -> Option<(String, FilePath)> {
    let root = repository_roots(io, scope, &[&folder.name]).await.pop()?;
    let mut git_folder = format!("{root}/.git");
    // In a worktree or a submodule, `.git` is a file that names the folder.
    if let Some(link) = read_file(io, scope.path_of(&git_folder)).await {
        git_folder = paths::resolve(&root, String::from_utf8_lossy(&link).strip_prefix("gitdir:")?.trim());
    }
    Some((root, scope.path_of(&format!("{git_folder}/index"))))
}

async fn read_file(io: &Io, path: FilePath) -> Option<Vec<u8>> {
    let path = [path];
    if io.file_types(&path).await.pop()?.ok()? != FileType::File {
        return None;
    }
    io.read(&path).await.pop()?.ok()
}
