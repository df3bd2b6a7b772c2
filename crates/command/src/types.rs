//! `crdcheck types`.

use crdcheck_core::{Manifest, Options, Workspace, types, wording};
use crdcheck_project::{FilePath, Scope, paths};

use crate::arguments::{Types, TypesFormat};
use crate::console::Console;
use crate::host::{Host, Stream};
use crate::parallel::Pool;
use crate::saving::save;
use crate::status::{Attempt, NO_ERRORS};
use crate::{convert, disk, printable, setup};

pub fn run(host: &dyn Host, console: &Console, arguments: &Types) -> Attempt<u8> {
    let files = read_crds(host, console, &arguments.paths)?;
    let files: Vec<&Manifest> = files.iter().collect();
    let text = match arguments.format {
        TypesFormat::Typescript => types::typescript(&files)?,
        TypesFormat::Markdown => types::markdown(&files)?,
        TypesFormat::JsonSchema => {
            let (schemas, folder) = (types::json_schemas(&files)?, arguments.output.as_deref().unwrap_or("."));
            for (path, text) in &schemas {
                save(host, &paths::join(folder, path), text)?;
            }
            let summary = format!("Wrote {} in {}\n", wording::count(schemas.len(), "schema"), printable::line(folder));
            return console.print(Stream::Stdout, summary.as_bytes()).map(|()| NO_ERRORS);
        }
    };
    match &arguments.output {
        Some(path) => save(host, path, &text)?,
        None => console.print_document(&text)?,
    }
    Ok(NO_ERRORS)
}

/// Folders are walked as `check` walks them.
fn read_crds(host: &dyn Host, console: &Console, typed: &[String]) -> Attempt<Vec<Manifest>> {
    let folder = host.current_folder().map_err(|error| format!("cannot find the current folder: {error}"))?;
    let (stdin, on_disk): (Vec<&String>, Vec<&String>) = typed.iter().partition(|path| *path == "-");
    let paths = on_disk.into_iter().map(|path| FilePath::typed(&folder, path)).collect();
    let scope = Scope { current_folder: Some(folder), paths, ..Scope::default() };
    let pool = Pool { host, threads: host.cores() };
    let loaded =
        crdcheck_project::load(Workspace::new(Options::default()), scope, &|request| disk::answer(pool, request));
    setup::report(console, loaded.problems)?;
    let mut files = Vec::new();
    for path in stdin.into_iter().take(1).chain(loaded.files.iter().map(|file| &file.path.shown)) {
        let (name, text) = convert::read(host, path)?;
        if text.contains("CustomResourceDefinition") {
            files.push(Manifest::parse(name, text));
        }
    }
    Ok(files)
}
