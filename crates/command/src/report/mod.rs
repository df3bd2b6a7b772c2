//! The report. Each file's section is rendered on the thread that checked it, then printed in order.

mod flags;
mod github;
mod gitlab;
mod junit;
mod plain;
mod sarif;
mod summary;
mod text;
mod unchecked;
mod witness;

use std::collections::BTreeSet;

use crdcheck_core::{
    AMBIGUOUS_CRD, Diagnostic, Finding, Manifest, SUPPLY_A_SCHEMA, Severity, Source, Summary, UNKNOWN_KIND,
};
use rustc_hash::FxHashSet;

use crate::arguments::{Check, Format};
use crate::console::Console;
use crate::fingerprint::Fingerprint;
use crate::fixing::Repair;
use crate::host::Stream;
use crate::printable;
use crate::setup::Names;
use crate::status::Attempt;
use sarif::Priority;
use summary::Tally;

/// One finding as the text report shows it.
pub fn format_finding(source: &Source, finding: &Finding, has_color: bool) -> String {
    text::render(&Names::default(), has_color, source, finding)
}

#[derive(Clone, Copy)]
pub struct Renderer<'a> {
    pub arguments: &'a Check,
    pub names: &'a Names,
    pub has_color: bool,
}

/// One file's part of the report.
pub struct Section {
    /// One for each diagnostic. JUnit has one for the whole file.
    entries: Vec<Entry>,
    tally: Tally,
    summary: Summary,
    codes: BTreeSet<&'static str>,
}

#[derive(Default)]
struct Entry {
    priority: Priority,
    text: String,
    /// The message of a warning that is the same for every object of a kind.
    said_once: Option<String>,
}

impl Renderer<'_> {
    /// `excused` counts the errors that the baseline took out.
    pub fn section(self, file: &Manifest, mut findings: Vec<Finding>, summary: Summary, excused: usize) -> Section {
        let Check { quiet, format, .. } = *self.arguments;
        findings.retain(|finding| finding.is_error() || !(quiet || (format == Format::Text && is_in_summary(finding))));
        let tally = Tally::of_file(&findings, excused);
        let codes = findings.iter().map(|finding| finding.code.name).collect();
        let blank_entry = |finding: &Finding| {
            let is_said_once =
                format == Format::Text && finding.code == &AMBIGUOUS_CRD && finding.severity == Severity::Warning;
            let said_once = is_said_once.then(|| finding.message.clone());
            Entry { priority: Priority::of(finding), text: String::new(), said_once }
        };
        let blanks: Vec<Entry> = findings.iter().map(blank_entry).chain([Entry::default()]).collect();
        // JSON has what the package gives.
        if format != Format::Json {
            findings.iter_mut().for_each(flags::name_in_help);
        }
        let entries = self.texts(file, findings).into_iter().zip(blanks).map(|(text, blank)| Entry { text, ..blank });
        Section { entries: entries.collect(), tally, summary, codes }
    }

    fn texts(self, file: &Manifest, findings: Vec<Finding>) -> Vec<String> {
        let source = &*file.source;
        let diagnostics = |findings: Vec<Finding>| findings.into_iter().map(|finding| self.diagnostic(source, finding));
        let json = |text: String| printable::json(&text);
        match self.arguments.format {
            Format::Text if self.arguments.diff => Vec::new(),
            Format::Text => {
                findings.iter().map(|finding| text::render(self.names, self.has_color, source, finding)).collect()
            }
            Format::Json => diagnostics(findings).flat_map(|one| serde_json::to_string(&one)).map(json).collect(),
            Format::Sarif => {
                diagnostics(findings).map(|one| json(sarif::result(self.names, &one).to_string())).collect()
            }
            Format::Github => diagnostics(findings).map(|one| github::annotation(&one)).collect(),
            Format::Gitlab => {
                let fingerprints = Vec::from_iter(findings.iter().map(|finding| Fingerprint::of(file, finding)));
                let issues = gitlab::issues(fingerprints.into_iter().zip(diagnostics(findings)));
                issues.iter().map(|issue| json(issue.to_string())).collect()
            }
            Format::Junit => vec![junit::case(self.names.shown(&source.name), &Vec::from_iter(diagnostics(findings)))],
        }
    }

    fn diagnostic(self, source: &Source, finding: Finding) -> Diagnostic {
        let mut diagnostic = Diagnostic::new(source, finding);
        for file in diagnostic.related.iter_mut().map(|related| &mut related.file).chain([&mut diagnostic.file]) {
            *file = self.names.shown(file).to_owned();
        }
        diagnostic
    }
}

