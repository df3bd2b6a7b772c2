//! Answers what the project asks about the disk.

use crdcheck_project::{IoAnswer, IoRequest, READ_LIMIT};

use crate::parallel::Pool;

/// Starting a thread costs about as much as this many calls to the system.
const PATHS_PER_THREAD: usize = 64;

pub fn answer(pool: Pool, request: IoRequest) -> IoAnswer {
    let host = pool.host;
    match request {
        IoRequest::FileTypes(paths) => IoAnswer::FileTypes(for_each(pool, paths, |path| host.file_type(&path))),
        IoRequest::List(paths) => IoAnswer::List(for_each(pool, paths, |path| host.list(&path))),
        IoRequest::Read(paths) => IoAnswer::Read(for_each(pool, paths, |path| host.read(&path, READ_LIMIT))),
    }
}

fn for_each<R: Send>(pool: Pool, paths: Vec<String>, work: impl Fn(String) -> R + Sync) -> Vec<R> {
    Pool { threads: pool.threads.min(paths.len().div_ceil(PATHS_PER_THREAD)), ..pool }.map(paths, work)
}
