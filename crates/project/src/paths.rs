//! Paths as text, with `/` between folders.
//!
//! The workspace knows a file by its name: an absolute path without `.`, `..` or a final slash, so the root folder is
//! `""`. An editor's file may also be named by a URI, such as `vscode-vfs://github/owner/repository/a.yaml`.

/// A file or a folder, in both of its spellings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FilePath {
    /// As the workspace knows it.
    pub name: String,
    /// As the user would spell it. Messages show this, and the host is asked for it.
    pub shown: String,
}

impl FilePath {
    /// A path as it was typed on a command line.
    pub fn typed(current_folder: &str, typed: &str) -> FilePath {
        let is_windows = has_drive(current_folder) || split_share(current_folder).is_some();
        let shown = if is_windows { typed.replace('\\', "/") } else { typed.to_owned() };
        FilePath { name: resolve(current_folder, &shown), shown }
    }

    /// A name, which is shown from the current folder if it lies below one.
    pub fn named(current_folder: Option<&str>, name: &str) -> FilePath {
        let shown = match current_folder.and_then(|folder| below(folder, name)) {
            Some(relative) => relative.to_owned(),
            None if parent(name).is_none() => format!("{name}/"),
            None => name.to_owned(),
        };
        FilePath { name: name.to_owned(), shown }
    }

    pub(crate) fn child(&self, entry: &str) -> FilePath {
        FilePath { name: format!("{}/{entry}", self.name), shown: join(&self.shown, entry) }
    }
}

/// The name of a path that is absolute or starts at `folder`.
pub fn resolve(folder: &str, path: &str) -> String {
    let (mut name, steps) = if has_drive(path) && (!folder.starts_with('/') || split_share(folder).is_some()) {
        // A drive's letter has either case, and a name must have one spelling.
        let (drive, steps) = path.split_at(2);
        let is_upper = folder.starts_with(|letter: char| letter.is_ascii_uppercase());
        (if is_upper { drive.to_ascii_uppercase() } else { drive.to_ascii_lowercase() }, steps)
    } else if let Some((share, steps)) = split_share(path)
        && (has_drive(folder) || split_share(folder).is_some())
    {
        (share.to_owned(), steps)
    } else if path.starts_with('/') {
        (split_scheme(folder).0.to_owned(), path)
    } else {
        (folder.trim_end_matches('/').to_owned(), path)
    };
    for step in steps.split('/') {
        match step {
            "" | "." => {}
            ".." => name.truncate(parent(&name).map_or(name.len(), str::len)),
            _ => name.extend(["/", step]),
        }
    }
    name
}

/// The `//server/share` that a UNC path starts with, and the rest. Nothing lies above a share.
pub fn split_share(path: &str) -> Option<(&str, &str)> {
    let mut steps = path.strip_prefix("//")?.split('/');
    let (server, share) = (steps.next()?, steps.next()?);
    if server.is_empty() || share.is_empty() {
        return None;
    }
    Some(path.split_at("///".len() + server.len() + share.len()))
}

/// A URI's scheme and authority, a drive or a share; and then the path.
pub fn split_scheme(name: &str) -> (&str, &str) {
    if let Some(parts) = split_share(name) {
        return parts;
    }
    let Some(colon) = name.find([':', '/']).filter(|&at| name[at..].starts_with(':')) else { return ("", name) };
    let Some(authority) = name[colon + 1..].strip_prefix("//") else { return name.split_at(colon + 1) };
    name.split_at(colon + 3 + authority.find('/').unwrap_or(authority.len()))
}

pub fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':'] | [letter, b':', b'/', ..] if letter.is_ascii_alphabetic())
}

/// The folders above a name, nearest first. An editor's untitled buffer has none.
pub fn ancestors(name: &str) -> impl Iterator<Item = &str> {
    let start = split_scheme(name).0.len();
    name.rmatch_indices('/').take_while(move |(at, _)| *at >= start).map(|(at, _)| &name[..at])
}

pub fn parent(name: &str) -> Option<&str> {
    ancestors(name).next()
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// An entry of a folder that is spelled as the user typed it.
pub fn join(folder: &str, entry: &str) -> String {
    match folder.trim_end_matches('/') {
        "." => entry.to_owned(),
        folder => format!("{folder}/{entry}"),
    }
}

/// The path from `folder` to a name that lies below it.
pub fn below<'a>(folder: &str, name: &'a str) -> Option<&'a str> {
    name.strip_prefix(folder.trim_end_matches('/'))?.strip_prefix('/')
}

/// The path from `folder` to a name, unless they are on different drives or file systems.
pub fn relative(folder: &str, name: &str) -> Option<String> {
    let mut upward = [folder].into_iter().chain(ancestors(folder)).enumerate();
    upward.find_map(|(steps, above)| Some("../".repeat(steps) + below(above, name)?))
}

/// Whether a name is `folder` or lies below it.
pub fn is_within(name: &str, folder: &str) -> bool {
    name == folder || below(folder, name).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_has_one_spelling() {
        assert_eq!(resolve("/a/b", "./c//d/../e/"), "/a/b/c/e");
        assert_eq!(resolve("/a/b", "../../../c"), "/c");
        assert_eq!(resolve("/", "."), "");
        assert_eq!(resolve("/a", "/x/y"), "/x/y");
        assert_eq!(resolve("/a", "c:/y"), "/a/c:/y");
        assert_eq!(FilePath::typed("C:/a", "..\\..\\b").name, "C:/b");
        assert_eq!(resolve("C:/a", "d:/b"), "D:/b");
        assert_eq!(resolve("c:/a", "D:/b"), "d:/b");
    }

    #[test]
    fn a_share_is_a_root_as_a_drive_is() {
        assert_eq!(resolve("//nas/team/a", "../../../b"), "//nas/team/b");
        assert_eq!(resolve("//nas/team/a", "/b"), "//nas/team/b");
        assert_eq!(resolve("//nas/team/a", "c:/b"), "c:/b");
        assert_eq!(resolve("c:/a", "//nas/team/./b"), "//nas/team/b");
        assert_eq!(resolve("/a", "//b/c"), "/b/c");
        assert_eq!(FilePath::typed("//nas/team", "a\\b").name, "//nas/team/a/b");
        assert_eq!(ancestors("//nas/team/a/b").collect::<Vec<_>>(), ["//nas/team/a", "//nas/team"]);
    }

    #[test]
    fn paths_stay_on_their_file_system() {
        assert_eq!(resolve("vfs://host/a", "../../../b"), "vfs://host/b");
        assert_eq!(resolve("vfs://host/a", "/b"), "vfs://host/b");
        assert_eq!(ancestors("vfs://host/a/b").collect::<Vec<_>>(), ["vfs://host/a", "vfs://host"]);
        assert_eq!(relative("vfs://host/a/b", "vfs://host/a/c/d").as_deref(), Some("../c/d"));
        assert_eq!(relative("c:/a", "d:/a/b"), None);
        assert_eq!(ancestors("untitled:Untitled-1").count(), 0);
    }
}
