//! Whether what stands before the cursor may be all that its author means to write on the line.
//!
//! Editors accept a suggestion on Enter, and match loosely. So a list may open by itself only where a valid document
//! cannot have a line break next: in a key, or in a part of a word.

use crdcheck_yaml::{Kind, Tree};

use super::item::Completion;

/// How a place's suggestions relate to all that is valid there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    /// Nothing else is valid, as in an enum.
    Closed,
    /// Other names are valid too, as when a kind has no schema yet.
    Names,
    /// Any text is valid, and the suggestion is only a default.
    Free,
}

pub fn is_whole_value(typed: &str, items: &[Completion], choice: Choice) -> bool {
    let values = || items.iter().filter_map(|item| item.text.lines().next());
    if typed.is_empty() || values().any(|value| value == typed) {
        return true;
    }
    match kind_of(typed) {
        Kind::String => {}
        // `N` is `false`, but also the start of `Never`.
        Kind::Bool if !values().any(|value| matches!(value, "true" | "false")) => {}
        _ => return true,
    }
    match choice {
        Choice::Closed => false,
        Choice::Names => !values().any(|name| stops_inside_word(typed, name)),
        Choice::Free => true,
    }
}

/// On the line below its key, a map or a list may also be `null`, and `additionalProperties` may be a boolean.
pub fn is_literal(typed: &str) -> bool {
    matches!(typed, "true" | "false") || kind_of(typed) == Kind::Null
}

fn kind_of(typed: &str) -> Kind {
    let tree = Tree::parse(typed.to_owned());
    tree.documents().find_map(|document| document.root()).map_or(Kind::Null, |root| root.kind())
}

/// `Back` is a part of `BackupSchedule`, while `Backup` may well be a name of its own, as may `port` beside `ports`.
fn stops_inside_word(typed: &str, name: &str) -> bool {
    name.strip_prefix(typed).is_some_and(|rest| rest != "s" && rest.starts_with(|c: char| c.is_ascii_lowercase()))
}
