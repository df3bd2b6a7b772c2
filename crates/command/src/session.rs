//! `crdcheck lsp`: the language server on standard input and output. The host owns the event loop.

use std::time::Duration;

use crdcheck_core::catalog::cluster::{Failure, Request};
use crdcheck_lsp::{Access, Answer, Need, Server, Ticket};
use crdcheck_project::{FilePath, FileType, Scope, paths, read_text};

use crate::arguments::DEFAULT_TIMEOUT_SECONDS;
use crate::cache::{Cache, cache_folder};
use crate::cluster::Kubectl;
use crate::disk;
use crate::host::{Host, Stream};
use crate::parallel::Pool;

const MAX_FILE: usize = 64 << 20;
const MAX_HEADER: usize = 4096;
/// The status that LSP asks for when a session ends without `shutdown`.
const BROKEN_OFF: u8 = 1;

pub struct Session {
    server: Server,
    input: Vec<u8>,
    failure: Option<&'static str>,
    is_cut_off: bool,
}

/// Reading files or running kubectl, which a host may do on another thread.
pub struct Job(Ticket, Need);

pub struct Done(Ticket, Answer);

impl Session {
    pub fn new(host: &dyn Host) -> Session {
        let documents = cache_folder(host)
            .map(|folder| paths::join(&folder, concat!("crdcheck/rules-", env!("CARGO_PKG_VERSION"))));
        Session { server: Server::new(Access::Host { documents }), input: Vec::new(), failure: None, is_cut_off: false }
    }

    /// Takes the next bytes of standard input; none means its end.
    pub fn feed(&mut self, bytes: &[u8]) {
        self.is_cut_off |= bytes.is_empty();
        self.input.extend_from_slice(bytes);
        let mut done = 0;
        loop {
            match next_body(&self.input[done..]) {
                Ok(Some((body, length))) => {
                    self.server.receive(&String::from_utf8_lossy(body));
                    done += length;
                }
                Ok(None) => break,
                Err(failure) => {
                    (self.failure, self.is_cut_off) = (Some(failure), true);
                    break;
                }
            }
        }
        self.input.drain(..done);
    }

    /// Does a slice of work and writes what comes of it. `false` means that there is none until more input comes.
    pub fn step(&mut self, host: &dyn Host) -> bool {
        let mut jobs = Vec::new();
        let more = self.step_and_delegate(host, &mut |job| jobs.push(job)) || !jobs.is_empty();
        jobs.into_iter().for_each(|job| self.finish(job.run(host)));
        more
    }

    /// [`Session::step`] for a host that has threads. It hands each job's result to [`Session::finish`].
    pub fn step_and_delegate(&mut self, host: &dyn Host, start: &mut dyn FnMut(Job)) -> bool {
        let more = self.server.step();
        for (ticket, need) in self.server.take_needs() {
            match need {
                // Without it a link to an explanation leads nowhere, which is no reason to stop.
                Need::WriteFile { path, text } => drop(host.write(&path, text.as_bytes())),
                need => start(Job(ticket, need)),
            }
        }
        for message in self.server.take_messages() {
            let framed = format!("Content-Length: {}\r\n\r\n{message}", message.len());
            self.is_cut_off |= host.print(Stream::Stdout, framed.as_bytes()).is_err();
        }
        if let Some(failure) = self.failure.take() {
            let _ = host.print(Stream::Stderr, format!("crdcheck: {failure}\n").as_bytes());
        }
        more
    }

    pub fn finish(&mut self, Done(ticket, answer): Done) {
        self.server.answer(ticket, answer);
    }

    /// Ask after each step.
    pub fn exit_code(&self) -> Option<u8> {
        self.server.exit_code().or(self.is_cut_off.then_some(BROKEN_OFF))
    }
}

/// The first message's body and its length with the header, once all of it is there.
fn next_body(input: &[u8]) -> Result<Option<(&[u8], usize)>, &'static str> {
    const NOT_LSP: &str =
        "the input is not LSP: it lacks a Content-Length header; `crdcheck lsp` is for editors to run";
    let head = &input[..input.len().min(MAX_HEADER)];
    let Some(end) = head.windows(4).position(|bytes| bytes == b"\r\n\r\n") else {
        return if head.len() < MAX_HEADER { Ok(None) } else { Err(NOT_LSP) };
    };
    let header = String::from_utf8_lossy(&input[..end]);
    let mut fields = header.lines().filter_map(|line| line.split_once(':'));
    let (_, length) = fields.find(|(name, _)| name.eq_ignore_ascii_case("content-length")).ok_or(NOT_LSP)?;
    let length: usize = length.trim().parse().map_err(|_| NOT_LSP)?;
    Ok(input[end + 4..].get(..length).map(|body| (body, end + 4 + length)))
}

impl Job {
    pub fn run(self, host: &dyn Host) -> Done {
        let answer = match self.1 {
            Need::FindFiles(paths) => Answer::Found(paths.iter().flat_map(|path| find_files(host, path)).collect()),
            Need::ReadFiles(paths) => Answer::Read(paths.iter().map(|path| read_file(host, path)).collect()),
            Need::Fetch { context, request, use_cache } => {
                Answer::Fetched(fetch(host, context.as_deref(), &request, use_cache))
            }
            Need::WriteFile { .. } => Answer::Found(Vec::new()),
        };
        Done(self.0, answer)
    }
}

/// A client may also name files by other schemes than `file:`.
fn is_on_disk(name: &str) -> bool {
    name.starts_with('/') || paths::has_drive(name)
}

fn find_files(host: &dyn Host, path: &str) -> Vec<String> {
    if !is_on_disk(path) {
        return Vec::new();
    }
    let scope = Scope { paths: vec![FilePath::named(None, path.trim_end_matches('/'))], ..Scope::default() };
    let answer = |request| disk::answer(Pool { host, threads: 1 }, request);
    crdcheck_project::load(Default::default(), scope, &answer).files.into_iter().map(|file| file.path.name).collect()
}

fn read_file(host: &dyn Host, path: &str) -> Option<String> {
    if !is_on_disk(path) || host.file_type(path).ok()? != FileType::File {
        return None;
    }
    let bytes = host.read(path, MAX_FILE + 1).ok().filter(|bytes| bytes.len() <= MAX_FILE)?;
    Some(read_text(&FilePath::named(None, path), Ok(bytes)).ok()?.0)
}

fn fetch(host: &dyn Host, context: Option<&str>, request: &Request, use_cache: bool) -> Result<String, Failure> {
    let cache = Cache::new(host);
    if let Some(text) = use_cache.then(|| cache.read(request)).flatten() {
        return Ok(text);
    }
    let timeout = Duration::from_secs(DEFAULT_TIMEOUT_SECONDS.into());
    Kubectl { host, context, timeout }.get(&request.path).inspect(|text| cache.write(request, text))
}
