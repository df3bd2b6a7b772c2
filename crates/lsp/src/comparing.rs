//! Marks what an open CRD breaks, against an old text that the client has handed in.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use crdcheck_compare::{Break, Comparison};
use crdcheck_core::{Finding, Manifest, Span};
use crdcheck_project::paths;
use lsp_types::Uri;
use serde::Deserialize;

use crate::protocol::OLD_TEXTS;
use crate::server::Server;
use crate::uri;

const MAX_WITNESS_LINES: usize = 40;

/// The argument of `crdcheck.server.compareWith`.
#[derive(Deserialize)]
pub struct CompareWith {
    uri: Uri,
    /// Without it, the comparison stops.
    text: Option<String>,
}

impl Server {
    pub(crate) fn compare_with(&mut self, CompareWith { uri, text }: CompareWith) -> Result<(), String> {
        let name = uri::to_name(&uri);
        let document = self.documents.get_mut(&name).ok_or("that document is not open")?;
        let old = text.map(|text| {
            // A client keeps the text that it once got for a URI.
            let mut hasher = DefaultHasher::new();
            text.hash(&mut hasher);
            Manifest::parse(&format!("{OLD_TEXTS}{:x}/{}", hasher.finish(), paths::file_name(&name)), text)
        });
        if let Some(error) = old.as_ref().and_then(|old| old.source.first_error()) {
            return Err(format!("the old version cannot be read: {error}"));
        } else if old.as_ref().is_some_and(|old| old.crds().is_empty()) {
            return Err("the old version holds no CRD".to_owned());
        }
        (document.old, document.findings) = (old.map(Arc::new), None);
        Ok(())
    }

    /// The answer to `crdcheck/documentText` for the old text that a mark refers to.
    pub(crate) fn old_text(&self, uri: &Uri) -> Option<String> {
        let name = uri::to_name(uri);
        let mut old_files = self.documents.values().filter_map(|document| document.old.as_ref());
        old_files.find(|old| old.name() == name).map(|old| old.source.text().to_owned())
    }

    /// Adds to the findings of a check.
    pub(crate) fn add_breaks(&self, file: &Arc<Manifest>, findings: &mut Vec<Finding>) {
        let Some(old) = self.documents.get(file.name()).and_then(|document| document.old.as_ref()) else { return };
        if file.source.first_error().is_some() {
            return;
        }
        let comparison =
            Comparison::new(self.project.workspace(), std::slice::from_ref(old), std::slice::from_ref(file));
        let mut breaks: Vec<Finding> = comparison.of_new(file).into_iter().map(with_witness).collect();
        // The check has said already what makes the CRD invalid.
        breaks.retain(|new| findings.iter().all(|known| (known.code, known.span) != (new.code, new.span)));
        findings.append(&mut breaks);
        for Break { finding, .. } in comparison.of_old(old) {
            let span = finding.span;
            findings.push(Finding { node: None, ..finding }.at(Span::default()).related_in(
                &old.source,
                span,
                "as it was",
            ));
        }
    }
}

fn with_witness(Break { mut finding, witness }: Break) -> Finding {
    let Some(witness) = witness else { return finding };
    let help = finding.help.get_or_insert_default();
    for (title, yaml) in [("stored object", witness.previous_yaml()), ("witness", Some(witness.yaml()))] {
        let Some(yaml) = yaml else { continue };
        *help += &format!("\n{title}:");
        for line in yaml.lines().take(MAX_WITNESS_LINES) {
            *help += &format!("\n  {}", crdcheck_core::wording::shorten(line, 200));
        }
        help.extend(yaml.lines().nth(MAX_WITNESS_LINES).map(|_| "\n  …"));
    }
    finding
}
