//! Writing a file that the user named, which may exist already.

use std::io::{self, ErrorKind};

use crdcheck_project::{FileType, READ_LIMIT};

use crate::host::Host;
use crate::status::Attempt;

/// A file that exists keeps its links, its owner and its attributes, as under `--fix`.
pub fn save(host: &dyn Host, path: &str, text: &str) -> Attempt {
    let saved = match host.file_type(path) {
        Ok(FileType::File) => replace(host, path, text.as_bytes()),
        Ok(_) => Err(io::Error::other("it is not a regular file")),
        Err(error) if error.kind() == ErrorKind::NotFound => host.write(path, text.as_bytes()),
        Err(error) => Err(error),
    };
    saved.map_err(|error| format!("cannot write {path}: {error}"))
}

fn replace(host: &dyn Host, path: &str, new: &[u8]) -> io::Result<()> {
    let old = host.read(path, READ_LIMIT)?;
    if old.len() == READ_LIMIT {
        return Err(io::Error::other(format!("it holds over {} MiB now; delete it first", READ_LIMIT >> 20)));
    }
    if host.replace(path, &old, new)? { Ok(()) } else { Err(io::Error::other("another program is writing it")) }
}
