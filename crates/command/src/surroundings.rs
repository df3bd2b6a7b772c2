//! Gives a few files the verdict that a check of their whole repository would give them.

use std::collections::BTreeSet;

use crdcheck_core::{Manifest, Workspace};
use crdcheck_project::{FilePath, READ_LIMIT, read_text, surroundings};
use rustc_hash::FxHashSet;

use crate::arguments::Check;
use crate::disk;
use crate::inputs::{self, File};
use crate::parallel::Pool;
use crate::setup::Run;

/// Up to this many files are checked once beforehand. If they are fine as they stand, nothing else is read.
const FEW_FILES: usize = 64;

/// Hands the workspace the repository's kustomizations, charts and Flux objects, and the CRDs that the files lack.
pub fn add(pool: Pool, arguments: &Check, run: &Run, workspace: &mut Workspace, files: &[File]) {
    if run.partial_repositories.is_empty() {
        return;
    }
    let may_need_them =
        || inputs::map(pool, workspace, files, |file| workspace.may_need_surroundings(file)).contains(&true);
    if !arguments.render && files.len() <= FEW_FILES && !may_need_them() {
        return;
    }
    let needs = inputs::map(pool, workspace, files, |file| workspace.needs_of(file));
    let kinds: BTreeSet<&str> = needs.iter().flat_map(|needs| needs.kinds()).collect();
    // Whoever asks a cluster wants its word on the kinds that the named files do not define.
    let may_have_wanted_crd =
        |text: &str| !arguments.cluster && (arguments.render || kinds.iter().any(|kind| text.contains(kind)));

    let in_run: FxHashSet<&str> = files.iter().map(|file| file.input.path.name.as_str()).collect();
    let host = |request| disk::answer(pool, request);
    let mut others = surroundings::files_in(&run.partial_repositories, &run.names.current_folder, &host);
    others.retain(|file| !in_run.contains(file.name.as_str()) && workspace.file(&file.name).is_none());
    let read = |file: FilePath| {
        let (text, _) = read_text(&file, pool.host.read(&file.shown, READ_LIMIT)).ok()?;
        let is_wanted = Workspace::may_change_others(&file.name, &text)
            || (Workspace::may_inform_others(&file.name, &text) && may_have_wanted_crd(&text));
        if !is_wanted {
            return None;
        }
        log::info!("read {}, which is in the same repository and may bear on the files to check", file.shown);
        Some(Manifest::parse(&file.name, text))
    };
    pool.map(others, read).into_iter().flatten().for_each(|file| workspace.insert(file));
}
