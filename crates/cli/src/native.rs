//! The operating system as a [`Host`].

use std::io::{self, IsTerminal, Read, Write};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant, SystemTime};
use std::{env, fs, thread};

use crdcheck_command::{FileType, FolderEntry, Host, Output, Response, SCRATCH_PREFIX, Stream};

use crate::{ending, files, http, process, writing};

/// As much as a main thread has, so that no input passes on one thread and fails on another.
const STACK: usize = 8 << 20;

const DOWNLOADS_AT_ONCE: usize = 8;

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
        writing::write(path.as_ref(), bytes).map_err(plain)
    }

    fn replace(&self, path: &str, old: &[u8], new: &[u8]) -> io::Result<bool> {
        writing::replace(path.as_ref(), old, new).map_err(plain)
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

    fn now(&self) -> Duration {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
    }

    fn sleep(&self, pause: Duration) {
        thread::sleep(pause);
    }

    fn run(&self, program: &str, arguments: &[String], limit: Duration) -> io::Result<Output> {
        process::run(program, arguments, limit).map_err(plain)
    }

    fn download(&self, urls: &[String], timeout: Duration, limit: usize) -> Vec<io::Result<Response>> {
        let (agent, results) = (http::agent(timeout), Vec::from_iter(urls.iter().map(|_| OnceLock::new())));
        let queue = Mutex::new(urls.iter().zip(&results));
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        self.in_parallel(DOWNLOADS_AT_ONCE.min(urls.len()), &|| {
            while let Some((url, result)) = next() {
                result.get_or_init(|| http::get(&agent, url, limit).map_err(plain));
            }
        });
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }

    fn create_temporary_folder(&self) -> io::Result<String> {
        let _delay = ending::delay();
        let folder = tempfile::Builder::new().prefix(SCRATCH_PREFIX).tempdir().map_err(plain)?.keep();
        ending::remove_on_signal(&folder);
        let real = fs::canonicalize(folder).map_err(plain)?;
        Ok(real.to_string_lossy().trim_start_matches(r"\\?\").replace(std::path::MAIN_SEPARATOR, "/"))
    }

    fn remove_temporary_folder(&self, folder: &str) {
        let _ = fs::remove_dir_all(folder);
    }

    fn descriptions(&self) -> io::Result<String> {
        Ok(crdcheck_descriptions::JSON.to_owned())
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
