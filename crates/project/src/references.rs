//! Reads the files that a workspace asks for: a local catalog's, a modeline's, and those that a kustomization names.

use std::io::ErrorKind;

use crdcheck_core::{Reference, Retrieved};
use crdcheck_model::file_names::is_url;

use crate::encoding::read_text;
use crate::io::{FileType, Io, IoAnswer, IoRequest, Task};
use crate::paths::FilePath;

/// For a host that answers at once. There is nothing at a URL: downloads are for the host to allow.
pub fn read_references(wanted: Vec<Reference>, host: &dyn Fn(IoRequest) -> IoAnswer) -> Vec<(Reference, Retrieved)> {
    Task::new(|io| read(io, wanted)).finish(host)
}

pub async fn read(io: Io, wanted: Vec<Reference>) -> Vec<(Reference, Retrieved)> {
    let (remote, local): (Vec<_>, Vec<_>) = wanted.into_iter().partition(|reference| is_url(&reference.address));
    let mut results: Vec<(Reference, Retrieved)> = remote.into_iter().map(|reference| (reference, Ok(None))).collect();
    let paths: Vec<_> = local.iter().map(|reference| FilePath::named(None, &reference.address)).collect();
    let (mut present, mut files) = (Vec::new(), Vec::new());
    for ((reference, path), file_type) in local.into_iter().zip(&paths).zip(io.file_types(&paths).await) {
        match file_type {
            Ok(FileType::File) => {
                present.push(reference);
                files.push(path.clone());
            }
            // Reading a pipe or a device might never end.
            Ok(_) => results.push((reference, Err("it is not a regular file".to_owned()))),
            Err(error) if error.kind() == ErrorKind::NotFound => results.push((reference, Ok(None))),
            Err(error) => results.push((reference, Err(error.to_string()))),
        }
    }
    for ((reference, file), bytes) in present.into_iter().zip(&files).zip(io.read(&files).await) {
        log::info!("read {}, which another file refers to", file.shown);
        results.push((reference, read_text(file, bytes).map(|(text, _)| Some(text))));
    }
    results
}
