//! Reading files and folders.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crdcheck_command::{FileType, FolderEntry};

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
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(limit as u64) as usize + 1);
    file.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
