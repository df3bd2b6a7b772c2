//! What clients can no longer reach: names, versions and subresources.

use crdcheck_core::comparison::{POSSIBLE_BREAK, REMOVED_FROM_API};
use crdcheck_core::wording::code;
use crdcheck_core::{Finding, Span};
use crdcheck_model::{Crd, Path, Version};

use crate::server::has_webhook;

pub const BEFORE: &str = "as it was";

pub fn removals(old: &Crd, new: &Crd) -> Vec<Finding> {
    let (old_root, new_root) = (Path::root(old.node()), Path::root(new.node()));
    let (old_spec, new_spec) = (old_root.get("spec"), new_root.get("spec"));
    let mut findings = Vec::new();
    names(old, &old_spec.get("names"), &new_spec.get("names"), &mut findings);
    for before in old.versions().iter().filter(|version| version.served) {
        match new.version(&before.name) {
            Some(after) if after.served => subresources((old, before), (new, after), &mut findings),
            after => {
                let span =
                    after.map_or(new_spec.get("versions").span(), |after| entry(new, after).get("served").span());
                let message = format!("version {} is no longer served", code(&before.name));
                findings.push(gone(span, message, old, entry(old, before).get("name").span()));
            }
        }
    }
    if has_webhook(old) != has_webhook(new) && old.versions().len() > 1 {
        let how = if has_webhook(new) { "now converted by a webhook" } else { "no longer converted by a webhook" };
        let finding = new_spec.get("conversion").finding(&POSSIBLE_BREAK, format!("versions are {how}"));
        let finding = finding.related_in(&old.source, old_spec.get("conversion").span(), BEFORE);
        findings.push(finding.help("objects may read differently in a version other than the one that stores them"));
    }
    findings
}

fn entry<'a>(crd: &'a Crd, version: &Version) -> Path<'a> {
    Path::root(crd.source.tree.node(version.node))
}

fn gone(span: Span, message: String, old: &Crd, old_span: Span) -> Finding {
    Finding::new(&REMOVED_FROM_API, span, message).related_in(&old.source, old_span, BEFORE)
}

fn names(old: &Crd, before: &Path, after: &Path, findings: &mut Vec<Finding>) {
    // The server derives these two from the kind. Another kind is refused, and that says it all.
    let derived = [("singular", old.kind.to_lowercase()), ("listKind", format!("{}List", old.kind))];
    for (field, usual) in derived {
        let name = |names: &Path| Some(names.get(field).str().to_owned()).filter(|name| !name.is_empty());
        let (was, is) = (name(before).unwrap_or(usual.clone()), name(after).unwrap_or(usual));
        if was != is && before.get("kind").str() == after.get("kind").str() {
            let message = format!("the `{field}` name {} is gone", code(&was));
            findings.push(gone(after.get(field).span(), message, old, before.get(field).span()));
        }
    }
    for (field, noun) in [("shortNames", "short name"), ("categories", "category")] {
        let (before, after) = (before.get(field), after.get(field));
        for name in before.items().filter(|name| after.items().all(|kept| kept.str() != name.str())) {
            findings.push(gone(after.span(), format!("the {noun} {} is gone", code(name.str())), old, name.span()));
        }
    }
}

fn subresources((old, before): (&Crd, &Version), (new, after): (&Crd, &Version), findings: &mut Vec<Finding>) {
    let (old_entry, new_entry) = (entry(old, before), entry(new, after));
    let (old_all, new_all) = (old_entry.get("subresources"), new_entry.get("subresources"));
    for name in ["status", "scale"] {
        if old_all.get(name).present().is_some() && new_all.get(name).present().is_none() {
            let message = format!("the `{name}` subresource of {} is gone", code(&before.name));
            findings.push(gone(new_all.get(name).key_span(), message, old, old_all.get(name).key_span()));
        }
    }
    let (old_fields, new_fields) = (old_entry.get("selectableFields"), new_entry.get("selectableFields"));
    for selectable in old_fields.items() {
        let path = selectable.get("jsonPath");
        if new_fields.items().all(|kept| kept.get("jsonPath").str() != path.str()) {
            let message = format!("objects can no longer be selected by {}", code(path.str()));
            findings.push(gone(new_fields.key_span(), message, old, path.span()));
        }
    }
}
