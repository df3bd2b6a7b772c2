//! JUnit XML: a test case for each file, which fails if the file has errors.

use crdcheck_core::{Diagnostic, Severity};

use super::plain::describe;
use super::summary::Tally;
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

/// What kept the run from being complete is a test case of its own, which ends in an error.
pub fn document(cases: &str, tally: &Tally, summary: &str, problems: &[String]) -> String {
    let lines = |lines: &mut dyn Iterator<Item = &str>| Vec::from_iter(lines.map(escaped)).join("\n");
    let mut cases = cases.to_owned();
    if !problems.is_empty() {
        let error = format!(
            "<error message=\"the run is incomplete\">{}</error>",
            lines(&mut problems.iter().map(String::as_str))
        );
        cases += &format!("    <testcase classname=\"crdcheck\" name=\"crdcheck\">\n      {error}\n    </testcase>\n");
    }
    let (errors, failures) = (usize::from(!problems.is_empty()), tally.failed_files);
    let totals =
        format!("name=\"crdcheck\" tests=\"{}\" failures=\"{failures}\" errors=\"{errors}\"", tally.files + errors);
    let summary = lines(&mut summary.lines());
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <testsuites {totals}>\n  <testsuite {totals}>\n{cases}    <system-out>{summary}</system-out>\n  </testsuite>\n</testsuites>\n"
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
