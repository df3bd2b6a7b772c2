//! How to write an item where the cursor is.

use crdcheck_yaml::{Fragment, edit};

use super::probe::Probe;
use crate::model;

impl Probe {
    /// A string as it has to be written here.
    pub fn spell(&self, text: &str) -> String {
        if !self.is_quoted() {
            return self.spell_unquoted(text);
        }
        match self.node().source().starts_with('\'') {
            true => text.replace('\'', "''"),
            false => {
                model::quoted(text).strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text).to_owned()
            }
        }
    }

    pub fn spell_unquoted(&self, text: &str) -> String {
        let plain = edit::to_yaml(&Fragment::Str(text.to_owned()));
        let is_plain = plain.strip_suffix('\n') == Some(text)
            && !(self.in_flow() && text.contains([',', '[', ']', '{', '}', ':', '?']));
        if is_plain && !self.is_json { text.to_owned() } else { model::quoted(text) }
    }

    /// Whole lines can be inserted.
    pub fn has_room(&self) -> bool {
        !self.in_flow() && !self.is_quoted() && !self.has_colon
    }

    /// A line break, and indentation up to the word and `extra` more.
    pub fn new_line(&self, extra: usize) -> String {
        format!("\n{}", " ".repeat(self.column + extra))
    }
}
