//! What an upgrade does to a real object.

use std::cell::Cell;

use bumpalo::Bump;
use crdcheck_checks::{Context, resource};
use crdcheck_core::comparison::BROKEN_OBJECT;
use crdcheck_core::wording::code;
use crdcheck_core::{Finding, Object, Severity};
use crdcheck_model::{Crd, Path, key_span};
use crdcheck_yaml::Node;
use rustc_hash::FxHashSet;

use crate::data::{self, Json};
use crate::server::Endpoint;
use crate::upgrade::endpoint;

/// `new` is `None` if the CRD is gone. Faults that the object has under the old CRD too are left out.
pub fn findings(object: Object, old: &Crd, new: Option<&Crd>, context: Context) -> Vec<Finding> {
    let (spent, arena, version) = (Cell::new(0), Bump::new(), object.group_and_version().1);
    let Some(before) = endpoint(old, version, context, &spent) else { return Vec::new() };
    let name = format!("{} {}", object.kind, code(object.meta("name")));
    let Some(after) = new.and_then(|new| endpoint(new, version, context, &spent)) else {
        let message = format!("{name} has a version that is no longer served");
        return vec![Path::root(object.node).get("apiVersion").finding(&BROKEN_OBJECT, message)];
    };
    let key = |finding: &Finding| (finding.code.name, finding.span, finding.causes.clone());
    let errors = |endpoint: Endpoint, previous| {
        endpoint.findings(object.node, previous, &arena).into_iter().filter(Finding::is_error)
    };
    let known: FxHashSet<_> = errors(before, None).map(|finding| key(&finding)).collect();
    let unforgiven: FxHashSet<_> = errors(after, Some(object.node)).map(|finding| key(&finding)).collect();
    let mut findings = Vec::new();
    for finding in errors(after, None).filter(|finding| !known.contains(&key(finding))) {
        let help = if finding.code.name == "unknown-field" {
            "if it is stored already, it loses the field when it is next read"
        } else if unforgiven.contains(&key(&finding)) {
            "if it is stored already, every update of it fails"
        } else {
            "if it is stored already, ratcheting spares it until that value changes"
        };
        let message = format!("{name} would be refused: {}", finding.message);
        let (code, severity, fixes) = (&BROKEN_OBJECT, Severity::Error, Vec::new());
        findings.push(Finding { code, severity, message, fixes, ..finding }.help(help));
    }
    if findings.is_empty() {
        let [was, is] = [before, after].map(|endpoint| {
            endpoint.through_storage(data::from_value(resource::coerced(
                object.node,
                endpoint.definition,
                true,
                &arena,
            )))
        });
        add_pruned(object.node, &was, &is, &name, &mut findings);
    }
    findings
}

fn add_pruned(node: Node, was: &Json, is: &Json, name: &str, findings: &mut Vec<Finding>) {
    for entry in node.entries() {
        match (was.get(entry.name), is.get(entry.name)) {
            (Some(was), Some(is)) => add_pruned(entry.value, was, is, name, findings),
            (Some(_), None) => {
                let message = format!("{name} would lose {} when it is stored", code(entry.name));
                findings.push(Finding::new(&BROKEN_OBJECT, key_span(entry.value), message));
            }
            (None, _) => {}
        }
    }
    for (index, item) in node.items().enumerate() {
        if let (Some(was), Some(is)) = (was.get(index), is.get(index)) {
            add_pruned(item, was, is, name, findings);
        }
    }
}
