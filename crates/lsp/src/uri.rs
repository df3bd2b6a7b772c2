//! Clients spell one URI in several ways, so files are known by a name that has one spelling.

use std::fmt::Write;

use crdcheck_project::paths::{has_drive, split_scheme};
use lsp_types::Uri;

/// A path for a `file:` URI; otherwise the URI with its path decoded.
pub fn to_name(uri: &Uri) -> String {
    let (head, path) = split_scheme(&uri.0);
    let path = decode(path);
    let Some(authority) = head.strip_prefix("file:") else { return format!("{head}{path}") };
    let server = decode(authority.trim_start_matches('/')).to_lowercase();
    match path.strip_prefix('/') {
        _ if !matches!(&*server, "" | "localhost") => format!("//{server}{path}"),
        // Some clients leave the authority empty, and write all of a UNC path after it.
        Some(rest) if rest.starts_with('/') => {
            let (server, path) = rest.trim_start_matches('/').split_once('/').unwrap_or((rest, ""));
            format!("//{}/{path}", server.to_lowercase())
        }
        Some(rest) if has_drive(rest) => lower_drive(rest),
        _ => path,
    }
}

/// The name of what may be a folder, whose URI may end with a slash.
pub fn to_folder_name(uri: &Uri) -> String {
    to_name(uri).trim_end_matches('/').to_owned()
}

pub fn from_name(name: &str) -> Uri {
    let (head, path) = match split_scheme(name) {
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
    uri.into()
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
            ("file://SERVER/share/X.yaml", "//server/share/X.yaml"),
            ("file:////Server/share/x.yaml", "//server/share/x.yaml"),
            ("file://///server/share/x.yaml", "//server/share/x.yaml"),
            ("file://wsl%24/Ubuntu/c%24/x.yaml", "//wsl$/Ubuntu/c$/x.yaml"),
            ("vscode-vfs://github%2B7b/owner/r%20s/x.yaml", "vscode-vfs://github%2B7b/owner/r s/x.yaml"),
            ("untitled:Untitled-1", "untitled:Untitled-1"),
        ] {
            assert_eq!(to_name(&uri.into()), name);
            assert_eq!(to_name(&from_name(name)), name);
        }
    }
}
