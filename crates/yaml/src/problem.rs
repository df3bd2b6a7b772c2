use crate::{Edit, Span};

/// For text such as `!has(x)`, whose first word YAML swallows.
pub const TAG_NEEDS_QUOTES: &str = "`!` starts a YAML tag, so a value that starts with it needs quotes";

/// Text that kubectl cannot read, or that passes one of the [`limits`](crate::limits).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
    /// A title and its edits. It is a guess at what was meant.
    pub fix: Option<(String, Vec<Edit>)>,
    pub is_limit: bool,
}

impl SyntaxError {
    pub(crate) fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: None, fix: None, is_limit: false }
    }

    pub(crate) fn limit(span: Span, message: impl Into<String>) -> Self {
        Self { is_limit: true, ..Self::new(span, message) }
    }

    pub(crate) fn help(self, help: &str) -> Self {
        Self { help: Some(help.to_owned()), ..self }
    }

    pub(crate) fn fix(self, title: &str, span: Span, text: impl Into<String>) -> Self {
        Self { fix: Some((title.to_owned(), vec![Edit { span, text: text.into() }])), ..self }
    }
}

/// Text that kubectl lets pass although some of it has no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notice {
    pub span: Span,
    pub kind: NoticeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoticeKind {
    /// The key replaces the value of an earlier one, at `first`.
    RepeatedKey { first: Span },
    /// The text follows the end of the document, so kubectl never looks at it.
    IgnoredText,
}

/// Shortens source text for a message, and keeps control characters out of it.
pub(crate) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let mut shown: String = text.chars().take(LENGTH).take_while(|c| !c.is_control()).collect();
    if shown.len() < text.len() {
        shown.push('…');
    }
    shown
}
