//! All that differs for the objects of one version: its schema, its subresources and the version that stores it.

use crdcheck_core::wording::code;
use crdcheck_model::{Crd, Path, Schema, Version, key_span};
use crdcheck_yaml::Span;
use serde_json::json;

use super::change::{Change, Probe, Sign};
use super::keywords::Pair;
use super::walk::{Scope, walk};
use crate::data::{self, FieldPath, field};
use crate::server::{Endpoint, has_webhook, storage_version};
use crate::shape;

pub fn changes<'a>(old: Endpoint<'a>, new: Endpoint<'a>) -> Vec<Change<'a>> {
    let (mut changes, roots) = (Vec::new(), roots(old.root(), new.root()));
    walk(&roots, Scope::Everything, &mut changes);
    changes.extend(status_change(old, new, &roots));
    scale_changes(old, new, &roots, &mut changes);
    storage_changes(old, new, &mut changes);
    changes
}

fn roots<'a>(old: Schema<'a>, new: Schema<'a>) -> Pair<'a> {
    let span = |schema: Schema| schema.node().map(key_span).unwrap_or_default();
    Pair { place: Vec::new(), old, new, old_span: span(old), new_span: span(new) }
}

fn subresource_span(endpoint: Endpoint, name: &str) -> Span {
    Path::root(endpoint.crd.source.tree.node(endpoint.version.node)).get("subresources").get(name).key_span()
}

fn subresource_change<'a>(old: Endpoint, new: Endpoint, name: &str, message: String, change: Change<'a>) -> Change<'a> {
    Change { message, old_span: subresource_span(old, name), new_span: subresource_span(new, name), ..change }
}

fn status_change<'a>(old: Endpoint<'a>, new: Endpoint<'a>, roots: &Pair<'a>) -> Option<Change<'a>> {
    let message = match (old.definition.has_status, new.definition.has_status) {
        (false, true) => "`status` is now a subresource, so a create or an update no longer writes it",
        (true, false) => "the `status` subresource is gone, so a create or an update now writes `status`",
        _ => return None,
    };
    shape::child(roots.old, &field("status"))?;
    let sign = Sign::Whole(&[], Some(vec![field("status")]));
    let change = roots.change(&[], "", Probe::Present(field("status")), sign);
    Some(subresource_change(old, new, "status", message.to_owned(), change))
}

fn scale_changes<'a>(old: Endpoint<'a>, new: Endpoint<'a>, roots: &Pair<'a>, changes: &mut Vec<Change<'a>>) {
    let paths = |endpoint: Endpoint<'a>| {
        let scale = endpoint.definition.scale.as_ref()?;
        Some([&*scale.spec_replicas, &*scale.status_replicas, scale.label_selector.as_deref().unwrap_or_default()])
    };
    let Some(after) = paths(new) else { return };
    for (path, before) in after.into_iter().zip(paths(old).unwrap_or_default()).filter(|(a, b)| a != b) {
        let place: FieldPath = path.split('.').skip(1).map(field).collect();
        let values = vec![json!(-1), json!(1_i64 << 31), json!(1.5), json!("example"), json!("50%"), json!(null)];
        let is_writable = !path.is_empty() && shape::at(roots.old, &place).is_some();
        let probe = if is_writable { Probe::Given(place, values) } else { Probe::Nothing };
        let mut change = roots.change(&[], "", probe, Sign::Whole(&["invalid-scale"], None));
        change.caveat = (!before.is_empty()).then_some("autoscalers will read or write another field");
        let message = match path {
            "" => format!("the `scale` subresource no longer reads {}", code(before)),
            _ => format!("the `scale` subresource now reads {}, which limits its values", code(path)),
        };
        changes.push(subresource_change(old, new, "scale", message, change));
    }
}

fn storage_root(crd: &Crd) -> Option<(&Version, Schema<'_>)> {
    let version = storage_version(crd)?;
    Some((version, crd.definition(version)?.schemas.root()))
}

/// An object passes through the storage version, which prunes it and adds its own defaults.
fn storage_changes<'a>(old: Endpoint<'a>, new: Endpoint<'a>, changes: &mut Vec<Change<'a>>) {
    let (Some((before, old_root)), Some((after, new_root))) = (storage_root(old.crd), storage_root(new.crd)) else {
        return;
    };
    // A change of a served storage version is reported in that version.
    let has_moved = before.name != after.name;
    if has_webhook(old.crd) || has_webhook(new.crd) || (!has_moved && before.served && after.served) {
        return;
    }
    let mut found = Vec::new();
    if !new.version.storage {
        walk(&roots(old.root(), new_root), Scope::Coercion, &mut found);
    }
    if has_moved && !old.version.storage {
        let mut of_old_storage = Vec::new();
        walk(&roots(old.root(), old_root), Scope::Coercion, &mut of_old_storage);
        found.extend(of_old_storage.into_iter().filter(|change| matches!(change.probe, Probe::Absent(_))));
    }
    let flag = |crd: &Crd, version: &Version| Path::root(crd.source.tree.node(version.node)).get("storage").span();
    for change in found {
        let Sign::Child(step) = &change.sign else { continue };
        let place = data::below(&change.place, step.clone());
        let effect = if matches!(change.probe, Probe::Present(_)) { "prunes" } else { "changes" };
        let (storage, version) = (code(&after.name), code(&old.version.name));
        let message = format!("storing objects as {storage} {effect} {} in those of {version}", data::label(&place));
        let (old_span, new_span) =
            if has_moved { (flag(old.crd, before), flag(new.crd, after)) } else { (change.old_span, change.new_span) };
        changes.push(Change { message, old_span, new_span, sign: Sign::Whole(&[], Some(place)), ..change });
    }
}
