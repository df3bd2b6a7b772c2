//! The command line, over a [`Host`]: the native binary and `npx crdcheck` are the same code.

mod arguments;
mod baseline;
mod cache;
mod check;
mod cluster;
mod compare;
mod console;
mod convert;
mod disk;
mod download;
mod explain;
mod fingerprint;
mod fixing;
mod host;
mod inputs;
mod parallel;
mod piped;
mod printable;
mod pull;
mod references;
mod rendering;
mod report;
mod saving;
mod session;
mod setup;
mod status;
mod surroundings;
mod test;
mod types;
mod unmatched;

use clap::{CommandFactory, Parser};

pub use crdcheck_project::render::SCRATCH_PREFIX;
pub use crdcheck_project::{FileType, FolderEntry, READ_LIMIT};
pub use host::{Host, Output, Response, Stream};
pub use report::format_finding;
pub use session::{Done, Job, Session};
pub use status::{Outcome, TROUBLE};

use arguments::{Arguments, Command};
use cluster::Kubectl;
use console::Console;
use status::{Attempt, NO_ERRORS};

/// Runs a command line, given without the program's name.
pub fn run(host: &dyn Host, arguments: Vec<String>) -> Outcome {
    let console = Console::new(host);
    let status = match Arguments::try_parse_from(["crdcheck".to_owned()].into_iter().chain(arguments)) {
        Ok(Arguments { command, verbose }) => {
            if verbose {
                crdcheck_project::logging::start();
            }
            match command {
                Command::Check(arguments) => check::run(host, &console, &arguments),
                Command::Compare(arguments) => compare::run(host, &console, &arguments),
                Command::Test(arguments) => test::run(host, &console, &arguments),
                Command::Pull { folder, access } => pull::run(Kubectl::new(host, &access), &console, &folder),
                Command::Convert(arguments) => convert::run(host, &console, arguments),
                Command::Types(arguments) => types::run(host, &console, &arguments),
                Command::Explain { code } => {
                    explain::text(code.as_deref()).and_then(|text| show(&console, text.as_bytes()))
                }
                Command::Completions { shell } => show(&console, &completions(shell)),
                Command::Lsp { .. } => return Outcome::LanguageServer,
            }
        }
        Err(usage) if usage.use_stderr() => {
            console.print(Stream::Stderr, printable::lines(&usage.to_string()).as_bytes()).map(|()| TROUBLE)
        }
        Err(help) => show(&console, help.to_string().as_bytes()),
    };
    console.print_log();
    match status.and_then(|status| console.flush().map(|()| status)) {
        Ok(_) if console.had_problem() => Outcome::Exit(TROUBLE),
        Ok(status) => Outcome::Exit(status),
        Err(message) => {
            console.problem(&message);
            Outcome::Exit(TROUBLE)
        }
    }
}

fn show(console: &Console, text: &[u8]) -> Attempt<u8> {
    console.print(Stream::Stdout, text).map(|()| NO_ERRORS)
}

fn completions(shell: clap_complete::Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut arguments::with_codes(Arguments::command()), "crdcheck", &mut script);
    script
}
