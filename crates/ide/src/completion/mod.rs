//! Completion.

mod abridge;
mod expressions;
mod fields;
mod item;
mod keywords;
mod kinds;
mod probe;
mod snippet;
mod spelling;
mod values;
mod whole;

pub use item::{Completion, CompletionKind, Completions};

use crdcheck_core::{Manifest, Workspace};

use crate::focus::GovernedObject;
use crate::model::{Form, Model};
use crate::skeleton::Skeletons;
use probe::Probe;

pub fn complete(workspace: &Workspace, file: &Manifest, offset: u32) -> Completions {
    if let Some(completions) = expressions::in_sound_rule(workspace, file, offset) {
        return completions;
    }
    let Some(probe) = Probe::new(file, offset) else { return Completions::default() };
    let node = probe.node();
    let governed = GovernedObject::around(workspace, file, &probe.file, node);
    let Some(governed) = governed.filter(|governed| governed.root().is_some()) else {
        return kinds::at_top(workspace, file, &probe);
    };
    let (holder, is_value) = match node.parent() {
        Some(map) if node.is_key() => (map, probe.is_alone && map.len() == 1),
        _ => (node, true),
    };
    let focus = governed.focus(holder);
    let offset = offset.clamp(probe.word.start, probe.word.end);
    if is_value {
        if let Some(expression) = governed.expression(&focus, holder) {
            return expressions::in_expression(node, probe.before().len(), file.source.text(), offset, &expression);
        } else if let Some(root) = focus.path_root(holder, &governed) {
            return expressions::in_path(&probe, file.source.text(), offset, root);
        } else if focus.parent.is_some_and(Model::is_object) && matches!(focus.name(), "apiVersion" | "kind") {
            return kinds::values(workspace, &probe, holder);
        }
    }

    let mut items = Vec::new();
    let mut is_whole = probe.is_before_word();
    if is_value {
        items = values::at(&probe, &focus, holder, governed.features.version());
        is_whole |= match focus.model.map(Model::form) {
            Some(Form::Fields | Form::List) if node.is_key() => !probe.is_quoted() && whole::is_literal(probe.before()),
            _ => whole::is_whole_value(probe.typed(), &items, values::choice(&focus)),
        };
    }
    if node.is_key() {
        let skeletons = Skeletons { workspace, file, governed: &governed };
        match focus.model.map(Model::form) {
            Some(Form::Fields) => items.extend(fields::at(&probe, &focus, holder, skeletons)),
            Some(Form::List) if is_value && !probe.in_flow() => {
                items.extend(fields::first_item(&probe, &focus, skeletons))
            }
            _ => {}
        }
    }
    probe.offer(items, is_whole)
}
