//! `crdcheck convert`.

use crdcheck_core::Source;
use crdcheck_core::convert::{CrdNames, Loosened, convert};
use crdcheck_project::{FilePath, READ_LIMIT, read_text};

use crate::arguments::{Convert, Scope};
use crate::console::Console;
use crate::host::Host;
use crate::status::{Attempt, NO_ERRORS};

pub fn run(host: &dyn Host, console: &Console, arguments: Convert) -> Attempt<u8> {
    let Convert { schema, group, kind, version, plural, scope, status } = arguments;
    let names = CrdNames { group, kind, version, plural, is_namespaced: scope == Scope::Namespaced };
    let parse = |path: &str| read(host, path).map(|(name, text)| Source::parse(name, text));
    let (spec, status) = (parse(&schema)?, status.as_deref().map(parse).transpose()?);
    let conversion = convert(&names, &spec, status.as_ref())?;
    for Loosened { file, line, column, path, message } in &conversion.loosened {
        console.note(&format!("{file}:{line}:{column}: `{path}`: {message}"));
    }
    console.print_document(&conversion.crd).map(|()| NO_ERRORS)
}

/// The name and the text of a file, or of standard input for `-`.
pub fn read<'a>(host: &dyn Host, path: &'a str) -> Attempt<(&'a str, String)> {
    let (name, bytes) =
        if path == "-" { ("<stdin>", host.read_stdin(READ_LIMIT)) } else { (path, host.read(path, READ_LIMIT)) };
    let (text, _) = read_text(&FilePath { name: name.to_owned(), shown: name.to_owned() }, bytes)?;
    Ok((name, text))
}
