//! The YAML and JSON files below some folders. All folders of one depth are listed in one request.

use std::io;

use crdcheck_core::config;

use crate::gitignore::{self, IgnoreRules};
use crate::io::{FileType, Io};
use crate::layout::{Problem, ProblemKind};
use crate::paths::{self, FilePath};
use crate::survey::{self, Survey};
use crate::tracked;

const EXTENSIONS: [&str; 3] = ["yaml", "yml", "json"];
const SKIPPED_FOLDERS: [&str; 5] = [".git", ".hg", ".jj", ".svn", "node_modules"];

/// What was found below one folder.
#[derive(Default)]
pub struct Listing {
    /// In order of name.
    pub files: Vec<FilePath>,
    /// Links to folders are not followed: they may loop, or lead a fix out of the project.
    pub linked_folders: Vec<FilePath>,
    pub skipped_folders: Vec<String>,
    pub problems: Vec<Problem>,
    /// The names of the files and folders that an ignore file matches.
    ignored: Vec<String>,
}

struct Folder {
    path: FilePath,
    /// Which of the listings it belongs to.
    listing: usize,
    rules: IgnoreRules,
    /// Empty until it has been listed.
    entries: Vec<Entry>,
}

struct Entry {
    file_name: String,
    is_link: bool,
    /// For a link, the type of what it leads to.
    file_type: io::Result<FileType>,
}

pub fn has_manifest_extension(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, found)| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

/// The files to check: those that git tracks or does not ignore, and no config excludes.
pub async fn files_to_check(io: &Io, folders: &[FilePath], survey: &mut Survey<'_>) -> Vec<Listing> {
    let rules = IgnoreRules::above(io, survey.scope, folders).await;
    walk(io, folders, rules, Some(survey)).await
}

/// All of them, whatever git ignores: schemas are often fetched or generated.
pub async fn all_files(io: &Io, folders: &[FilePath]) -> Vec<Listing> {
    walk(io, folders, vec![IgnoreRules::default(); folders.len()], None).await
}

async fn walk(
    io: &Io,
    tops: &[FilePath],
    rules: Vec<IgnoreRules>,
    mut survey: Option<&mut Survey<'_>>,
) -> Vec<Listing> {
    let mut listings: Vec<Listing> = tops.iter().map(|_| Listing::default()).collect();
    let top = |(listing, (path, rules))| Folder { path, listing, rules, entries: Vec::new() };
    let mut level: Vec<Folder> = tops.iter().cloned().zip(rules).enumerate().map(top).collect();
    while !level.is_empty() {
        list(io, &mut level, &mut listings).await;
        follow_links(io, &mut level).await;
        if let Some(survey) = survey.as_deref_mut() {
            survey.add(io, files_named(&level, survey::is_landmark)).await;
            read_gitignores(io, &mut level).await;
        }
        let mut next_level = Vec::new();
        for folder in &level {
            for entry in &folder.entries {
                next_level.extend(visit(folder, entry, survey.as_deref_mut(), &mut listings[folder.listing]));
            }
        }
        level = next_level;
    }
    for (top, listing) in tops.iter().zip(&mut listings) {
        if let Some(survey) = survey.as_deref_mut()
            && !listing.ignored.is_empty()
        {
            add_tracked(io, top, survey, listing).await;
        }
        // With the separator first in the order, a folder's files stand where the folder's name does.
        listing.files.sort_by_cached_key(|file| file.name.replace('/', "\0"));
    }
    listings
}

/// Adds the files that git tracks in spite of an ignore file.
async fn add_tracked(io: &Io, top: &FilePath, survey: &mut Survey<'_>, listing: &mut Listing) {
    let mut files = match tracked::among(io, survey.scope, top, &listing.ignored).await {
        Ok(files) => files,
        Err(problem) => return listing.problems.push(problem),
    };
    files.retain(|file| {
        let is_entered = !file.name[top.name.len()..].split('/').any(|step| SKIPPED_FOLDERS.contains(&step));
        is_entered && has_manifest_extension(&file.name) && paths::file_name(&file.name) != config::FILE_NAME
    });
    survey.look_above(io, files.iter().map(|file| file.name.as_str())).await;
    files.retain(|file| survey.configs.excluding(&file.name).is_none());
    for file in io.existing_files(files).await {
        log::info!("took {} after all, since git tracks it", file.shown);
        listing.files.push(file);
    }
}

