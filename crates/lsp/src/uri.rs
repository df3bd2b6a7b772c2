//! Clients spell one URI in several ways, so files are known by a name that has one spelling.

use std::fmt::Write;

/// A path for a `file:` URI; otherwise the URI with its path decoded.
pub fn to_name(uri: &str) -> String {
    let (head, path) = split(uri);
    let path = decode(path);
    let Some(authority) = head.strip_prefix("file:") else { return format!("{head}{path}") };
    match path.strip_prefix('/') {
        _ if !matches!(authority, "" | "//" | "//localhost") => format!("{authority}{path}"),
        Some(rest) if has_drive(rest) => lower_drive(rest),
        _ => path,
    }
}

pub fn from_name(name: &str) -> String {
    let (head, path) = match split(name) {
        _ if name.starts_with("//") => ("file:", name),
        _ if has_drive(name) => ("file:///", name),
        ("", path) => ("file://", path),
        parts => parts,
    };
    let mut uri = head.to_owned();
    for byte in path.bytes() {
        if byte.is_ascii_alphanumeric() || b"/-._~:".contains(&byte) {
            uri.push(byte as char);
        } else {
            let _ = write!(uri, "%{byte:02X}");
        }
    }
    uri
}

/// The scheme with its authority, and the path.
fn split(text: &str) -> (&str, &str) {
    let Some(colon) = text.find([':', '/']).filter(|&at| text[at..].starts_with(':')) else { return ("", text) };
    let Some(authority) = text[colon + 1..].strip_prefix("//") else { return text.split_at(colon + 1) };
    text.split_at(colon + 3 + authority.find('/').unwrap_or(authority.len()))
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':'] | [letter, b':', b'/', ..] if letter.is_ascii_alphabetic())
}

fn lower_drive(path: &str) -> String {
    path[..1].to_ascii_lowercase() + &path[1..]
}

fn decode(text: &str) -> String {
    let mut bytes = Vec::with_capacity(text.len());
    let mut at = 0;
    while let Some(&byte) = text.as_bytes().get(at) {
        let digits = text.get(at + 1..at + 3).filter(|digits| byte == b'%' && !digits.starts_with('+'));
        let escaped = digits.and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.push(escaped.unwrap_or(byte));
        at += if escaped.is_some() { 3 } else { 1 };
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

pub fn file_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// The folders above a name, nearest first, without their final slash. An untitled buffer has none.
pub fn ancestors(name: &str) -> impl Iterator<Item = &str> {
    let head = split(name).0.len();
    name.rmatch_indices('/').take_while(move |(at, _)| *at >= head).map(|(at, _)| &name[..at])
}

/// Whether a name is `folder` or lies below it.
pub fn is_within(name: &str, folder: &str) -> bool {
    name.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// The name of a path that is absolute or starts at `folder`.
pub fn resolve(folder: &str, path: &str) -> String {
    let path = path.replace('\\', "/");
    if has_drive(&path) {
        return lower_drive(path.trim_end_matches('/'));
    }
    let mut name = if path.starts_with('/') { split(folder).0 } else { folder }.to_owned();
    for segment in path.split('/').filter(|segment| !matches!(*segment, "" | ".")) {
        if segment == ".." {
            let parent = ancestors(&name).next().map_or(name.len(), str::len);
            name.truncate(parent);
        } else {
            name.extend(["/", segment]);
        }
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_file_has_one_name_that_leads_back_to_it() {
        for (uri, name) in [
            ("file:///a%20b/%c3%a9%23.yaml", "/a b/é#.yaml"),
            ("file:/a/100%.yaml", "/a/100%.yaml"),
            ("file://localhost/a:b", "/a:b"),
            ("file:///C%3A/x.yaml", "c:/x.yaml"),
            ("file://server/share/x.yaml", "//server/share/x.yaml"),
            ("vscode-vfs://github%2B7b/owner/r%20s/x.yaml", "vscode-vfs://github%2B7b/owner/r s/x.yaml"),
            ("untitled:Untitled-1", "untitled:Untitled-1"),
        ] {
            assert_eq!(to_name(uri), name);
            assert_eq!(to_name(&from_name(name)), name);
        }
    }

    #[test]
    fn paths_stay_on_their_file_system() {
        assert_eq!(resolve("/a/b", "../c/./d/"), "/a/c/d");
        assert_eq!(resolve("/a/b", "/c"), "/c");
        assert_eq!(resolve("c:/a", "D:\\b"), "d:/b");
        assert_eq!(resolve("vfs://host/a", "../../../b"), "vfs://host/b");
        assert_eq!(ancestors("vfs://host/a/b").collect::<Vec<_>>(), ["vfs://host/a", "vfs://host"]);
        assert_eq!(ancestors("untitled:Untitled-1").count(), 0);
    }
}
