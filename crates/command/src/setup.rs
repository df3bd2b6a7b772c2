//! From the command line to a workspace and a list of files: configs, schemas, stored objects and other context.

use crdcheck_core::catalog::NO_SCHEMA;
use crdcheck_core::workspace::{CHART_FILE, KUSTOMIZATION_FILES};
use crdcheck_core::{Config, Options, Workspace, config};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::arguments::Check;
use crate::console::Console;
use crate::discover::{self, Listing, Place};
use crate::inputs::{self, Input};
use crate::{Attempt, Host, Kind, paths};

const STDIN: &str = "-";
const STDIN_NAME: &str = "<stdin>";

/// How to spell the workspace's absolute names for the user.
pub struct Names {
    pub current_folder: String,
    typed: FxHashMap<String, String>,
}

impl Names {
    pub fn shown<'a>(&'a self, name: &'a str) -> &'a str {
        self.typed.get(name).map(String::as_str).or_else(|| paths::below(&self.current_folder, name)).unwrap_or(name)
    }

    fn place(&self, typed: &str) -> Place {
        Place::new(&self.current_folder, typed)
    }
}

pub fn prepare(host: &dyn Host, console: &Console, arguments: &Check) -> Attempt<(Workspace, Names, Vec<Input>)> {
    let current_folder = host.current_folder().map_err(|error| format!("cannot find the current folder: {error}"))?;
    let options = Options { strict: arguments.strict, features: arguments.features.iter().copied().collect() };
    let mut setup = Setup {
        host,
        console,
        workspace: Workspace::new(options),
        names: Names { current_folder, typed: FxHashMap::default() },
        configured: FxHashSet::default(),
        surveyed: FxHashSet::default(),
        schemas: FxHashSet::default(),
    };
    for path in &arguments.schemas {
        setup.add_schemas(&setup.names.place(path))?;
    }
    for path in &arguments.previous {
        setup.add_each(&setup.names.place(path), "stored objects", Workspace::set_previous)?;
    }
    let mut inputs = setup.find_inputs(arguments)?;
    let mut seen = FxHashSet::default();
    inputs.retain(|input| seen.insert(input.place.absolute.clone()));
    for Input { place, .. } in &inputs {
        setup.survey(&place.absolute);
        setup.names.typed.insert(place.absolute.clone(), place.shown.clone());
    }
    Ok((setup.workspace, setup.names, inputs))
}

struct Setup<'a> {
    host: &'a dyn Host,
    console: &'a Console<'a>,
    workspace: Workspace,
    names: Names,
    /// Folders whose config has been looked for.
    configured: FxHashSet<String>,
    /// Folders whose chart or kustomization has been looked for.
    surveyed: FxHashSet<String>,
    schemas: FxHashSet<String>,
}

