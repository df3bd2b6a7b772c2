//! A client that knows only `crdcheck/findFiles` and `crdcheck/readFiles` walks folders itself, and applies
//! `.gitignore` as it sees fit. This turns the files that it finds back into the listings that a project asks for.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;

use crdcheck_core::config;
use crdcheck_project::{FileType, FolderEntry, IoAnswer, is_landmark, paths};

/// A search may leave these out, so every folder is said to have them. Reading one tells whether it does.
const UNLISTED: [&str; 2] = [config::FILE_NAME, "Kustomization"];

/// The entries of each folder that a search has found files below.
#[derive(Default)]
pub struct Listings(BTreeMap<String, BTreeMap<String, FileType>>);

/// Which of the paths whose type is wanted need a search. A workspace folder is asked for with a final slash.
pub fn paths_to_search(names: &[String], roots: &[String]) -> Vec<String> {
    let searched = names.iter().filter(|name| !is_landmark(name) && paths::file_name(name) != ".git");
    searched.map(|name| if roots.contains(name) { format!("{name}/") } else { name.clone() }).collect()
}

impl Listings {
    /// `found` are the files at or below `names`.
    pub fn file_types(&mut self, names: &[String], found: Vec<String>) -> IoAnswer {
        let names: Vec<&str> = names.iter().map(|name| name.trim_end_matches('/')).collect();
        let asked: BTreeSet<&str> = names.iter().copied().collect();
        self.0.retain(|folder, _| {
            !asked.contains(folder.as_str()) && !paths::ancestors(folder).any(|above| asked.contains(above))
        });
        for file in &found {
            self.add(file, &asked);
        }
        let found: BTreeSet<&str> = found.iter().map(String::as_str).collect();
        let file_type = |name: &str| {
            if found.contains(name) || is_landmark(name) {
                Ok(FileType::File)
            } else if self.0.contains_key(name) {
                Ok(FileType::Folder)
            } else {
                Err(ErrorKind::NotFound.into())
            }
        };
        IoAnswer::FileTypes(names.into_iter().map(file_type).collect())
    }

    /// Enters a file in the folders above it, as far up as was asked.
    fn add(&mut self, file: &str, asked: &BTreeSet<&str>) {
        let Some(top) = paths::ancestors(file).filter(|folder| asked.contains(folder)).last() else { return };
        let (mut entry, mut file_type) = (file, FileType::File);
        for folder in paths::ancestors(file).take_while(|folder| folder.len() >= top.len()) {
            let unlisted = || UNLISTED.map(|name| (name.to_owned(), FileType::File)).into();
            let entries = self.0.entry(folder.to_owned()).or_insert_with(unlisted);
            entries.insert(paths::file_name(entry).to_owned(), file_type);
            (entry, file_type) = (folder, FileType::Folder);
        }
    }

    pub fn list(&self, folders: &[String]) -> IoAnswer {
        let list = |folder: &String| {
            let entries = self.0.get(folder.trim_end_matches('/')).ok_or(ErrorKind::NotFound)?;
            Ok(entries.iter().map(|(name, &file_type)| FolderEntry { name: name.clone(), file_type }).collect())
        };
        IoAnswer::List(folders.iter().map(list).collect())
    }
}
