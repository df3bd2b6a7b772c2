//! Which files of a folder are looked at.

use crdcheck_core::config;

use crate::gitignore::Rules;
use crate::{Host, Kind, paths};

const EXTENSIONS: [&str; 3] = ["yaml", "yml", "json"];
const SKIPPED: [&str; 6] = [".git", ".hg", ".jj", ".svn", "node_modules", config::FILE_NAME];
const MAX_GITIGNORE: usize = 1 << 20;

/// A file or folder, as the user would spell it and as the workspace knows it.
#[derive(Clone, Debug)]
pub struct Place {
    pub shown: String,
    pub absolute: String,
}

impl Place {
    pub fn new(current_folder: &str, typed: &str) -> Place {
        let shown = paths::portable(current_folder, typed);
        Place { absolute: paths::absolute(current_folder, &shown), shown }
    }

    fn child(&self, name: &str) -> Place {
        Place { shown: paths::join(&self.shown, name), absolute: format!("{}/{name}", self.absolute) }
    }
}

#[derive(Default)]
pub struct Listing {
    /// In order of their names.
    pub files: Vec<Place>,
    /// Links to folders are not followed: they may loop, or lead a fix out of the project.
    pub linked_folders: Vec<Place>,
    pub problems: Vec<String>,
}

/// The YAML and JSON files below a folder that git does not ignore. `is_wanted` sees each absolute path first.
pub fn walk(host: &dyn Host, folder: &Place, is_wanted: &mut dyn FnMut(&str) -> bool) -> Listing {
    let mut walk =
        Walk { host, is_wanted, heeds_gitignore: true, rules: Rules::default(), listing: Listing::default() };
    let upward: Vec<&str> = [folder.absolute.as_str()].into_iter().chain(paths::ancestors(&folder.absolute)).collect();
    if let Some(top) = upward.iter().position(|folder| host.kind(&format!("{folder}/.git")).is_ok()) {
        walk.read_rules(upward[top], ".git/info/exclude");
        upward[1..=top].iter().rev().for_each(|above| walk.read_rules(above, ".gitignore"));
        // Whoever names an ignored folder wants its files, which `out/**` would hide as well.
        if upward[..top].iter().any(|folder| walk.rules.ignore(folder, true)) {
            walk.rules.truncate(0);
        }
    }
    walk.folder(folder);
    walk.listing
}

/// The same, whatever git ignores: schemas are often fetched or generated.
pub fn walk_past_gitignore(host: &dyn Host, folder: &Place) -> Listing {
    let is_wanted = &mut |_: &str| true;
    let mut walk =
        Walk { host, is_wanted, heeds_gitignore: false, rules: Rules::default(), listing: Listing::default() };
    walk.folder(folder);
    walk.listing
}

struct Walk<'a> {
    host: &'a dyn Host,
    is_wanted: &'a mut dyn FnMut(&str) -> bool,
    heeds_gitignore: bool,
    rules: Rules,
    listing: Listing,
}

impl Walk<'_> {
    fn read_rules(&mut self, folder: &str, name: &str) {
        let path = format!("{folder}/{name}");
        if self.host.kind(&path).is_ok_and(|kind| kind == Kind::File)
            && let Ok(bytes) = self.host.read(&path, MAX_GITIGNORE)
        {
            self.rules.add(folder, &String::from_utf8_lossy(&bytes));
        }
    }

    fn folder(&mut self, folder: &Place) {
        let mut entries = match self.host.list(&folder.shown) {
            Ok(entries) => entries,
            Err(error) => return self.listing.problems.push(format!("cannot read {}: {error}", folder.shown)),
        };
        entries.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        let outer_rules = self.rules.count();
        if self.heeds_gitignore && entries.iter().any(|entry| entry.name == ".gitignore") {
            self.read_rules(&folder.absolute, ".gitignore");
        }
        for entry in entries.iter().filter(|entry| !SKIPPED.contains(&entry.name.as_str())) {
            let is_data = has_known_extension(&entry.name);
            if entry.kind == Kind::Other || (entry.kind == Kind::File && !is_data) {
                continue;
            }
            let place = folder.child(&entry.name);
            if self.rules.ignore(&place.absolute, entry.kind == Kind::Folder) || !(self.is_wanted)(&place.absolute) {
                continue;
            }
            match entry.kind {
                Kind::Folder => self.folder(&place),
                Kind::Link => self.link(place, is_data),
                _ => self.listing.files.push(place),
            }
        }
        self.rules.truncate(outer_rules);
    }

    fn link(&mut self, place: Place, is_data: bool) {
        match self.host.kind(&place.shown) {
            Ok(Kind::Folder) => self.listing.linked_folders.push(place),
            Ok(Kind::File) if is_data => self.listing.files.push(place),
            Err(error) if is_data => {
                self.listing.problems.push(format!("cannot follow the link {}: {error}", place.shown))
            }
            _ => {}
        }
    }
}

fn has_known_extension(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, found)| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}
