//! Completion.

mod abridge;
mod expressions;
mod fields;
mod keywords;
mod kinds;
mod probe;
mod values;

use std::ops::Range;

use crdcheck_core::{Manifest, Workspace};
use crdcheck_yaml::{Fragment, Kind, Node, Span, edit};
use serde::Serialize;

use crate::focus::Subject;
use crate::model::{self, Form, Model};
use probe::Probe;

#[derive(Clone, Debug, Default)]
pub struct Completions {
    /// What an item replaces. Editors filter the items by its text.
    pub span: Span,
    /// Best first.
    pub items: Vec<Completion>,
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
    fn new(kind: CompletionKind, label: impl Into<String>, text: impl Into<String>) -> Completion {
        let (detail, documentation) = (String::new(), String::new());
        Completion {
            label: label.into(),
            kind,
            detail,
            documentation,
            text: text.into(),
            stops: Vec::new(),
            continues: false,
        }
    }
}

pub fn complete(workspace: &Workspace, file: &Manifest, offset: u32) -> Completions {
    if let Some(completions) = expressions::in_sound_rule(workspace, file, offset) {
        return completions;
    }
    let Some(probe) = Probe::new(file, offset) else { return Completions::default() };
    let node = probe.node();
    let at_word = |items| Completions { span: probe.word, items };
    let subject = Subject::around(workspace, file, &probe.file, node);
    let Some(subject) = subject.filter(|subject| subject.root().is_some()) else {
        return at_word(kinds::at_top(workspace, &probe));
    };
    let (holder, is_value) = match node.parent().filter(|_| node.is_key()) {
        Some(map) if probe.is_alone && map.len() == 1 => (map, true),
        Some(map) => (map, false),
        None => (node, true),
    };
    let focus = subject.focus(holder);
    let offset = offset.clamp(probe.word.start, probe.word.end);
    if is_value {
        if let Some(owner) = focus.rule_owner() {
            return expressions::in_rule(probe.before().len(), file.source.text(), offset, owner, holder);
        } else if let Some(root) = focus.path_root(holder, &subject) {
            return expressions::in_path(&probe, file.source.text(), offset, root);
        } else if focus.parent.is_some_and(Model::is_object) && matches!(focus.name(), "apiVersion" | "kind") {
            return at_word(kinds::values(workspace, &probe, holder));
        }
    }

    let mut items = Vec::new();
    if is_value {
        items = values::at(&probe, &focus, holder);
    }
    if node.is_key() {
        let features = workspace.options_for(file.name()).features;
        match focus.model.map(Model::form) {
            Some(Form::Fields) => items.extend(fields::at(&probe, &focus, holder, features)),
            Some(Form::List) if is_value && !probe.in_flow() => items.extend(fields::first_item(&probe, &focus)),
            _ => {}
        }
    }
    at_word(items)
}

impl Probe {
    /// A string as it has to be written here.
    fn spell(&self, text: &str) -> String {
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

    fn spell_unquoted(&self, text: &str) -> String {
        let plain = edit::to_yaml(&Fragment::Str(text.to_owned()));
        let is_plain = plain.strip_suffix('\n') == Some(text)
            && !(self.in_flow() && text.contains([',', '[', ']', '{', '}', ':', '?']));
        if is_plain && !self.is_json { text.to_owned() } else { model::quoted(text) }
    }

    /// Whole lines can be inserted.
    fn has_room(&self) -> bool {
        !self.in_flow() && !self.is_quoted() && !self.has_colon
    }

    /// A line break, and indentation up to the word and `extra` more.
    fn new_line(&self, extra: usize) -> String {
        format!("\n{}", " ".repeat(self.column + extra))
    }
}

/// The strings of the list that a node is an item of.
fn listed_beside(item: Node<'_>) -> Vec<&str> {
    item.parent()
        .filter(|list| list.kind() == Kind::List)
        .into_iter()
        .flat_map(Node::items)
        .filter_map(Node::as_str)
        .collect()
}
