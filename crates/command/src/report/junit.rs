//! JUnit XML: a test case for each file, which fails if the file has errors.

use crdcheck_core::{Diagnostic, Severity};

use super::plain::describe;
use crate::printable;

pub fn case(file: &str, diagnostics: &[Diagnostic]) -> String {
    let (errors, others): (Vec<_>, Vec<_>) = diagnostics.iter().partition(|one| one.severity == Severity::Error);
    let mut body = String::new();
    if let Some(first) = errors.first() {
        let more = if errors.len() > 1 { format!(" (and {} more)", errors.len() - 1) } else { String::new() };
        let (message, listed) = (escaped(&first.message), listing(&errors));
        body += &format!("\n      <failure type=\"{}\" message=\"{message}{more}\">{listed}</failure>", first.code);
    }
    if !others.is_empty() {
        body += &format!("\n      <system-out>{}</system-out>", listing(&others));
    }
    let (file, indent) = (escaped(file), if body.is_empty() { "" } else { "\n    " });
    format!("    <testcase classname=\"crdcheck\" name=\"{file}\" file=\"{file}\">{body}{indent}</testcase>\n")
}

pub fn document(cases: &str, tests: usize, failures: usize) -> String {
    let totals = format!("name=\"crdcheck\" tests=\"{tests}\" failures=\"{failures}\" errors=\"0\"");
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <testsuites {totals}>\n  <testsuite {totals}>\n{cases}  </testsuite>\n</testsuites>\n"
    )
}

fn listing(diagnostics: &[&Diagnostic]) -> String {
    let entries = diagnostics.iter().map(|one| {
        let lines: Vec<_> = describe(one).iter().map(|line| escaped(line)).collect();
        let (start, severity) = (one.range.start, one.severity.name());
        format!(
            "{severity}[{}] {}:{}:{}: {}",
            one.code,
            escaped(&one.file),
            start.line,
            start.column,
            lines.join("\n  | ")
        )
    });
    entries.collect::<Vec<_>>().join("\n")
}

fn escaped(text: &str) -> String {
    printable::line(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
