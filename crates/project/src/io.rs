//! Asking the host.
//!
//! Code that needs the disk is an `async fn` over an [`Io`], so it reads from top to bottom although the host may answer
//! much later. There is no runtime: a [`Task`] runs such a function up to its next request, and hands that out.
//! Each request is a batch, so that a host can work on it in parallel and a remote one needs few round trips.

use std::cell::Cell;
use std::io;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use crate::paths::FilePath;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileType {
    File,
    Folder,
    Link,
    /// A pipe, a socket or a device.
    Other,
}

#[derive(Clone, Debug)]
pub struct FolderEntry {
    pub name: String,
    pub file_type: FileType,
}

/// What to do with each of some paths.
#[derive(Debug, PartialEq, Eq)]
pub enum IoRequest {
    /// Say what it leads to, through links.
    FileTypes(Vec<String>),
    /// List the folder in any order, without following links.
    List(Vec<String>),
    /// Read the file. There is no need to go past [`READ_LIMIT`](crate::READ_LIMIT) bytes.
    Read(Vec<String>),
}

/// One result for each path, in the same order. An error's text is the cause alone, as in "permission denied".
pub enum IoAnswer {
    FileTypes(Vec<io::Result<FileType>>),
    List(Vec<io::Result<Vec<FolderEntry>>>),
    Read(Vec<io::Result<Vec<u8>>>),
}

/// Where a task leaves its request and finds the answer.
#[derive(Default)]
struct Mailbox {
    request: Cell<Option<IoRequest>>,
    answer: Cell<Option<IoAnswer>>,
}

#[derive(Clone, Default)]
pub struct Io(Rc<Mailbox>);

impl Io {
    pub async fn file_types(&self, paths: &[FilePath]) -> Vec<io::Result<FileType>> {
        let Some(IoAnswer::FileTypes(results)) = self.ask(IoRequest::FileTypes, paths).await else {
            return one_for_each(paths, Vec::new());
        };
        one_for_each(paths, results)
    }

    pub async fn list(&self, folders: &[FilePath]) -> Vec<io::Result<Vec<FolderEntry>>> {
        let Some(IoAnswer::List(results)) = self.ask(IoRequest::List, folders).await else {
            return one_for_each(folders, Vec::new());
        };
        one_for_each(folders, results)
    }

    pub async fn read(&self, files: &[FilePath]) -> Vec<io::Result<Vec<u8>>> {
        let Some(IoAnswer::Read(results)) = self.ask(IoRequest::Read, files).await else {
            return one_for_each(files, Vec::new());
        };
        one_for_each(files, results)
    }

    /// [`Io::read`] as a task of its own.
    pub async fn read_each(self, files: Vec<FilePath>) -> Vec<(FilePath, io::Result<Vec<u8>>)> {
        let results = self.read(&files).await;
        files.into_iter().zip(results).collect()
    }

    /// Those of some paths that are regular files. Reading a pipe that happens to have a known name would never end.
    pub async fn existing_files(&self, paths: Vec<FilePath>) -> Vec<FilePath> {
        let types = self.file_types(&paths).await;
        paths
            .into_iter()
            .zip(types)
            .filter(|(_, found)| matches!(found, Ok(FileType::File)))
            .map(|(path, _)| path)
            .collect()
    }

    async fn ask(&self, request: fn(Vec<String>) -> IoRequest, paths: &[FilePath]) -> Option<IoAnswer> {
        if paths.is_empty() {
            return None;
        }
        self.0.request.set(Some(request(paths.iter().map(|path| path.shown.clone()).collect())));
        Some(std::future::poll_fn(|_| self.0.answer.take().map_or(Poll::Pending, Poll::Ready)).await)
    }
}

/// An editor may answer anything.
fn one_for_each<T>(paths: &[FilePath], mut results: Vec<io::Result<T>>) -> Vec<io::Result<T>> {
    results.resize_with(paths.len(), || Err(io::Error::other("there was no answer")));
    results
}

/// An `async fn` over an [`Io`], under way.
pub struct Task<T> {
    io: Io,
    future: Pin<Box<dyn Future<Output = T>>>,
}

pub enum Progress<T> {
    Ask(IoRequest),
    /// The last request has not been answered.
    Wait,
    Done(T),
}

impl<T> Task<T> {
    pub fn new<F: Future<Output = T> + 'static>(start: impl FnOnce(Io) -> F) -> Task<T> {
        let io = Io::default();
        Task { future: Box::pin(start(io.clone())), io }
    }

    /// Must not be called again after [`Progress::Done`].
    pub fn step(&mut self) -> Progress<T> {
        match self.future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Progress::Done(result),
            Poll::Pending => self.io.0.request.take().map_or(Progress::Wait, Progress::Ask),
        }
    }

    pub fn answer(&self, answer: IoAnswer) {
        self.io.0.answer.set(Some(answer));
    }

    /// Runs to the end, for a host that answers at once.
    pub fn finish(mut self, host: &dyn Fn(IoRequest) -> IoAnswer) -> T {
        loop {
            match self.step() {
                Progress::Ask(request) => self.answer(host(request)),
                Progress::Wait => unreachable!("every request has been answered"),
                Progress::Done(result) => return result,
            }
        }
    }
}
