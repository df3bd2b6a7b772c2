//! From a scope to a layout. The result depends on the disk and the scope, and not on the order of any listing.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crdcheck_core::SchemaCatalog;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::configs::{ConfigInUse, shown_config};
use crate::encoding::read_text;
use crate::io::{FileType, Io};
use crate::layout::{FoundFile, Layout, Problem, ProblemKind, Role, Scope, Setup, SourceList, SourcePath};
use crate::paths::{self, FilePath};
use crate::survey::Survey;
use crate::walk::{self, Listing};

pub async fn discover(io: Io, scope: Scope) -> Layout {
    let mut survey = Survey::new(&scope);
    survey.look_above(&io, scope.paths.iter().map(|path| &path.name).chain(&scope.buffers).map(String::as_str)).await;
    for name in &scope.buffers {
        if let Some(config) = survey.configs.excluding(name) {
            log::info!("skipped {}: `exclude` in {config} matches it", scope.path_of(name).shown);
        }
    }
    let Found { files, mut problems, skipped_folders } = find_files(&io, &mut survey).await;
    let context = read_context(&io, survey.context, &files).await;

    let mut setup = Setup { sources: find_sources(&io, &scope, &survey.configs.in_use).await, ..Setup::default() };
    for (folder, ConfigInUse { config, versions, file }) in survey.configs.in_use {
        if let Some((at, file)) = &file {
            setup.catalogs.insert(folder.clone(), find_catalogs(&io, &scope, at, &file.catalogs, &mut problems).await);
        }
        setup.versions.insert(folder.clone(), versions);
        setup.configs.insert(folder, config);
        setup.config_files.extend(file);
    }
    setup.config_texts = survey.configs.texts;
    for (problem, error) in survey.configs.problems {
        setup.config_errors.insert(problem.name.clone(), error);
        problems.push(problem);
    }
    setup.context = context.iter().map(|(name, _)| name.clone()).collect();
    Layout { files, context, setup, problems, skipped_folders }
}

#[derive(Default)]
struct Found {
    files: Vec<FoundFile>,
    problems: Vec<Problem>,
    skipped_folders: BTreeSet<String>,
}

async fn find_files(io: &Io, survey: &mut Survey<'_>) -> Found {
    let named = &survey.scope.paths;
    let types = io.file_types(named).await;
    let mut listings = walk::files_to_check(io, &folders_among(named, &types), survey).await.into_iter();
    let mut found = Found::default();
    for (path, file_type) in named.iter().zip(types) {
        match file_type {
            Ok(FileType::Folder) => found.add_listing(listings.next().unwrap_or_default()),
            Ok(file_type) => match survey.configs.excluding(&path.name) {
                Some(config) => log::info!("skipped {}: `exclude` in {config} matches it", path.shown),
                None => found.files.push(FoundFile { path: path.clone(), is_regular: file_type == FileType::File }),
            },
            Err(error) => {
                let message = format!("cannot read {}: {error}", path.shown);
                found.problems.push(Problem::new(ProblemKind::Unreadable, path, message));
            }
        }
    }
    // A buffer stands in for the saved file of its name.
    let mut seen: FxHashSet<String> = survey.scope.buffers.iter().cloned().collect();
    found.files.retain(|file| seen.insert(file.path.name.clone()));
    found
}

impl Found {
    fn add_listing(&mut self, listing: Listing) {
        self.files.extend(listing.files.into_iter().map(|path| FoundFile { path, is_regular: true }));
        self.problems.extend(listing.problems);
        self.skipped_folders.extend(listing.skipped_folders);
        if let [first, others @ ..] = &listing.linked_folders[..] {
            let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
            let message = format!("links to folders are followed only when named; skipped {}{more}", first.shown);
            self.problems.push(Problem::new(ProblemKind::Skipped, first, message));
        }
    }
}

fn folders_among(paths: &[FilePath], types: &[std::io::Result<FileType>]) -> Vec<FilePath> {
    let folders = paths.iter().zip(types).filter(|(_, found)| matches!(found, Ok(FileType::Folder)));
    folders.map(|(path, _)| path.clone()).collect()
}

