//! SARIF 2.1.0, for code scanning. Its default units, UTF-16, are ours.

use std::collections::BTreeSet;

use crdcheck_core::diagnostic::{Fix, Range};
use crdcheck_core::{Code, Diagnostic};
use crdcheck_project::paths;
use serde_json::{Value, json};

use crate::setup::Names;

/// Results come first, so that they are written as they are found.
pub const START: &str = r#"{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"columnKind":"utf16CodeUnits","results":["#;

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

pub fn end(codes: &BTreeSet<&str>, was_complete: bool) -> String {
    let rules = codes.iter().filter_map(|name| Code::named(name)).map(|code| {
        json!({
            "id": code.name,
            "shortDescription": { "text": code.summary },
            "fullDescription": { "text": code.summary },
            "help": { "text": code.explanation.trim(), "markdown": code.markdown() },
            "defaultConfiguration": { "level": code.severity },
        })
    });
    let driver = json!({ "name": "crdcheck", "version": env!("CARGO_PKG_VERSION"), "rules": Value::from_iter(rules) });
    format!("\n],\"invocations\":[{{\"executionSuccessful\":{was_complete}}}],\"tool\":{{\"driver\":{driver}}}}}]}}\n")
}

/// `[text](target)` would be a link.
fn message(text: &str) -> Value {
    json!({ "text": text.replace("](", "\\](") })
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
