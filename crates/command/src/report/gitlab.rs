//! GitLab's Code Quality report: a JSON list of issues.

use std::collections::BTreeMap;

use crdcheck_core::{Diagnostic, Severity};
use serde_json::{Value, json};

use super::plain::describe;
use crate::fingerprint::Fingerprint;

/// The issues of one file. GitLab tells new ones from old by their fingerprints, and shows each fingerprint once.
pub fn issues(diagnostics: impl Iterator<Item = (Fingerprint, Diagnostic)>) -> Vec<Value> {
    let mut seen: BTreeMap<Fingerprint, usize> = BTreeMap::new();
    let issue = |(fingerprint, diagnostic): (Fingerprint, Diagnostic)| {
        let path = diagnostic.file.trim_start_matches("./");
        let repeat = *seen.entry(fingerprint.clone()).and_modify(|count| *count += 1).or_default();
        let severity = match diagnostic.severity {
            Severity::Error => "major",
            Severity::Warning => "minor",
            Severity::Note => "info",
        };
        let Fingerprint { code, object, field, digest } = fingerprint;
        let identity = format!("{path}\n{code}\n{object}\n{field}\n{digest}\n{repeat}");
        json!({
            "description": describe(&diagnostic).join("; "),
            "check_name": code,
            "fingerprint": sha1_smol::Sha1::from(identity).digest().to_string(),
            "severity": severity,
            "location": { "path": path, "lines": { "begin": diagnostic.range.start.line } },
        })
    };
    diagnostics.map(issue).collect()
}
