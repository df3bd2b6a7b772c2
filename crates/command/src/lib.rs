//! The command line, over a [`Host`]: the native binary and `npx crdcheck` are the same code.

mod arguments;
mod check;
pub mod cluster;
mod console;
pub mod discover;
pub mod encoding;
mod fixing;
mod gitignore;
mod host;
mod inputs;
pub mod lsp;
mod parallel;
pub mod paths;
mod printable;
mod pull;
mod report;
mod setup;

use clap::{CommandFactory, Parser};
use crdcheck_core::{Code, words};

use arguments::{Arguments, Command};
use console::Console;
pub use host::{Entry, Host, Kind, Outcome, Output, Stream};

const NO_ERRORS: u8 = 0;
const ERRORS: u8 = 1;
/// The exit status when the job could not be done.
pub const TROUBLE: u8 = 2;

/// `Err` is one line that says why the job cannot be done.
type Attempt<T = ()> = Result<T, String>;

/// Runs a command line, given without the program's name.
pub fn run(host: &dyn Host, arguments: Vec<String>) -> Outcome {
    let console = Console::new(host);
    let status = match Arguments::try_parse_from(["crdcheck".to_owned()].into_iter().chain(arguments)) {
        Ok(Arguments { command }) => match command {
            Command::Check(arguments) => check::run(host, &console, &arguments),
            Command::Pull { folder, access } => pull::run(access.kubectl(host), &console, &folder),
            Command::Explain { code } => explain(code.as_deref()).and_then(|text| show(&console, text.as_bytes())),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(
                    shell,
                    &mut arguments::with_codes(Arguments::command()),
                    "crdcheck",
                    &mut script,
                );
                show(&console, &script)
            }
            Command::Lsp { .. } => return Outcome::LanguageServer,
        },
        Err(usage) if usage.use_stderr() => {
            console.print(Stream::Stderr, printable::lines(&usage.to_string()).as_bytes()).map(|()| TROUBLE)
        }
        Err(help) => show(&console, help.to_string().as_bytes()),
    };
    let status = status.and_then(|status| console.flush().map(|()| status));
    if let Err(message) = &status {
        console.problem(message);
    }
    Outcome::Exit(status.ok().filter(|_| !console.had_problem()).unwrap_or(TROUBLE))
}

fn show(console: &Console, text: &[u8]) -> Attempt<u8> {
    console.print(Stream::Stdout, text).map(|()| NO_ERRORS)
}

fn explain(name: Option<&str>) -> Attempt<String> {
    let Some(name) = name else {
        let width = Code::all().map(|code| code.name.len()).max().unwrap_or_default();
        return Ok(Code::all().map(|code| format!("{:width$}  {}\n", code.name, code.summary)).collect());
    };
    Code::named(name).map(|code| format!("# {name}\n\n{}", code.markdown())).ok_or_else(|| {
        let hint = match words::nearest(name, Code::all().map(|code| code.name)) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => "`crdcheck explain` lists them".to_owned(),
        };
        format!("{} is not a diagnostic code; {hint}", words::code(name))
    })
}
