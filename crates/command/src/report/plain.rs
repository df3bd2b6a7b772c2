//! A diagnostic as lines of plain text, for the reports that have no fields for its parts.

use crdcheck_core::Diagnostic;

/// A diagnostic as plain lines, for the formats that have one field for it.
pub fn describe(diagnostic: &Diagnostic) -> Vec<String> {
    let related = diagnostic.related.iter().map(|related| {
        format!("{}:{}:{}: {}", related.file, related.range.start.line, related.range.start.column, related.message)
    });
    let help = diagnostic.help.iter().map(|help| format!("help: {help}"));
    [diagnostic.message.clone()].into_iter().chain(related).chain(help).collect()
}
