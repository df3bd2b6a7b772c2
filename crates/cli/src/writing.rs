//! Writing files so that neither a failure nor Ctrl-C leaves half of one, or a draft.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read, Seek, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::{attributes, ending};

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link to a file that does not exist yet stays a link.
    if let (Ok(target), Ok(false)) = (fs::read_link(path), path.try_exists()) {
        return write(&folder_of(path).join(target), bytes);
    }
    let _delay = ending::delay();
    fs::create_dir_all(folder_of(path))?;
    // Unlike a temporary file's, its mode is that of any new file.
    let draft = drafts().make_in(folder_of(path), |path| File::create_new(path))?;
    fill(&draft, bytes)?;
    draft.persist(path)?;
    Ok(())
}

/// Renames a draft over the file if nobody could tell the difference, and else writes into the file itself.
pub fn replace(path: &Path, old: &[u8], new: &[u8]) -> io::Result<bool> {
    let target = fs::canonicalize(path)?;
    let metadata = fs::metadata(&target)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    } else if metadata.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    // A rename would get past the file's permissions, so they are put to the test here.
    let file = File::options().read(true).write(true).open(&target)?;

    let _delay = ending::delay();
    let draft = lookalike(&target, &file, new)?;
    if !holds(&File::open(&target)?, old) {
        return Ok(false);
    }
    // A file that is mounted on its own, as into a container, cannot be renamed over.
    if draft.is_none_or(|draft| draft.persist(&target).is_err()) {
        overwrite(&file, old, new)?;
    }
    Ok(true)
}

/// A draft that differs from the file only in its bytes. `None` if there can be none, as in a read-only folder.
fn lookalike(path: &Path, file: &File, bytes: &[u8]) -> io::Result<Option<NamedTempFile>> {
    let Ok(draft) = drafts().tempfile_in(folder_of(path)) else { return Ok(None) };
    fill(&draft, bytes)?;
    Ok(attributes::copy(file, draft.as_file()).is_ok().then_some(draft))
}

/// After a failure, it puts the old bytes back.
fn overwrite(file: &File, old: &[u8], new: &[u8]) -> io::Result<()> {
    let Err(error) = set_bytes(file, new) else { return Ok(()) };
    let _ = set_bytes(file, old);
    if holds(file, old) { Err(error) } else { Err(io::Error::other(format!("it is damaged: {error}"))) }
}

/// The length is set last, so the room that the old bytes need is not given up before then.
fn set_bytes(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

fn holds(mut file: &File, bytes: &[u8]) -> bool {
    file.rewind().is_ok() && BufReader::new(file).bytes().map(Result::ok).eq(bytes.iter().copied().map(Some))
}

fn drafts() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".crdcheck-").suffix(".tmp");
    builder
}

fn fill(draft: &NamedTempFile, bytes: &[u8]) -> io::Result<()> {
    draft.as_file().write_all(bytes)?;
    draft.as_file().sync_all()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changed_since_it_was_read_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.yaml");
        write(&path, b"old, and then more").unwrap();
        assert!(!replace(&path, b"old", b"new").unwrap());
        assert_eq!(fs::read(&path).unwrap(), b"old, and then more");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
