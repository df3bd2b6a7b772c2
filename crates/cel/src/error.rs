//! Why the server refuses an expression.

use std::fmt;

use crdcheck_regex::TooNew;

use crate::{DependencyId, Library};

/// Bytes of an expression's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub(crate) fn new(start: usize, end: usize) -> Span {
        Span { start: start as u32, end: end as u32 }
    }

    pub(crate) fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end.max(self.end) }
    }

    pub(crate) fn touches(self, offset: usize) -> bool {
        (self.start as usize..=self.end as usize).contains(&offset)
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub kind: ErrorKind,
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
    /// Text for `span` that is probably what the author meant.
    pub replacement: Option<String>,
    /// The pattern at `span` has a spelling that the language lacks.
    pub too_new: Option<Box<TooNew>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    Syntax,
    /// Too long or too deep.
    Limit,
    /// This object has no field with the name at the error's span.
    UnknownField(DependencyId),
    /// The function, macro or name belongs to a library that the environment lacks.
    Unavailable {
        function: &'static str,
        library: Library,
    },
    /// No variable or function has the name at the error's span. These would be known there.
    UnknownName(Vec<String>),
    Type,
    /// A constant that the server evaluates in advance, such as a pattern or a duration, is invalid.
    Constant,
    /// The same, found only when the server builds the program.
    Instantiation,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, span: Span, message: impl Into<String>) -> Error {
        Error { kind, span, message: message.into(), help: None, replacement: None, too_new: None }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Error {
        Error { help: Some(help.into()), ..self }
    }

    pub(crate) fn replacement(self, text: impl Into<String>) -> Error {
        Error { replacement: Some(text.into()), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Text from a rule or a resource, short enough for a message.
pub(crate) fn brief(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