async fn list(io: &Io, level: &mut [Folder], listings: &mut [Listing]) {
    let paths: Vec<_> = level.iter().map(|folder| folder.path.clone()).collect();
    for (folder, listed) in level.iter_mut().zip(io.list(&paths).await) {
        match listed {
            Ok(mut entries) => {
                entries.sort_unstable_by(|a, b| a.name.cmp(&b.name));
                folder.entries.extend(entries.into_iter().map(|entry| Entry {
                    file_name: entry.name,
                    is_link: entry.file_type == FileType::Link,
                    file_type: Ok(entry.file_type),
                }));
            }
            Err(error) => {
                let message = format!("cannot read {}: {error}", folder.path.shown);
                listings[folder.listing].problems.push(Problem::new(ProblemKind::Unreadable, &folder.path, message));
            }
        }
    }
}

async fn follow_links(io: &Io, level: &mut [Folder]) {
    let (mut links, mut paths) = (Vec::new(), Vec::new());
    for folder in level {
        for entry in folder.entries.iter_mut().filter(|entry| entry.is_link) {
            paths.push(folder.path.child(&entry.file_name));
            links.push(entry);
        }
    }
    for (link, target) in links.into_iter().zip(io.file_types(&paths).await) {
        link.file_type = target;
    }
}

fn files_named(level: &[Folder], is_wanted: fn(&str) -> bool) -> Vec<FilePath> {
    let files = level.iter().flat_map(|folder| {
        let is_found = |entry: &&Entry| matches!(entry.file_type, Ok(FileType::File)) && is_wanted(&entry.file_name);
        folder.entries.iter().filter(is_found).map(|entry| folder.path.child(&entry.file_name))
    });
    files.collect()
}

async fn read_gitignores(io: &Io, level: &mut [Folder]) {
    let files = gitignore::read(io, &files_named(level, |name| name == gitignore::FILE_NAME)).await;
    for folder in level {
        if let Some(file) = files.get(&folder.path.child(gitignore::FILE_NAME).name) {
            folder.rules.push(file.clone());
        }
    }
}

/// Puts an entry where it belongs in the listing, or returns it if it is a folder to enter.
fn visit(folder: &Folder, entry: &Entry, survey: Option<&mut Survey>, listing: &mut Listing) -> Option<Folder> {
    let leads_to_folder = matches!(entry.file_type, Ok(FileType::Folder));
    if entry.file_name == config::FILE_NAME {
        return None;
    }
    if !leads_to_folder && !has_manifest_extension(&entry.file_name) {
        log::info!("skipped {}: it is not named as YAML or JSON", folder.path.child(&entry.file_name).shown);
        return None;
    }
    let path = folder.path.child(&entry.file_name);
    let is_folder = leads_to_folder && !entry.is_link;
    if let Some(reason) = reason_to_skip(&path, entry, is_folder, &folder.rules, survey) {
        log::info!("skipped {}: {reason}", path.shown);
        if !SKIPPED_FOLDERS.contains(&entry.file_name.as_str())
            && folder.rules.ignoring(&path.name, is_folder).is_some()
        {
            listing.ignored.push(path.name.clone());
        }
        if is_folder {
            listing.skipped_folders.push(path.name);
        }
        return None;
    }
    match &entry.file_type {
        Ok(FileType::File) => listing.files.push(path),
        Ok(FileType::Folder) if is_folder => {
            return Some(Folder { path, listing: folder.listing, rules: folder.rules.clone(), entries: Vec::new() });
        }
        Ok(FileType::Folder) => {
            log::info!("skipped {}: it is a link to a folder", path.shown);
            listing.linked_folders.push(path);
        }
        Ok(FileType::Link | FileType::Other) => log::info!("skipped {}: it is not a regular file", path.shown),
        Err(error) => {
            let message = format!("cannot follow the link {}: {error}", path.shown);
            listing.problems.push(Problem::new(ProblemKind::Unreadable, &path, message));
        }
    }
    None
}

fn reason_to_skip(
    path: &FilePath,
    entry: &Entry,
    is_folder: bool,
    rules: &IgnoreRules,
    survey: Option<&mut Survey>,
) -> Option<String> {
    if SKIPPED_FOLDERS.contains(&entry.file_name.as_str()) {
        return Some("a folder of this name is never entered".to_owned());
    }
    if let Some(pattern) = rules.ignoring(&path.name, is_folder) {
        return Some(format!("`{}` in {} ignores it", pattern.original(), pattern.from()?.display()));
    }
    survey?.configs.excluding(&path.name).map(|config| format!("`exclude` in {config} matches it"))
}
