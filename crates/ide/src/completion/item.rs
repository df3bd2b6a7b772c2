//! What completion offers.

use std::ops::Range;

use crdcheck_yaml::Span;
use serde::Serialize;

#[derive(Clone, Debug, Default)]
pub struct Completions {
    /// What an item replaces. Editors filter the items by its text.
    pub span: Span,
    /// Best first.
    pub items: Vec<Completion>,
    /// Enter may be meant for a new line here, so the items are only for a user who asked for them.
    pub explicit_only: bool,
}

#[derive(Clone, Debug)]
pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    pub detail: String,
    pub documentation: String,
    /// To insert as it is: further lines have their whole indentation, and end in `\n`.
    pub text: String,
    /// The places in `text` that are left to fill in, in order.
    pub stops: Vec<Range<usize>>,
    /// Further places that repeat what is typed into a stop, each with the index of that stop.
    pub mirrors: Vec<(usize, Range<usize>)>,
    /// There is more to offer right after it.
    pub continues: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum CompletionKind {
    Field,
    Value,
    Function,
    Variable,
    Snippet,
}

impl Completion {
    pub(super) fn new(kind: CompletionKind, label: impl Into<String>, text: impl Into<String>) -> Completion {
        let (detail, documentation) = (String::new(), String::new());
        Completion {
            label: label.into(),
            kind,
            detail,
            documentation,
            text: text.into(),
            stops: Vec::new(),
            mirrors: Vec::new(),
            continues: false,
        }
    }
}
