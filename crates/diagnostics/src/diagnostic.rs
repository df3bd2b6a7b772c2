//! The diagnostic that users get: the shape of `--format json` and of the npm package.

use serde::Serialize;

use crate::field_path::{PathStep, field_path};
use crate::finding::{Cause, Finding};
use crate::position::Range;
use crate::severity::Severity;
use crate::source::Source;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Diagnostic {
    pub file: String,
    pub range: Range,
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub help: Option<String>,
    pub related: Vec<Related>,
    /// What the server would answer.
    pub causes: Vec<Cause>,
    pub fixes: Vec<Fix>,
    /// Which of the file's documents it is in, counted from 0.
    pub document: u32,
    /// The way from that document's root to the field, which may be a missing one.
    pub path: Vec<PathStep>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Related {
    pub file: String,
    pub range: Range,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Fix {
    pub title: String,
    /// No text is lost and nothing is guessed.
    pub safe: bool,
    pub edits: Vec<TextEdit>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TextEdit {
    pub range: Range,
    pub text: String,
}

impl Diagnostic {
    pub fn new(source: &Source, finding: Finding) -> Diagnostic {
        let path = field_path(&source.tree, &finding);
        let related = finding.related.into_iter().map(|related| {
            let source = related.source.as_deref().unwrap_or(source);
            Related { file: source.name.clone(), range: source.range(related.span), message: related.message }
        });
        let fixes = finding.fixes.into_iter().map(|fix| {
            let edits = fix.edits.into_iter().map(|edit| TextEdit { range: source.range(edit.span), text: edit.text });
            Fix { title: fix.title, safe: fix.safe, edits: edits.collect() }
        });
        Diagnostic {
            file: source.name.clone(),
            range: source.range(finding.span),
            severity: finding.severity,
            code: finding.code.name,
            message: finding.message,
            help: finding.help,
            related: related.collect(),
            causes: finding.causes,
            fixes: fixes.collect(),
            document: source.tree.document_at(finding.span.start).index() as u32,
            path,
        }
    }
}
