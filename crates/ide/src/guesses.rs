//! Fixes that only a person can choose. They are made on request, so a check does not pay for them and `--fix` never
//! applies them.

use crdcheck_builtin::vocabulary::codes::UNKNOWN_REFERENCE;
use crdcheck_core::{Finding, Manifest, Workspace, wording};
use crdcheck_diagnostics::Absence;
use crdcheck_model::sops::is_signed_by_sops;
use crdcheck_yaml::{Edit, Fragment, Node, edit};

use crate::focus::GovernedObject;
use crate::skeleton::Skeletons;

/// A schema may require thousands.
const MAX_ADDED_FIELDS: usize = 200;

/// A title, and its edits.
pub type Guess = (String, Vec<Edit>);

/// `finding` is one of the file's `findings`.
pub fn guesses(workspace: &Workspace, file: &Manifest, findings: &[Finding], finding: &Finding) -> Vec<Guess> {
    let mut guesses = allowed_values(file, finding);
    guesses.extend(missing_fields(workspace, file, findings, finding));
    guesses.retain(|(title, edits)| !edits.is_empty() && finding.fixes.iter().all(|fix| fix.title != *title));
    if !guesses.is_empty() && is_signed_by_sops(file.source.text()) {
        guesses.clear();
    }
    guesses
}

fn allowed_values(file: &Manifest, finding: &Finding) -> Vec<Guess> {
    let Some(node) = finding.node.map(|id| file.source.tree.node(id)) else { return Vec::new() };
    let change = |value: &Fragment| {
        let shown = match value {
            Fragment::Str(text) => wording::code(text),
            _ => wording::code(edit::to_yaml(value).trim_end()),
        };
        (format!("Change to {shown}"), edit::replace(node, value))
    };
    finding.choices.iter().map(change).collect()
}

/// All that the map of `finding` lacks, at once.
fn missing_fields(workspace: &Workspace, file: &Manifest, findings: &[Finding], finding: &Finding) -> Option<Guess> {
    let (map, _) = lacking(file, finding)?;
    let governed = GovernedObject::around(workspace, file, file, map)?;
    let focus = governed.focus(map);
    let model = focus.model?;
    let of_map = findings.iter().filter_map(|other| lacking(file, other)).filter(|(other, _)| other.id() == map.id());
    let mut names = Vec::new();
    for (_, name) in of_map.take(MAX_ADDED_FIELDS) {
        if !names.contains(&name) && model.field(name).is_some() {
            names.push(name);
        }
    }
    // No sample can stand in for a certificate or a password.
    if governed.object.kind == "Secret" {
        names.retain(|name| matches!(*name, "metadata" | "name"));
    }
    let title = match names[..] {
        [] => return None,
        // The check knows better what to write.
        [_] if !finding.fixes.is_empty() => return None,
        [name] => format!("Add the required field {}", wording::code(name)),
        _ => format!("Add the required fields {}", wording::all(names.iter().map(|name| wording::code(name)))),
    };

    let map = map.resolved();
    let mut entries: Vec<_> = map.entries().map(|entry| (entry.name.to_owned(), Fragment::Copy(entry.value))).collect();
    for field in (Skeletons { workspace, file, governed: &governed }).named(&focus, model, &names) {
        match entries.iter_mut().find(|(name, _)| *name == field.name) {
            Some((_, empty)) => *empty = field.value.into_value(),
            None => entries.push((field.name, field.value.into_value())),
        }
    }
    Some((title, edit::update(map, &Fragment::Map(entries))))
}

/// The map and the required field that a finding is about, if that field is absent or has no value.
fn lacking<'a>(file: &'a Manifest, finding: &'a Finding) -> Option<(Node<'a>, &'a str)> {
    // An unknown name is not mended by a sample in the list that should declare it.
    if finding.code == &UNKNOWN_REFERENCE || !finding.needs_whole {
        return None;
    }
    if let Some(Absence::Missing { map, name }) = &finding.absence {
        return Some((file.source.tree.node(*map), name));
    }
    let value = Some(file.source.tree.node(finding.node?)).filter(|value| value.is_null())?;
    Some((value.parent()?, value.as_entry()?.name))
}
