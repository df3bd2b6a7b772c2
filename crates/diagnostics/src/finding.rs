//! What a check reports, in byte spans. [`crate::Diagnostic`] is the same thing in lines and columns.

use std::sync::Arc;

use crdcheck_yaml::{Edit, Fragment, NodeId, Span};
use serde::Serialize;

use crate::code::Code;
use crate::severity::Severity;
use crate::source::Source;

/// The server's name for a kind of refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Reason {
    #[serde(rename = "FieldValueRequired")]
    Required,
    #[serde(rename = "FieldValueInvalid")]
    Invalid,
    #[serde(rename = "FieldValueTypeInvalid")]
    TypeInvalid,
    #[serde(rename = "FieldValueNotSupported")]
    NotSupported,
    #[serde(rename = "FieldValueForbidden")]
    Forbidden,
    #[serde(rename = "FieldValueDuplicate")]
    Duplicate,
    #[serde(rename = "FieldValueTooLong")]
    TooLong,
    #[serde(rename = "FieldValueTooMany")]
    TooMany,
    #[serde(rename = "InternalError")]
    Internal,
    /// The strict decoder does not know the field.
    UnknownField,
    /// The decoder cannot read the value at all.
    Undecodable,
    /// A field of a built-in kind names something that its object does not have.
    #[serde(rename = "FieldValueNotFound")]
    NotFound,
}

/// One line of the server's answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Cause {
    /// The path as the server spells it; `<nil>` where it names none.
    pub field: String,
    pub reason: Reason,
}

pub const NO_FIELD: &str = "<nil>";

const MAX_CHOICES: usize = 10;

#[derive(Clone, Debug)]
pub struct Related {
    /// `None` is the file of the finding itself.
    pub source: Option<Arc<Source>>,
    pub span: Span,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    /// No text is lost and nothing is guessed.
    pub safe: bool,
    pub edits: Vec<Edit>,
}

/// How a finding bears on a field that its map lacks. A misspelling and the absence that it causes are one fault.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Absence {
    Missing { map: NodeId, name: String },
    Explains { map: NodeId, name: String },
}

impl Absence {
    /// The field that is absent.
    pub fn name(&self) -> &str {
        let (Absence::Missing { name, .. } | Absence::Explains { name, .. }) = self;
        name
    }
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub code: &'static Code,
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
    pub related: Vec<Related>,
    pub causes: Vec<Cause>,
    pub fixes: Vec<Fix>,
    /// Some of the values that would do in the place of `node`, for an editor to offer.
    pub choices: Vec<Fragment<'static>>,
    /// The value that was judged or, if it is not written, the nearest one around it.
    pub node: Option<NodeId>,
    /// It rests on what is absent or on several values at once, so it says nothing about a patch.
    pub needs_whole: bool,
    pub absence: Option<Absence>,
}

// Findings are made in hundreds of places, none of them hot, so inlining these would only grow the wasm.
impl Finding {
    #[inline(never)]
    pub fn new(code: &'static Code, span: Span, message: impl Into<String>) -> Finding {
        Finding {
            code,
            severity: code.severity,
            span,
            message: message.into(),
            help: None,
            related: Vec::new(),
            causes: Vec::new(),
            fixes: Vec::new(),
            choices: Vec::new(),
            node: None,
            needs_whole: false,
            absence: None,
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn at(mut self, span: Span) -> Self {
        self.span = span;
        self
    }

    /// Only errors have causes: the server says nothing of the rest.
    #[inline(never)]
    pub fn severity(mut self, severity: Severity) -> Self {
        self.severity = severity;
        if severity != Severity::Error {
            self.causes.clear();
        }
        self
    }

    #[inline(never)]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    #[inline(never)]
    pub fn cause(mut self, field: impl Into<String>, reason: Reason) -> Self {
        self.causes.push(Cause { field: field.into(), reason });
        self
    }

    #[inline(never)]
    pub fn related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.related.push(Related { source: None, span, message: message.into() });
        self
    }

    #[inline(never)]
    pub fn related_in(mut self, source: &Arc<Source>, span: Span, message: impl Into<String>) -> Self {
        self.related.push(Related { source: Some(source.clone()), span, message: message.into() });
        self
    }

    /// See [`Fix::safe`]. No edits means that the change cannot be written, and no fix is offered.
    #[inline(never)]
    pub fn fix(mut self, title: impl Into<String>, safe: bool, edits: Vec<Edit>) -> Self {
        if !edits.is_empty() {
            self.fixes.push(Fix { title: title.into(), safe, edits });
        }
        self
    }

    /// Keeps as many as a menu can show.
    #[inline(never)]
    pub fn choices(mut self, values: &mut dyn Iterator<Item = Fragment<'static>>) -> Self {
        self.choices = values.take(MAX_CHOICES).collect();
        self
    }

    pub fn needs_whole(mut self) -> Self {
        self.needs_whole = true;
        self
    }

    /// Takes over the causes of a finding that this one explains.
    #[inline(never)]
    pub fn absorb(&mut self, other: Finding) {
        self.severity = self.severity.min(other.severity);
        self.causes.extend(other.causes);
    }
}

pub fn has_errors(findings: &[Finding]) -> bool {
    findings.iter().any(Finding::is_error)
}