/// The files to check are read anyway. Context that cannot be read is left out, since nobody asked for it.
async fn read_context(io: &Io, mut context: Vec<FilePath>, files: &[FoundFile]) -> Vec<(String, String)> {
    if !context.is_empty() {
        let checked: FxHashSet<&str> = files.iter().map(|file| file.path.name.as_str()).collect();
        context.retain(|file| !checked.contains(file.name.as_str()));
    }
    let mut texts = Vec::new();
    for (file, read) in context.iter().zip(io.read(&context).await) {
        if let Ok((text, _)) = read_text(file, read) {
            log::info!("read {}, to tell which files are templates or patches", file.shown);
            texts.push((file.name.clone(), text));
        }
    }
    texts
}

/// Lists what the scope, the settings and the configs name as sources. A path that several name is listed once.
async fn find_sources(io: &Io, scope: &Scope, configs: &BTreeMap<String, ConfigInUse>) -> BTreeMap<Role, SourceList> {
    let from_settings = scope.settings.iter().flat_map(|(folder, settings)| {
        // Outside every workspace folder, a relative path starts nowhere.
        let is_usable = |path: &&String| !folder.is_empty() || path.starts_with('/') || path.contains(':');
        settings.config.schemas.iter().filter(is_usable).map(|path| written_path(scope, folder, path))
    });
    let mut wanted = vec![
        (Role::Schemas, None, scope.schemas.iter().cloned().chain(from_settings).collect()),
        (Role::StoredObjects, None, scope.stored_objects.clone()),
    ];
    for (folder, in_use) in configs {
        if let Some((at, file)) = &in_use.file {
            let paths = file.config.schemas.iter().map(|path| written_path(scope, at, path)).collect();
            wanted.push((Role::ConfigSchemas(folder.clone()), Some(shown_config(scope, at)), paths));
        }
    }
    wanted.retain(|(_, _, paths)| !paths.is_empty());

    let mut seen = FxHashSet::default();
    let distinct = wanted.iter().flat_map(|(_, _, paths)| paths).filter(|path| seen.insert(&path.name));
    let listed = list_sources(io, scope, distinct.cloned().collect()).await;
    let lists = wanted.into_iter().map(|(role, config_file, paths)| {
        (role, SourceList { config_file, paths: paths.iter().map(|path| listed[&path.name].clone()).collect() })
    });
    lists.collect()
}

/// Those that the config of a folder names. One that is not there would pass for having no schemas.
async fn find_catalogs(
    io: &Io,
    scope: &Scope,
    folder: &str,
    written: &[String],
    problems: &mut Vec<Problem>,
) -> Vec<SchemaCatalog> {
    let located = written.iter().filter_map(|path| SchemaCatalog::at(&written_path(scope, folder, path).name).ok());
    let catalogs: Vec<_> = located.collect();
    let tops: Vec<_> = catalogs.iter().map(|catalog| scope.path_of(catalog.top().trim_end_matches('/'))).collect();
    for (top, file_type) in tops.iter().zip(io.file_types(&tops).await) {
        if !matches!(file_type, Ok(FileType::Folder)) {
            let message = format!("{}: the catalog {} is not a folder", shown_config(scope, folder), top.shown);
            problems.push(Problem::new(ProblemKind::EmptySource, top, message));
        }
    }
    catalogs
}

/// A path in a config or a setting, which may have been written on Windows.
fn written_path(scope: &Scope, folder: &str, path: &str) -> FilePath {
    scope.path_of(&paths::resolve(folder, &path.replace('\\', "/")))
}

async fn list_sources(io: &Io, scope: &Scope, paths: Vec<FilePath>) -> FxHashMap<String, Rc<SourcePath>> {
    let types = io.file_types(&paths).await;
    let mut listings = walk::all_files(io, &folders_among(&paths, &types)).await.into_iter();
    // A flag may name a pipe. A repository's config may not, since reading it might never end.
    let is_flag = |path: &FilePath| scope.schemas.iter().chain(&scope.stored_objects).any(|flag| flag == path);
    let sources = paths.into_iter().zip(types).map(|(path, file_type)| {
        let is_folder = matches!(file_type, Ok(FileType::Folder));
        let (files, fault) = match file_type {
            Ok(FileType::Folder) => {
                let Listing { files, problems, .. } = listings.next().unwrap_or_default();
                (files, problems.into_iter().next().map(|problem| problem.message))
            }
            Ok(FileType::Other) if !is_flag(&path) => {
                (Vec::new(), Some(format!("{} is not a file or a folder", path.shown)))
            }
            Ok(_) => (vec![path.clone()], None),
            Err(error) => (Vec::new(), Some(format!("cannot read {}: {error}", path.shown))),
        };
        (path.name.clone(), Rc::new(SourcePath { path, is_folder, files, fault }))
    });
    sources.collect()
}
