//! The operating system as a [`Host`].

use std::io::{self, IsTerminal, Read, Write};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use crdcheck_command::{FileType, FolderEntry, Host, Output, Stream};

use crate::{files, kubectl};

/// As much as a main thread has, so that no input passes on one thread and fails on another.
const STACK: usize = 8 << 20;

pub struct Native {
    started: Instant,
}

impl Native {
    pub fn new() -> Native {
        Native { started: Instant::now() }
    }
}

impl Host for Native {
    fn current_folder(&self) -> io::Result<String> {
        Ok(env::current_dir().map_err(plain)?.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
    }

    fn variable(&self, name: &str) -> Option<String> {
        env::var(name).ok()
    }

    fn file_type(&self, path: &str) -> io::Result<FileType> {
        fs::metadata(path).map(|metadata| files::type_of(metadata.file_type())).map_err(plain)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<FolderEntry>> {
        files::list(folder).map_err(plain)
    }

    fn read(&self, path: &str, limit: usize) -> io::Result<Vec<u8>> {
        files::read(path.as_ref(), limit).map_err(plain)
    }

    fn read_stdin(&self, limit: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        io::stdin().take(limit as u64).read_to_end(&mut bytes).map(|_| bytes).map_err(plain)
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        files::write(path.as_ref(), bytes).map_err(plain)
    }

    fn replace(&self, path: &str, old: &[u8], new: &[u8]) -> io::Result<bool> {
        files::replace(path.as_ref(), old, new).map_err(plain)
    }

    fn print(&self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        let written = match stream {
            Stream::Stdout => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Stream::Stderr => io::stderr().write_all(bytes),
        };
        written.map_err(plain)
    }

    fn is_terminal(&self, stream: Stream) -> bool {
        match stream {
            Stream::Stdout => io::stdout().is_terminal(),
            Stream::Stderr => io::stderr().is_terminal(),
        }
    }

    fn clock(&self) -> Duration {
        self.started.elapsed()
    }

    fn kubectl(&self, arguments: &[String], limit: Duration) -> io::Result<Output> {
        kubectl::run(arguments, limit).map_err(plain)
    }

    fn cores(&self) -> usize {
        thread::available_parallelism().map_or(1, usize::from)
    }

    fn in_parallel(&self, threads: usize, work: &(dyn Fn() + Sync)) {
        thread::scope(|scope| {
            for _ in 1..threads {
                // If the system refuses a thread, the others do its share.
                let _ = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work);
            }
            work();
        });
    }
}

/// The cause alone: "Permission denied (os error 13)" becomes "permission denied".
fn plain(error: io::Error) -> io::Error {
    let text = error.to_string();
    io::Error::new(error.kind(), text.split(" (os error").next().unwrap_or(&text).to_lowercase())
}
