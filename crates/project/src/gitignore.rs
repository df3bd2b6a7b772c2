//! What git ignores.

use std::collections::BTreeSet;
use std::rc::Rc;

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder, Glob};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::encoding::read_text;
use crate::io::Io;
use crate::layout::Scope;
use crate::paths::{self, FilePath};

pub const FILE_NAME: &str = ".gitignore";
const LOCAL_EXCLUDES: &str = ".git/info/exclude";

/// The ignore files that are in force in a folder, outermost first.
#[derive(Clone, Default)]
pub struct IgnoreRules(Vec<Rc<IgnoreFile>>);

pub struct IgnoreFile {
    /// Where its patterns start.
    folder: String,
    matcher: Gitignore,
}

impl IgnoreRules {
    /// For each folder, the rules from its repository's root down to its parent.
    pub async fn above(io: &Io, scope: &Scope, folders: &[FilePath]) -> Vec<IgnoreRules> {
        let names: Vec<&str> = folders.iter().map(|folder| folder.name.as_str()).collect();
        let repositories = find_repositories(io, scope, &names).await;
        // Each folder, and those above it up to its repository's root. Outside a repository there are none.
        let chains: Vec<Vec<&str>> = folders
            .iter()
            .map(|folder| {
                let mut chain: Vec<&str> = upward(&folder.name).collect();
                chain.truncate(chain.iter().position(|folder| repositories.contains(folder)).map_or(0, |top| top + 1));
                chain
            })
            .collect();
        let mut seen = FxHashSet::default();
        let names = chains.iter().flat_map(|chain| ignore_files_of(chain)).filter(|name| seen.insert(name.clone()));
        let existing = io.existing_files(names.map(|name| scope.path_of(&name)).collect()).await;
        let files = read(io, &existing).await;
        let rules_of = |chain: &Vec<&str>| {
            let rules =
                IgnoreRules(ignore_files_of(chain).iter().filter_map(|name| files.get(name)).cloned().collect());
            // Whoever names an ignored folder wants its files, which `out/**` would hide as well.
            let is_ignored = chain.iter().rev().skip(1).any(|folder| rules.ignoring(folder, true).is_some());
            if is_ignored { IgnoreRules::default() } else { rules }
        };
        chains.iter().map(rules_of).collect()
    }

    pub fn push(&mut self, file: Rc<IgnoreFile>) {
        self.0.push(file);
    }

    /// The pattern by which a name is ignored.
    pub fn ignoring(&self, name: &str, is_folder: bool) -> Option<&Glob> {
        for file in self.0.iter().rev() {
            match paths::below(&file.folder, name).map(|path| file.matcher.matched(path, is_folder)) {
                Some(Match::Ignore(pattern)) => return Some(pattern),
                Some(Match::Whitelist(_)) => return None,
                Some(Match::None) | None => {}
            }
        }
        None
    }
}

/// Reads ignore files, and returns them by name. As in git, one that cannot be read ignores nothing.
pub async fn read(io: &Io, files: &[FilePath]) -> FxHashMap<String, Rc<IgnoreFile>> {
    let parsed = files.iter().zip(io.read(files).await).filter_map(|(file, bytes)| {
        let (text, _) = read_text(file, bytes).ok()?;
        Some((file.name.clone(), Rc::new(parse(file, &text)?)))
    });
    parsed.collect()
}

fn parse(file: &FilePath, text: &str) -> Option<IgnoreFile> {
    let folder = paths::parent(file.name.strip_suffix(LOCAL_EXCLUDES).unwrap_or(&file.name))?;
    let mut builder = GitignoreBuilder::new(".");
    for line in text.trim_start_matches('\u{feff}').lines() {
        if let Err(error) = builder.add_line(Some(file.shown.as_str().into()), &with_plain_braces(line)) {
            log::info!("{}: skipped a line: {error}", file.shown);
        }
    }
    let matcher = builder.build().inspect_err(|error| log::info!("skipped {}: {error}", file.shown)).ok()?;
    Some(IgnoreFile { folder: folder.to_owned(), matcher })
}

/// The matcher takes `{a,b}` for a choice, but to git braces are letters like any other.
fn with_plain_braces(line: &str) -> String {
    let mut plain = String::with_capacity(line.len());
    let mut is_escaped = false;
    for letter in line.chars() {
        if matches!(letter, '{' | '}') && !is_escaped {
            plain.push('\\');
        }
        is_escaped = letter == '\\' && !is_escaped;
        plain.push(letter);
    }
    plain
}

fn upward(folder: &str) -> impl Iterator<Item = &str> {
    [folder].into_iter().chain(paths::ancestors(folder))
}

/// The root of the nearest repository of each name, each once.
pub async fn repository_roots(io: &Io, scope: &Scope, names: &[&str]) -> Vec<String> {
    let repositories = find_repositories(io, scope, names).await;
    let nearest = names.iter().filter_map(|name| upward(name).find(|folder| repositories.contains(folder)));
    BTreeSet::from_iter(nearest).into_iter().map(str::to_owned).collect()
}

/// The roots of the repositories at or above some names.
async fn find_repositories<'a>(io: &Io, scope: &Scope, names: &[&'a str]) -> FxHashSet<&'a str> {
    let candidates: FxHashSet<&str> = names.iter().flat_map(|name| upward(name)).collect();
    let markers: Vec<_> = candidates.iter().map(|folder| scope.path_of(&format!("{folder}/.git"))).collect();
    let types = io.file_types(&markers).await;
    candidates.iter().zip(types).filter(|(_, found)| found.is_ok()).map(|(folder, _)| *folder).collect()
}

/// The files that may hold rules for the first folder of a chain, outermost first. Its own is read with its listing.
fn ignore_files_of(chain: &[&str]) -> Vec<String> {
    let local = chain.last().map(|root| format!("{root}/{LOCAL_EXCLUDES}"));
    local.into_iter().chain(chain.iter().skip(1).rev().map(|folder| format!("{folder}/{FILE_NAME}"))).collect()
}
