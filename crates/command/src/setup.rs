//! From the command line to a loaded project.

use std::collections::BTreeSet;

use crdcheck_core::{Options, SchemaCatalog, Workspace};
use crdcheck_model::file_names::is_url;
use crdcheck_project::{
    FilePath, FileType, Loaded, Problem, ProblemKind, Scope, has_manifest_extension, paths, surroundings,
};
use rustc_hash::FxHashMap;

use crate::arguments::Check;
use crate::console::Console;
use crate::disk;
use crate::host::Host;
use crate::inputs::{File, Input};
use crate::parallel::Pool;
use crate::status::Attempt;

const STDIN: &str = "-";
const STDIN_NAME: &str = "<stdin>";

/// How to spell the workspace's names for the user.
#[derive(Default)]
pub struct Names {
    pub current_folder: String,
    typed: FxHashMap<String, String>,
}

/// What is known of a run before its files are read.
pub struct Run {
    pub names: Names,
    /// The names of the files and folders that it was given.
    paths: Vec<String>,
    /// The roots of the git repositories of which it covers only a part.
    pub partial_repositories: Vec<String>,
}

impl Names {
    pub fn add(&mut self, name: &str, shown: String) {
        self.typed.insert(name.to_owned(), shown);
    }

    pub fn shown<'a>(&'a self, name: &'a str) -> &'a str {
        self.typed.get(name).map(String::as_str).or_else(|| paths::below(&self.current_folder, name)).unwrap_or(name)
    }
}

pub fn prepare(pool: Pool, console: &Console, arguments: &Check) -> Attempt<(Workspace, Run, Vec<Input>)> {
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
    let given = scope.paths.iter().map(|path| path.name.clone()).collect();
    let host = |request| disk::answer(pool, request);
    let named_buffers = if arguments.stdin_filename.is_some() { scope.buffers.clone() } else { Vec::new() };
    let partial_repositories =
        surroundings::repositories_around(&Scope { buffers: named_buffers, ..scope.clone() }, &host);
    let Loaded { mut workspace, files, source_files, problems } =
        crdcheck_project::load(Workspace::new(options), scope, &host);
    workspace.set_versions(arguments.kubernetes_version);
    workspace.set_catalogs(catalogs(pool.host, &current_folder, &arguments.catalogs)?);
    report(console, problems)?;

    // Standard input is an input even when it is excluded, since `--fix` must pass it on.
    let stdin = stdin.map(|path| Input { path, is_stdin: true, is_rereadable: false });
    let files =
        files.into_iter().map(|file| Input { path: file.path, is_stdin: false, is_rereadable: file.is_regular });
    let inputs: Vec<Input> = stdin.into_iter().chain(files).collect();
    let paths = source_files.into_iter().chain(inputs.iter().map(|input| input.path.clone()));
    let names = Names { current_folder, typed: paths.map(|path| (path.name, path.shown)).collect() };
    Ok((workspace, Run { names, paths: given, partial_repositories }, inputs))
}

/// Without its config or its schemas a file would get a wrong verdict, so such a problem stops the run.
pub fn report(console: &Console, problems: Vec<Problem>) -> Attempt {
    for Problem { kind, message, .. } in problems {
        match kind {
            ProblemKind::Skipped => console.note(&message),
            ProblemKind::Unreadable => console.problem(&message),
            ProblemKind::BadConfig | ProblemKind::BadSource | ProblemKind::EmptySource => return Err(message),
        }
    }
    Ok(())
}

/// Those of `--catalog`.
fn catalogs(host: &dyn Host, current_folder: &str, locations: &[String]) -> Attempt<Vec<SchemaCatalog>> {
    let mut catalogs = Vec::new();
    for location in locations {
        match location.as_str() {
            "public" => catalogs.push(SchemaCatalog::public()),
            // kubeconform's word for the built-in kinds, which are always there.
            "default" => {}
            url if is_url(url) => catalogs.push(SchemaCatalog::at(url)?),
            path => {
                let catalog = SchemaCatalog::at(&FilePath::typed(current_folder, path).name)?;
                if !matches!(host.file_type(catalog.top()), Ok(FileType::Folder)) {
                    return Err(format!("the catalog {path} is neither a folder nor an http or https URL"));
                }
                catalogs.push(catalog);
            }
        }
    }
    Ok(catalogs)
}

/// A kustomization's resources may have any extension, and a walk finds only YAML and JSON.
pub fn resources_of_other_extensions(pool: Pool, run: &Run, workspace: &Workspace, files: &[File]) -> Vec<Input> {
    let builds = workspace.builds();
    let is_walked = |name: &&String| run.paths.iter().any(|folder| paths::below(folder, name).is_some());
    let resources = builds.all().filter(|build| build.is_kustomization()).flat_map(|build| &build.resources);
    let unusual = resources.filter(|name| !has_manifest_extension(name) && builds.kustomization_in(name).is_none());
    let mut names: BTreeSet<&String> = unusual.filter(is_walked).collect();
    for file in files {
        names.remove(&file.input.path.name);
    }
    names.retain(|name| !workspace.is_excluded(name) && matches!(pool.host.file_type(name), Ok(FileType::File)));
    names.into_iter().map(|name| Input::named(&run.names.current_folder, name)).collect()
}
