//! Loading a project once, for a host that answers at once.

use crdcheck_core::Workspace;

use crate::discover::discover;
use crate::encoding::read_text;
use crate::io::{IoAnswer, IoRequest, Task};
use crate::layout::{FoundFile, Problem, Scope};
use crate::paths::FilePath;
use crate::project::Project;

/// Few enough that their bytes do not add much to what the workspace holds.
const FILES_PER_READ: usize = 8;

pub struct Loaded {
    /// It has the configs, schemas and stored objects, and the charts and kustomizations that are not among `files`.
    pub workspace: Workspace,
    /// The files to check. The host reads them with [`read_text`], on as many threads as it likes, and gives the
    /// workspace those for which [`Workspace::may_inform_others`] holds.
    pub files: Vec<FoundFile>,
    /// The files of schemas and stored objects, which a diagnostic may point at.
    pub source_files: Vec<FilePath>,
    pub problems: Vec<Problem>,
}

pub fn load(workspace: Workspace, scope: Scope, host: &dyn Fn(IoRequest) -> IoAnswer) -> Loaded {
    let layout = Task::new(|io| discover(io, scope)).finish(host);
    let mut project = Project::new(workspace);
    project.apply(layout.setup);
    for (name, text) in layout.context {
        project.workspace.set(&name, text);
    }
    loop {
        let files = project.sources.take_unread(FILES_PER_READ);
        if files.is_empty() {
            break;
        }
        for (file, read) in Task::new(|io| io.read_each(files)).finish(host) {
            let text = read_text(&file, read).map(|(text, _)| text);
            project.sources.load(&mut project.workspace, &file.name, text.as_deref().map_err(String::as_str));
        }
    }
    let mut problems = layout.problems;
    problems.extend(project.sources.problems());
    let source_files = project.sources.files().cloned().collect();
    Loaded { workspace: project.workspace, files: layout.files, source_files, problems }
}
