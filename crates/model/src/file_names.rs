//! File names as text, with `/` between folders.

use std::borrow::Cow;

/// The folder, with its final slash, and the rest.
pub fn split(name: &str) -> (&str, &str) {
    name.split_at(name.rfind('/').map_or(0, |slash| slash + 1))
}

/// Without its final slash.
pub fn folder_of(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The folders above a name, nearest first and without their final slash. The last is `""`.
pub fn folders_above(name: &str) -> impl Iterator<Item = &str> {
    let named = name.rmatch_indices('/').map(|(at, _)| &name[..at]);
    named.filter(|folder| !folder.is_empty()).chain([""])
}

/// The name of what a path leads to from a folder, with `.` and `..` resolved.
pub fn join(folder: &str, path: &str) -> String {
    let start = if path.starts_with('/') { "/" } else { folder };
    let mut parts: Vec<&str> = Vec::new();
    for part in start.split_terminator('/').chain(path.split('/').filter(|part| !part.is_empty())) {
        match part {
            "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// A name as [`join`] would spell it.
pub fn normal(name: &str) -> Cow<'_, str> {
    if name.contains("./") { join(name, "").into() } else { name.into() }
}

pub fn is_url(address: &str) -> bool {
    address.starts_with("https://") || address.starts_with("http://")
}
