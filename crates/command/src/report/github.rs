//! Workflow commands, which GitHub Actions shows as annotations.

use crdcheck_core::{Diagnostic, Severity};

use super::plain::describe;
use crate::printable;

pub fn annotation(diagnostic: &Diagnostic) -> String {
    let level = if diagnostic.severity == Severity::Note { "notice" } else { diagnostic.severity.name() };
    let (start, end) = (diagnostic.range.start, diagnostic.range.end);
    // GitHub takes columns only within one line, and counts the last one in.
    let extent = match start.line == end.line {
        true => format!("endLine={},col={},endColumn={}", end.line, start.column, start.column.max(end.column - 1)),
        false => format!("endLine={}", end.line),
    };
    let file = escaped(diagnostic.file.trim_start_matches("./")).replace(':', "%3A").replace(',', "%2C");
    let message: Vec<_> = describe(diagnostic).iter().map(|line| escaped(line)).collect();
    format!("::{level} file={file},line={},{extent},title={}::{}\n", start.line, diagnostic.code, message.join("%0A"))
}

fn escaped(text: &str) -> String {
    printable::line(text).replace('%', "%25")
}
