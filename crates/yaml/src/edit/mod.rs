//! Changes to a tree, as text edits that keep comments, order, quoting, line ends and every other byte.
//!
//! Each function returns no edits when the change cannot be written. New text follows its surroundings: block YAML,
//! flow YAML or JSON.

pub(crate) mod layout;
mod members;
mod update;
mod values;
mod write;

pub use members::{insert_entry, insert_entry_after, remove_entry, remove_item, rename_key, replace_entry};
pub use update::{comments, keeping_comments, update};
pub use values::{quote, quote_with_tag, replace, replace_in_string};
pub(crate) use write::quoted;
pub use write::to_yaml;

use crdcheck_order::Order;

use crate::{Node, Span};

/// Replaces the text in `span`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// A value to write.
#[derive(Clone, Debug)]
pub enum Fragment<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(String),
    List(Vec<Fragment<'a>>),
    Map(Vec<(String, Fragment<'a>)>),
    /// An existing value, with its spelling and comments where its new place allows them.
    Copy(Node<'a>),
}

/// Applies edits in the order of their spans. One that overlaps an earlier one is left out.
pub fn apply(text: &str, edits: &[Edit]) -> String {
    let mut sorted: Vec<&Edit> = edits.iter().collect();
    sorted.order_by_key(|edit| edit.span);
    let (mut result, mut done) = (String::with_capacity(text.len()), 0);
    for edit in sorted {
        if let Some(kept) = text.get(done..edit.span.start as usize)
            && text.get(edit.span.range()).is_some()
        {
            result.push_str(kept);
            result.push_str(&edit.text);
            done = edit.span.end as usize;
        }
    }
    result + &text[done..]
}

fn one(start: usize, end: usize, text: impl Into<String>) -> Vec<Edit> {
    vec![Edit { span: crate::span::span(start, end), text: text.into() }]
}
