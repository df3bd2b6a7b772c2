//! The native binary: a host for the command line.

mod attributes;
mod ending;
mod files;
mod http;
mod lsp;
mod memory;
mod native;
mod process;
mod writing;

use std::io::Write;
use std::process::ExitCode;

use crdcheck_command::Outcome;

#[global_allocator]
static ALLOCATOR: memory::Allocator = memory::Allocator;

fn main() -> ExitCode {
    // Statuses 0 and 1 are verdicts, so a bug must end with neither.
    std::panic::set_hook(Box::new(|panic| {
        let _ = writeln!(
            std::io::stderr(),
            "crdcheck: internal error, please report it: {}",
            panic.to_string().escape_debug()
        );
        ending::give_up();
    }));
    let arguments = std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned()).collect();
    match crdcheck_command::run(&native::Native::new(), arguments) {
        Outcome::Exit(status) => status.into(),
        Outcome::LanguageServer => lsp::serve(&native::Native::new()).into(),
    }
}
