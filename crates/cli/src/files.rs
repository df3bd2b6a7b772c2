//! Reading files, and writing them so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use crdcheck_command::{FileType, FolderEntry};
use tempfile::NamedTempFile;

pub fn type_of(file_type: fs::FileType) -> FileType {
    match file_type {
        _ if file_type.is_file() => FileType::File,
        _ if file_type.is_dir() => FileType::Folder,
        _ if file_type.is_symlink() => FileType::Link,
        _ => FileType::Other,
    }
}

pub fn list(folder: &str) -> io::Result<Vec<FolderEntry>> {
    let entries = fs::read_dir(folder)?.map(|entry| {
        let entry = entry?;
        Ok(FolderEntry {
            name: entry.file_name().to_string_lossy().into_owned(),
            file_type: type_of(entry.file_type()?),
        })
    });
    entries.collect()
}

pub fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(file.metadata()?.len().min(limit as u64) as usize + 1)?;
    file.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    // Unlike a temporary file's, its mode is that of any new file.
    let draft = drafts().make_in(folder_of(path), |path| File::create_new(path))?;
    fill(&draft, bytes)?;
    draft.persist(path)?;
    Ok(())
}

pub fn replace(path: &Path, old: &[u8], new: &[u8]) -> io::Result<bool> {
    let target = fs::canonicalize(path)?;
    let metadata = fs::metadata(&target)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    } else if metadata.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    let draft = drafts().tempfile_in(folder_of(&target))?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root can give a file away, and only root needs to: as in a container with the project mounted.
        let _ = fchown(&draft, Some(metadata.uid()), Some(metadata.gid()))
            .or_else(|_| fchown(&draft, None, Some(metadata.gid())));
    }
    draft.as_file().set_permissions(metadata.permissions())?;
    fill(&draft, new)?;
    let is_unchanged = read(&target, old.len() + 1)? == old;
    if is_unchanged {
        draft.persist(&target)?;
    }
    Ok(is_unchanged)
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
