//! `crdcheck lsp`: the language server on standard input and output. The host owns the event loop.

use std::io::{self, ErrorKind};
use std::time::Duration;

use crdcheck_core::cluster::{Failure, Request};
use crdcheck_core::{Reference, Retrieved, Workspace};
use crdcheck_lsp::{Access, Answer, Need, Server, Ticket};
use crdcheck_project::render::Root;
use crdcheck_project::{FileType, IoAnswer, IoRequest, Output, logging, paths};

use crate::arguments::DEFAULT_TIMEOUT_SECONDS;
use crate::cache::{Cache, cache_folder};
use crate::cluster::Kubectl;
use crate::console::Console;
use crate::download::Downloader;
use crate::host::{Host, Stream};
use crate::{printable, rendering};

const MAX_FILE: usize = 64 << 20;
const MAX_HEADER: usize = 4096;
/// kubectl may wait for the user to log in, in a browser.
const KUBECTL_TIMEOUT: Duration = Duration::from_secs(120);
/// The status that LSP asks for when a session ends without `shutdown`.
const BROKEN_OFF: u8 = 1;

pub struct Session {
    server: Server,
    input: Vec<u8>,
    failure: Option<&'static str>,
    is_cut_off: bool,
}

/// Reading files, downloading or running a tool, which a host may do on another thread.
pub struct Job(Ticket, Need);

pub struct Done(Ticket, Option<Answer>);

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
            if let Need::WriteFile { .. } = need {
                // The file must be there before a message links to it.
                Job(ticket, need).run(host);
            } else {
                start(Job(ticket, need));
            }
        }
        for message in self.server.take_messages() {
            let framed = format!("Content-Length: {}\r\n\r\n{message}", message.len());
            self.is_cut_off |= host.print(Stream::Stdout, framed.as_bytes()).is_err();
        }
        for line in logging::take_lines().into_iter().chain(self.failure.take().map(str::to_owned)) {
            let _ = host.print(Stream::Stderr, format!("crdcheck: {}\n", printable::line(&line)).as_bytes());
        }
        more
    }

    pub fn finish(&mut self, Done(ticket, answer): Done) {
        if let Some(answer) = answer {
            self.server.answer(ticket, answer);
        }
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
            Need::Files(request) => Some(Answer::Files(answer_about_files(host, request))),
            Need::Fetch { context, request, use_cache } => {
                Some(Answer::Fetched(fetch(host, context.as_deref(), &request, use_cache)))
            }
            Need::Download(wanted) => Some(Answer::Downloaded(download(host, &wanted))),
            Need::Render { root, helm_flags } => Some(Answer::Rendered(render(host, &root, helm_flags))),
            Need::Descriptions => Some(Answer::Descriptions(host.descriptions().map_err(|error| error.to_string()))),
            Need::WriteFile { path, text } => {
                // Without it a link to an explanation leads nowhere, which is no reason to stop.
                let _ = host.write(&path, text.as_bytes());
                None
            }
        };
        Done(self.0, answer)
    }
}

fn answer_about_files(host: &dyn Host, request: IoRequest) -> IoAnswer {
    match request {
        IoRequest::FileTypes(paths) => IoAnswer::FileTypes(paths.iter().map(|path| file_type(host, path)).collect()),
        IoRequest::List(paths) => IoAnswer::List(paths.iter().map(|path| host.list(path)).collect()),
        IoRequest::Read(paths) => IoAnswer::Read(paths.iter().map(|path| read(host, path)).collect()),
    }
}

/// A client may also name files by other schemes than `file:`.
fn file_type(host: &dyn Host, name: &str) -> io::Result<FileType> {
    if !name.starts_with('/') && !paths::has_drive(name) {
        return Err(io::Error::new(ErrorKind::NotFound, "it is not on this computer's disk"));
    }
    host.file_type(name)
}

fn read(host: &dyn Host, path: &str) -> io::Result<Vec<u8>> {
    if file_type(host, path)? != FileType::File {
        return Err(io::Error::other("it is not a regular file"));
    }
    let bytes = host.read(path, MAX_FILE + 1)?;
    if bytes.len() > MAX_FILE {
        return Err(io::Error::other(format!("it is over the editor's limit of {} MiB", MAX_FILE >> 20)));
    }
    Ok(bytes)
}

fn fetch(host: &dyn Host, context: Option<&str>, request: &Request, use_cache: bool) -> Result<String, Failure> {
    let cache = Cache::new(host);
    if let Some(text) = use_cache.then(|| cache.read(request)).flatten() {
        return Ok(text);
    }
    Kubectl { host, context, timeout: KUBECTL_TIMEOUT }.get(&request.path).inspect(|text| cache.write(request, text))
}

fn download(host: &dyn Host, wanted: &[Reference]) -> Vec<(Reference, Retrieved)> {
    let (mut results, mut trial) = (Vec::new(), Workspace::default());
    let mut downloader = Downloader::new(host, Duration::from_secs(DEFAULT_TIMEOUT_SECONDS.into()));
    downloader.get_all(&Console::new(host), wanted, &mut |reference, retrieved| {
        results.push((reference.clone(), retrieved.clone()));
        trial.set_referenced(reference, retrieved).is_ok()
    });
    results
}

fn render(host: &dyn Host, root: &Root, helm_flags: Vec<String>) -> Result<Output, String> {
    let wrapper_folder =
        host.create_temporary_folder().map_err(|error| format!("cannot make a temporary folder: {error}"))?;
    let text = rendering::build(host, root, &root.file, || helm_flags, &wrapper_folder);
    host.remove_temporary_folder(&wrapper_folder);
    Ok(Output { text: text?, wrapper_folder })
}
