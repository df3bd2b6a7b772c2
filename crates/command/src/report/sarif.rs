//! SARIF 2.1.0, for code scanning. Its default units, UTF-16, are ours.

use std::collections::BTreeSet;

use crdcheck_core::diagnostic::{Fix, Range};
use crdcheck_core::{Code, Diagnostic, Finding, LIMIT};
use crdcheck_project::paths;
use serde_json::{Value, json};

use crate::printable;
use crate::setup::Names;

/// GitHub refuses a run that has more.
const MAX_RESULTS: usize = 25_000;
const START: &str = r#"{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"columnKind":"utf16CodeUnits","results":["#;

pub fn result(names: &Names, diagnostic: &Diagnostic) -> Value {
    let artifact = |file: &str| json!({ "uri": uri(&names.current_folder, file) });
    let location = |file: &str, range: Range| json!({ "artifactLocation": artifact(file), "region": region(range) });
    let related = diagnostic.related.iter().enumerate().map(|(id, related)| {
        json!({ "id": id, "physicalLocation": location(&related.file, related.range), "message": message(&related.message) })
    });
    let fix = |fix: &Fix| {
        let edits = fix.edits.iter();
        let edits =
            edits.map(|edit| json!({ "deletedRegion": region(edit.range), "insertedContent": { "text": edit.text } }));
        json!({
            "description": message(&fix.title),
            "artifactChanges": [{ "artifactLocation": artifact(&diagnostic.file), "replacements": Value::from_iter(edits) }],
            "properties": { "safe": fix.safe },
        })
    };
    let help = diagnostic.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
    json!({
        "ruleId": diagnostic.code,
        "level": diagnostic.severity,
        "message": message(&format!("{}{help}", diagnostic.message)),
        "locations": [{ "physicalLocation": location(&diagnostic.file, diagnostic.range) }],
        "relatedLocations": Value::from_iter(related),
        "fixes": Value::from_iter(diagnostic.fixes.iter().map(fix)),
        "properties": { "causes": diagnostic.causes },
    })
}

/// Which results are kept when there are too many. The first is the last to be left out.
#[derive(Clone, Copy, Default)]
pub enum Priority {
    /// It may say that a file was checked only in part.
    Limit,
    Error,
    #[default]
    Other,
}

impl Priority {
    pub fn of(finding: &Finding) -> Priority {
        if finding.code == &LIMIT {
            Priority::Limit
        } else if finding.is_error() {
            Priority::Error
        } else {
            Priority::Other
        }
    }
}

/// The results so far, each as JSON.
#[derive(Default)]
pub struct Results {
    kept: Vec<(Priority, String)>,
    /// How many there were of each priority.
    counts: [usize; 3],
}

impl Results {
    pub fn add(&mut self, priority: Priority, result: String) {
        let count = &mut self.counts[priority as usize];
        *count += 1;
        if *count <= MAX_RESULTS {
            self.kept.push((priority, result));
        }
    }

    /// `summary` is JSON.
    pub fn document(&self, codes: &BTreeSet<&str>, summary: &str, problems: &[String]) -> String {
        let [limits, errors, others] = self.counts;
        let mut rooms = [0, limits, limits + errors].map(|before| MAX_RESULTS.saturating_sub(before));
        let mut results = Vec::new();
        for (priority, result) in &self.kept {
            let room = &mut rooms[*priority as usize];
            if *room > 0 {
                *room -= 1;
                results.push(result.as_str());
            }
        }
        let notification = |level: &str, text: &str| json!({ "level": level, "message": message(text) });
        let mut notifications = Vec::from_iter(problems.iter().map(|problem| notification("error", problem)));
        let left_out = limits + errors + others - results.len();
        if left_out > 0 {
            notifications.push(notification(
                "warning",
                &format!("{left_out} results past the limit of {MAX_RESULTS} are left out"),
            ));
        }
        let invocation =
            json!({ "executionSuccessful": problems.is_empty(), "toolExecutionNotifications": notifications });
        let (results, invocation, driver) =
            (results.join(",\n"), printable::json(&invocation.to_string()), driver(codes));
        format!(
            "{START}\n{results}\n],\"invocations\":[{invocation}],\"properties\":{{\"summary\":{summary}}},\"tool\":{{\"driver\":{driver}}}}}]}}\n"
        )
    }
}

fn driver(codes: &BTreeSet<&str>) -> Value {
    let rules = codes.iter().filter_map(|name| Code::named(name)).map(|code| {
        json!({
            "id": code.name,
            "shortDescription": { "text": code.summary },
            "fullDescription": { "text": code.summary },
            "help": { "text": code.explanation.trim(), "markdown": code.markdown() },
            "defaultConfiguration": { "level": code.severity },
        })
    });
    json!({ "name": "crdcheck", "version": env!("CARGO_PKG_VERSION"), "rules": Value::from_iter(rules) })
}

/// `[text](target)` would be a link, and `{0}` a placeholder.
fn message(text: &str) -> Value {
    json!({ "text": text.replace("](", "\\](").replace('{', "{{").replace('}', "}}") })
}

fn region(Range { start, end }: Range) -> Value {
    json!({ "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column })
}

/// Relative below the current folder, which code scanning takes for the repository's root.
fn uri(current_folder: &str, file: &str) -> String {
    let absolute = paths::resolve(current_folder, file);
    let (start, path) = match paths::below(current_folder, &absolute) {
        Some(relative) => (String::new(), relative),
        None if paths::has_drive(&absolute) => (format!("file:///{}", &absolute[..2]), &absolute[2..]),
        None => ("file://".to_owned(), absolute.as_str()),
    };
    path.bytes().fold(start, |mut uri, byte| {
        if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
            uri.push(byte.into());
        } else {
            uri += &format!("%{byte:02X}");
        }
        uri
    })
}
