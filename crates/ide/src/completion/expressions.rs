//! Completion inside a string: a CEL expression, or a dotted path.

use crdcheck_checks::EditedExpression;
use crdcheck_core::{Manifest, Workspace};
use crdcheck_model::Schema;
use crdcheck_order::Order;
use crdcheck_yaml::{Node, Span};

use super::item::{Completion, CompletionKind, Completions};
use super::probe::Probe;
use super::whole::{self, Choice};
use crate::focus::GovernedObject;
use crate::model::Model;
use crate::{card, target};

/// The words of CEL that may end a line although they name no variable.
const WHOLE_WORDS: [&str; 13] =
    ["in", "true", "false", "null", "bool", "bytes", "double", "int", "uint", "string", "list", "map", "type"];

/// A rule that reads well as it stands needs no probe, which would read all the schemas below it again.
pub fn in_sound_rule(workspace: &Workspace, file: &Manifest, offset: u32) -> Option<Completions> {
    let (text, tree) = (file.source.text(), &file.source.tree);
    let offset = text.floor_char_boundary(offset as usize) as u32;
    let is_in_name = text[..offset as usize].ends_with(|c: char| c.is_ascii_alphanumeric() || c == '.');
    let is_sound = is_in_name && tree.document_at(offset).errors().is_empty();
    let value = tree.node_at(offset.checked_sub(1)?).filter(|value| is_sound && value.key().is_some())?;
    let governed = GovernedObject::around(workspace, file, file, value)?;
    let expression = governed.expression(&governed.focus(value), value)?;
    Some(in_expression(value, value.string_offset(offset)?, text, offset, &expression))
}

/// `typed` is the cursor's offset in the string of `value`, and `offset` that in the file's `text`.
pub fn in_expression(value: Node, typed: usize, text: &str, offset: u32, expression: &EditedExpression) -> Completions {
    let span = name_around(text, offset, |c| c.is_ascii_alphanumeric() || c == '_');
    let has_parentheses = text[span.end as usize..].starts_with('(');
    let mut found = expression.complete(typed);
    let word = &text[span.start as usize..offset as usize];
    let is_whole = match &found.receiver {
        // Only an expression that has several lines already is taken to break after a dot.
        _ if word.is_empty() => found.receiver.is_none() || value.source().contains('\n'),
        _ if found.names.iter().any(|name| name.name == word) => true,
        Some(receiver) => has_any_field(receiver),
        None => WHOLE_WORDS.contains(&word),
    };
    found.names.order_by_key(|name| matches!(&*name.name, "oldSelf" | "oldObject"));
    let kind = if found.receiver.is_some() { CompletionKind::Field } else { CompletionKind::Variable };
    let names = found.names.into_iter().map(|name| {
        let schema = name.shape.and_then(|shape| expression.schema(shape));
        Completion {
            documentation: schema.map(|schema| card::description(Model::of(schema), &[])).unwrap_or_default(),
            detail: name.type_name,
            ..Completion::new(kind, name.name.as_str(), name.name.as_str())
        }
    });
    let functions = found.functions.into_iter().map(|function| {
        let mut item = Completion::new(CompletionKind::Function, function.name, function.name);
        if !has_parentheses {
            item.text += "()";
            item.stops.extend(function.takes_arguments.then(|| item.text.len() - 1..item.text.len() - 1));
        }
        item.detail = function.signatures.first().cloned().unwrap_or_default();
        Completion { documentation: function.summary.to_owned(), ..item }
    });
    Completions { span, items: names.chain(functions).collect(), explicit_only: is_whole }
}

/// Whether any name may follow a value of this type and a dot.
fn has_any_field(type_name: &str) -> bool {
    let inner = type_name.trim_start_matches("optional(");
    inner.starts_with("map(") || inner.starts_with("dyn")
}

pub fn in_path(probe: &Probe, text: &str, offset: u32, root: Schema) -> Completions {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
    let dot = if probe.before().is_empty() { "." } else { "" };
    let object = target::path_step(root, &format!("{dot}{}", probe.before())).map(|(object, _)| object);
    let fields = object.into_iter().flat_map(Schema::properties).filter(|(name, _)| name.chars().all(is_in_name));
    let item = |(name, field)| {
        let (field, step) = (Model::of(field), format!("{dot}{name}"));
        let item = Completion::new(CompletionKind::Field, step.as_str(), step.as_str());
        Completion { detail: field.type_name(), documentation: card::description(field, &[]), ..item }
    };
    let (span, items) = (name_around(text, offset, is_in_name), fields.map(item).collect::<Vec<_>>());
    let word = &text[span.start as usize..offset as usize];
    let is_whole = !probe.before().ends_with('.') && whole::is_whole_value(word, &items, Choice::Names);
    Completions { span, items, explicit_only: is_whole }
}

fn name_around(text: &str, offset: u32, is_in_name: impl Fn(char) -> bool + Copy) -> Span {
    let (before, after) = text.split_at(offset as usize);
    let end = text.len() - after.trim_start_matches(is_in_name).len();
    Span::new(before.trim_end_matches(is_in_name).len() as u32, end as u32)
}
