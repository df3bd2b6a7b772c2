//! The report. Each file's section is rendered on the thread that checked it, then printed in order.

mod github;
mod junit;
mod plain;
mod sarif;
mod summary;
mod text;

use std::collections::BTreeSet;

use crdcheck_core::{Diagnostic, Finding, Source};

use crate::arguments::{Check, Format};
use crate::console::Console;
use crate::fixing::Repair;
use crate::host::Stream;
use crate::printable;
use crate::setup::Names;
use crate::status::Attempt;
use summary::Tally;

#[derive(Clone, Copy)]
pub struct Renderer<'a> {
    pub arguments: &'a Check,
    pub names: &'a Names,
    pub has_color: bool,
}

/// One file's part of the report.
pub struct Section {
    text: String,
    tally: Tally,
    codes: BTreeSet<&'static str>,
}

impl Renderer<'_> {
    pub fn section(self, source: &Source, findings: Vec<Finding>) -> Section {
        let (tally, codes) = (Tally::of_file(&findings), findings.iter().map(|finding| finding.code.name).collect());
        let diagnostics = |findings: Vec<Finding>| findings.into_iter().map(|finding| self.diagnostic(source, finding));
        let json_line = |json: String| format!(",\n{}", printable::json(&json));
        let text = match self.arguments.format {
            Format::Text if self.arguments.diff => String::new(),
            Format::Text => {
                findings.iter().map(|finding| text::render(self.names, self.has_color, source, finding)).collect()
            }
            Format::Json => diagnostics(findings).flat_map(|one| serde_json::to_string(&one)).map(json_line).collect(),
            Format::Sarif => {
                diagnostics(findings).map(|one| json_line(sarif::result(self.names, &one).to_string())).collect()
            }
            Format::Github => diagnostics(findings).map(|one| github::annotation(&one)).collect(),
            Format::Junit => junit::case(self.names.shown(&source.name), &diagnostics(findings).collect::<Vec<_>>()),
        };
        Section { text, tally, codes }
    }

    fn diagnostic(self, source: &Source, finding: Finding) -> Diagnostic {
        let mut diagnostic = Diagnostic::new(source, finding);
        for file in diagnostic.related.iter_mut().map(|related| &mut related.file).chain([&mut diagnostic.file]) {
            *file = self.names.shown(file).to_owned();
        }
        diagnostic
    }
}

pub struct Report<'a> {
    console: &'a Console<'a>,
    stream: Stream,
    arguments: &'a Check,
    tally: Tally,
    codes: BTreeSet<&'static str>,
    leaves_errors: bool,
    /// JUnit's totals come first, so its sections wait here.
    held: String,
}

impl<'a> Report<'a> {
    pub fn begin(
        console: &'a Console<'a>,
        stream: Stream,
        Renderer { arguments, .. }: Renderer<'a>,
    ) -> Attempt<Report<'a>> {
        let (tally, codes, held) = Default::default();
        let report = Report { console, stream, arguments, tally, codes, leaves_errors: false, held };
        match arguments.format {
            Format::Json => report.print("{\"diagnostics\":[")?,
            Format::Sarif => report.print(sarif::START)?,
            Format::Text | Format::Github | Format::Junit => {}
        }
        Ok(report)
    }

    pub fn add(&mut self, section: Section, repair: Repair) -> Attempt {
        self.console.print(Stream::Stdout, &repair.output)?;
        repair.problem.iter().for_each(|problem| self.console.problem(problem));
        match self.arguments.format {
            Format::Junit => self.held += &section.text,
            Format::Json | Format::Sarif if self.codes.is_empty() => {
                self.print(section.text.trim_start_matches(','))?
            }
            _ => self.print(&section.text)?,
        }
        self.tally.add(section.tally, repair.applied);
        self.codes.extend(section.codes);
        self.leaves_errors |= repair.leaves_errors;
        Ok(())
    }

    /// Says whether the files have errors.
    pub fn end(self) -> Attempt<bool> {
        // "No problems" alone would pass for a verdict on the files that could not be read.
        let caveat = if self.console.had_problem() { "The run is incomplete. " } else { "" };
        let summary = caveat.to_owned() + &self.tally.summary(self.arguments);
        let ending = match self.arguments.format {
            Format::Text | Format::Github => summary,
            Format::Json => format!("{}]}}\n", if self.codes.is_empty() { "" } else { "\n" }),
            Format::Sarif => sarif::end(&self.codes, !self.console.had_problem()),
            Format::Junit => junit::document(&self.held, self.tally.files, self.tally.failed_files),
        };
        self.print(&ending).map(|()| self.tally.failed_files > 0 || self.leaves_errors)
    }

    fn print(&self, text: &str) -> Attempt {
        self.console.print(self.stream, text.as_bytes())
    }
}