impl Setup<'_> {
    fn find_inputs(&mut self, arguments: &Check) -> Attempt<Vec<Input>> {
        let mut inputs = Vec::new();
        // First, so that it wins over the saved file of the same name.
        if arguments.stdin_filename.is_some() || arguments.paths.iter().any(|path| path == STDIN) {
            let place = self.names.place(arguments.stdin_filename.as_deref().unwrap_or(STDIN_NAME));
            self.configure(&place.absolute)?;
            // Even when it is excluded, since `--fix` must pass it on.
            inputs.push(Input { place, is_stdin: true, is_rereadable: false });
        }
        for path in arguments.paths.iter().filter(|path| *path != STDIN) {
            let place = self.names.place(path);
            match self.host.kind(&place.shown) {
                Err(error) => self.console.problem(&format!("cannot read {path}: {error}")),
                Ok(Kind::Folder) => {
                    let files = self.walk(&place)?.into_iter();
                    inputs.extend(files.map(|place| Input { place, is_stdin: false, is_rereadable: true }));
                }
                Ok(kind) => {
                    self.configure(&place.absolute)?;
                    if !self.workspace.is_excluded(&place.absolute) {
                        inputs.push(Input { place, is_stdin: false, is_rereadable: kind == Kind::File });
                    }
                }
            }
        }
        Ok(inputs)
    }

    fn walk(&mut self, folder: &Place) -> Attempt<Vec<Place>> {
        let mut configured = Ok(());
        let Listing { files, linked_folders, problems } = discover::walk(self.host, folder, &mut |path| {
            if configured.is_ok() {
                configured = self.configure(path);
            }
            configured.is_ok() && !self.workspace.is_excluded(path)
        });
        configured?;
        problems.iter().for_each(|problem| self.console.problem(problem));
        if let [first, others @ ..] = &linked_folders[..] {
            let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
            self.console.note(&format!("links to folders are followed only when named; skipped {}{more}", first.shown));
        }
        Ok(files)
    }

    /// Hands in the nearest config above a path.
    fn configure(&mut self, path: &str) -> Attempt {
        for folder in paths::ancestors(path) {
            if self.configured.contains(folder) {
                break;
            }
            self.configured.insert(folder.to_owned());
            let file = format!("{folder}/{}", config::FILE_NAME);
            if self.is_file(&file) {
                let place = self.names.place(self.names.shown(&file));
                let in_file = |error| format!("{}: {error}", place.shown);
                let config = Config::parse(&inputs::read_text(self.host, &place)?).map_err(in_file)?;
                for path in &config.schemas {
                    let schema = self.names.place(self.names.shown(&paths::absolute(folder, path)));
                    if self.host.kind(&schema.shown).is_ok_and(|kind| kind == Kind::Other) {
                        return Err(in_file(format!("{path} is not a file or a folder")));
                    }
                    self.add_schemas(&schema).map_err(in_file)?;
                }
                self.workspace.set_config(folder, Some(config));
                break;
            }
        }
        Ok(())
    }

    /// Hands in the charts and kustomizations above a file, which tell whether it is a template or a patch.
    fn survey(&mut self, path: &str) {
        for folder in paths::ancestors(path) {
            if self.surveyed.contains(folder) {
                break;
            }
            self.surveyed.insert(folder.to_owned());
            for name in [CHART_FILE].iter().chain(KUSTOMIZATION_FILES.iter()) {
                let file = format!("{folder}/{name}");
                if self.is_file(&file)
                    && let Ok(text) = inputs::read_text(self.host, &self.names.place(&file))
                {
                    self.workspace.set(&file, text);
                }
            }
        }
    }

    fn is_file(&self, path: &str) -> bool {
        self.host.kind(path).is_ok_and(|kind| kind == Kind::File)
    }

    fn add_schemas(&mut self, place: &Place) -> Attempt {
        let is_new = self.schemas.insert(place.absolute.clone());
        if is_new { self.add_each(place, "schemas", Workspace::set_schema) } else { Ok(()) }
    }

    /// Hands in a file, or those files of a folder that `add` takes.
    fn add_each(&mut self, place: &Place, what: &str, add: fn(&mut Workspace, &str, String) -> Attempt) -> Attempt {
        let is_folder = self.host.kind(&place.shown).is_ok_and(|kind| kind == Kind::Folder);
        let listing = match is_folder {
            true => discover::walk_past_gitignore(self.host, place),
            false => Listing { files: vec![place.clone()], ..Listing::default() },
        };
        if let Some(problem) = listing.problems.into_iter().next() {
            return Err(problem);
        }
        let mut has_any = false;
        for file in listing.files {
            match add(&mut self.workspace, &file.absolute, inputs::read_text(self.host, &file)?) {
                Ok(()) => has_any = true,
                Err(why) if !is_folder => return Err(format!("cannot take {what} from {}: {why}", file.shown)),
                Err(why) if why == NO_SCHEMA => {}
                Err(why) => self.console.note(&format!("took no {what} from {}: {why}", file.shown)),
            }
            self.names.typed.insert(file.absolute, file.shown);
        }
        if has_any { Ok(()) } else { Err(format!("found no {what} in {}", place.shown)) }
    }
}
