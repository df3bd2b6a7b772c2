//! Paths as text, with `/` between folders. The workspace knows a file by its absolute path.

/// The absolute form of `path`, without `.` and `..`. The root folder is `""`.
pub fn absolute(current: &str, path: &str) -> String {
    let start = if is_absolute(current, path) { "" } else { current.trim_end_matches('/') };
    let mut whole = start.to_owned();
    let path = match path.split_at_checked(2) {
        Some((root, rest)) if start.is_empty() && has_drive(root) && has_drive(current) => {
            whole += root;
            rest
        }
        _ => path,
    };
    for step in path.split('/').filter(|step| !matches!(*step, "" | ".")) {
        if step == ".." {
            whole.truncate(parent(&whole).map_or(whole.len(), str::len));
        } else {
            whole.extend(["/", step]);
        }
    }
    whole
}

fn is_absolute(current: &str, path: &str) -> bool {
    path.starts_with('/') || (has_drive(current) && has_drive(path))
}

pub fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':'] | [letter, b':', b'/', ..] if letter.is_ascii_alphabetic())
}

/// A path as a user typed it, with `/` where the system also takes `\`.
pub fn portable(current: &str, typed: &str) -> String {
    if has_drive(current) { typed.replace('\\', "/") } else { typed.to_owned() }
}

pub fn parent(path: &str) -> Option<&str> {
    path.rsplit_once('/').map(|(parent, _)| parent)
}

/// The folders above an absolute path, nearest first.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(parent(path), |folder| parent(folder))
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// An entry of a folder that is spelled as the user typed it.
pub fn join(folder: &str, name: &str) -> String {
    match folder.trim_end_matches('/') {
        "." => name.to_owned(),
        folder => format!("{folder}/{name}"),
    }
}

/// An absolute path from `folder`, if it lies below it.
pub fn below<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    path.strip_prefix(folder.trim_end_matches('/'))?.strip_prefix('/')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn absolute_paths_have_one_spelling() {
        assert_eq!(absolute("/a/b", "./c//d/../e/"), "/a/b/c/e");
        assert_eq!(absolute("/a/b", "../../../c"), "/c");
        assert_eq!(absolute("/", "."), "");
        assert_eq!(absolute("/a", "/x/y"), "/x/y");
        assert_eq!(absolute("/a", "c:/y"), "/a/c:/y");
        assert_eq!(absolute("C:/a", &portable("C:/a", "..\\..\\b")), "C:/b");
        assert_eq!(absolute("C:/a", "D:/b"), "D:/b");
    }
}
