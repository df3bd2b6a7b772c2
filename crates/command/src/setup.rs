//! From the command line to a loaded project.

use crdcheck_core::{Options, Workspace};
use crdcheck_project::{FilePath, Loaded, Problem, ProblemKind, Scope, paths};
use rustc_hash::FxHashMap;

use crate::arguments::Check;
use crate::console::Console;
use crate::disk;
use crate::inputs::Input;
use crate::parallel::Pool;
use crate::status::Attempt;

const STDIN: &str = "-";
const STDIN_NAME: &str = "<stdin>";

/// How to spell the workspace's names for the user.
pub struct Names {
    pub current_folder: String,
    typed: FxHashMap<String, String>,
}

impl Names {
    pub fn shown<'a>(&'a self, name: &'a str) -> &'a str {
        self.typed.get(name).map(String::as_str).or_else(|| paths::below(&self.current_folder, name)).unwrap_or(name)
    }
}

pub fn prepare(pool: Pool, console: &Console, arguments: &Check) -> Attempt<(Workspace, Names, Vec<Input>)> {
    let current_folder =
        pool.host.current_folder().map_err(|error| format!("cannot find the current folder: {error}"))?;
    let typed = |path: &String| FilePath::typed(&current_folder, path);
    let has_stdin = arguments.stdin_filename.is_some() || arguments.paths.iter().any(|path| path == STDIN);
    let stdin_name = arguments.stdin_filename.as_deref().unwrap_or(STDIN_NAME);
    let stdin = has_stdin.then(|| FilePath::typed(&current_folder, stdin_name));
    let scope = Scope {
        current_folder: Some(current_folder.clone()),
        paths: arguments.paths.iter().filter(|path| *path != STDIN).map(typed).collect(),
        buffers: stdin.iter().map(|path| path.name.clone()).collect(),
        schemas: arguments.schemas.iter().map(typed).collect(),
        stored_objects: arguments.previous.iter().map(typed).collect(),
        ..Scope::default()
    };
    let options = Options { strict: arguments.strict, features: arguments.features.iter().copied().collect() };
    let Loaded { workspace, files, source_files, problems } =
        crdcheck_project::load(Workspace::new(options), scope, &|request| disk::answer(pool, request));
    report(console, problems)?;

    // Standard input is an input even when it is excluded, since `--fix` must pass it on.
    let stdin = stdin.map(|path| Input { path, is_stdin: true, is_rereadable: false });
    let files =
        files.into_iter().map(|file| Input { path: file.path, is_stdin: false, is_rereadable: file.is_regular });
    let inputs: Vec<Input> = stdin.into_iter().chain(files).collect();
    let paths = source_files.into_iter().chain(inputs.iter().map(|input| input.path.clone()));
    let names = Names { current_folder, typed: paths.map(|path| (path.name, path.shown)).collect() };
    Ok((workspace, names, inputs))
}

/// Without its config or its schemas a file would get a wrong verdict, so such a problem stops the run.
fn report(console: &Console, problems: Vec<Problem>) -> Attempt {
    for Problem { kind, message, .. } in problems {
        match kind {
            ProblemKind::Skipped => console.note(&message),
            ProblemKind::Unreadable => console.problem(&message),
            ProblemKind::BadConfig | ProblemKind::BadSource | ProblemKind::EmptySource => return Err(message),
        }
    }
    Ok(())
}