/// The summary lists the kinds that have no schema. Only one that looks like a slip is worth a snippet.
fn is_in_summary(finding: &Finding) -> bool {
    finding.code == &UNKNOWN_KIND && finding.help.as_ref().is_none_or(|help| help == SUPPLY_A_SCHEMA)
}

pub struct Reporter<'a> {
    console: &'a Console<'a>,
    stream: Stream,
    arguments: &'a Check,
    tally: Tally,
    summary: Summary,
    codes: BTreeSet<&'static str>,
    said: FxHashSet<String>,
    leaves_errors: bool,
    has_items: bool,
    /// JUnit's totals come first, so its cases wait here.
    cases: String,
    results: sarif::Results,
    /// What the last line says was done, if that was not a check.
    pub headline: Option<String>,
}

impl<'a> Reporter<'a> {
    pub fn begin(
        console: &'a Console<'a>,
        stream: Stream,
        Renderer { arguments, .. }: Renderer<'a>,
    ) -> Attempt<Reporter<'a>> {
        let (tally, summary, codes, leaves_errors, has_items, cases, results, headline) = Default::default();
        let report = Reporter {
            console,
            stream,
            arguments,
            tally,
            summary,
            codes,
            said: FxHashSet::default(),
            leaves_errors,
            has_items,
            cases,
            results,
            headline,
        };
        match arguments.format {
            Format::Json => report.print("{\"diagnostics\":[")?,
            Format::Gitlab => report.print("[")?,
            Format::Text | Format::Github | Format::Junit | Format::Sarif => {}
        }
        Ok(report)
    }

    pub fn count_objects(&mut self, summary: &Summary) {
        self.summary.add(summary);
    }

    pub fn add(&mut self, mut section: Section, repair: Repair) -> Attempt {
        self.console.print(Stream::Stdout, &repair.output)?;
        repair.problem.iter().for_each(|problem| self.console.problem(problem));
        for Entry { priority, text, said_once } in section.entries {
            if said_once.is_some_and(|message| !self.said.insert(message)) {
                section.tally.drop_warning();
                continue;
            }
            match self.arguments.format {
                Format::Junit => self.cases += &text,
                Format::Sarif => self.results.add(priority, text),
                Format::Json | Format::Gitlab => {
                    let comma = if std::mem::replace(&mut self.has_items, true) { "," } else { "" };
                    self.print(&format!("{comma}\n{text}"))?;
                }
                Format::Text | Format::Github => self.print(&text)?,
            }
        }
        self.count_objects(&section.summary);
        self.tally.add(section.tally, repair.applied);
        self.codes.extend(section.codes);
        self.leaves_errors |= repair.leaves_errors;
        Ok(())
    }

    /// Says whether the files have errors.
    pub fn end(self) -> Attempt<bool> {
        let problems = self.console.problems();
        let has_errors = self.tally.failed_files > 0 || self.leaves_errors;
        // "No problems" alone would pass for a verdict on the files that could not be read.
        let caveat = if problems.is_empty() { "" } else { "The run is incomplete. " };
        let last_line =
            caveat.to_owned() + &self.tally.summary(self.headline.as_deref(), &self.summary, self.arguments);
        let in_full = unchecked::lines(&self.summary, self.arguments) + &last_line;
        let for_people = match self.arguments.quiet {
            false => &in_full,
            true if has_errors || !problems.is_empty() => &last_line,
            true => "",
        };
        let line_end = if self.has_items { "\n" } else { "" };
        let summary = printable::json(&serde_json::to_string(&self.summary).unwrap_or_default());
        match self.arguments.format {
            Format::Text | Format::Github => self.print(for_people)?,
            Format::Json => {
                self.print(&format!("{line_end}],\"summary\":{summary},\"complete\":{}}}\n", problems.is_empty()))?
            }
            Format::Sarif => self.print(&self.results.document(&self.codes, &summary, &problems))?,
            // The format has no place for a summary, so that goes to the job's log.
            Format::Gitlab => {
                self.print(&format!("{line_end}]\n"))?;
                self.console.print(Stream::Stderr, for_people.as_bytes())?;
            }
            Format::Junit => self.print(&junit::document(&self.cases, &self.tally, &in_full, &problems))?,
        }
        Ok(has_errors)
    }

    fn print(&self, text: &str) -> Attempt {
        self.console.print(self.stream, text.as_bytes())
    }
}
