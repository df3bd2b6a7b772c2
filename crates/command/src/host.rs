//! All that the command line needs from the world.

use std::io;
use std::time::Duration;

use crdcheck_project::{FileType, FolderEntry};

/// Paths have `/` between folders and are absolute or start at the current folder. Of an error, the kinds `NotFound`,
/// `BrokenPipe`, `TimedOut` and `FileTooLarge` steer the command; its text should be the cause alone, as in
/// "permission denied".
pub trait Host: Sync {
    /// Absolute, with `/` between folders.
    fn current_folder(&self) -> io::Result<String>;

    fn variable(&self, name: &str) -> Option<String>;

    /// What a path leads to, through links.
    fn file_type(&self, path: &str) -> io::Result<FileType>;

    /// A folder's entries in any order. Links are not followed.
    fn list(&self, folder: &str) -> io::Result<Vec<FolderEntry>>;

    /// Stops after `limit` bytes.
    fn read(&self, path: &str, limit: usize) -> io::Result<Vec<u8>>;

    /// Stops after `limit` bytes.
    fn read_stdin(&self, limit: usize) -> io::Result<Vec<u8>>;

    /// Puts a new file at `path` in one step, and creates the folders above it. Nothing is kept of a file that was there.
    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()>;

    /// Changes the bytes of the file that `path` leads to, all or none, and keeps its links, owner and attributes.
    /// Returns `false`, and changes nothing, if at the last moment it does not hold `old`.
    fn replace(&self, path: &str, old: &[u8], new: &[u8]) -> io::Result<bool>;

    /// Writes all of it, unbuffered.
    fn print(&self, stream: Stream, bytes: &[u8]) -> io::Result<()>;

    fn is_terminal(&self, stream: Stream) -> bool;

    /// Time since any fixed moment.
    fn clock(&self) -> Duration;

    /// Time since 1970.
    fn now(&self) -> Duration;

    fn sleep(&self, pause: Duration);

    /// Runs a program from `PATH`, with no shell and no input. Past the limit it is killed and the error is `TimedOut`.
    /// It is also killed once it has printed `READ_LIMIT` bytes, and then the error is `FileTooLarge`.
    fn run(&self, program: &str, arguments: &[String], limit: Duration) -> io::Result<Output>;

    /// Gets each URL, several at once, through the user's proxy and any redirects. A body is cut after `limit` bytes.
    fn download(&self, urls: &[String], timeout: Duration, limit: usize) -> Vec<io::Result<Response>>;

    /// A new folder that is the user's alone. Its path is absolute and leads through no link, and a name in it starts
    /// with `SCRATCH_PREFIX`.
    fn create_temporary_folder(&self) -> io::Result<String>;

    /// With all that is in it.
    fn remove_temporary_folder(&self, folder: &str);

    /// The descriptions of built-in kinds, which only the language server asks for.
    fn descriptions(&self) -> io::Result<String> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn cores(&self) -> usize {
        1
    }

    /// Calls `work` on up to `threads` threads at once, and waits for them all.
    fn in_parallel(&self, _threads: usize, work: &(dyn Fn() + Sync)) {
        work();
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}

pub struct Output {
    pub success: bool,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

pub struct Response {
    pub status: u16,
    /// The `Retry-After` header, if it is a number of seconds.
    pub retry_after: Option<Duration>,
    pub body: Vec<u8>,
}
