//! A generator's schema inside a CRD. It was written with JSON Schema's meaning, so it is rewritten as a whole.

use crdcheck_checks::crd::IMPOSSIBLE_BOUNDS;
use crdcheck_diagnostics::{Absence, Finding, Fix};
use crdcheck_model::Crd;
use crdcheck_yaml::{Entry, Fragment, Kind, Node, edit};

use crate::codes::CODES;
use crate::convert::Converter;
use crate::draft::Draft;
use crate::keywords::{has_within, is_foreign, is_store};
use crate::meaning;
use crate::offer::fix_title;

/// Rewrites each of `spec`, `status` and their like that shows signs of a generator, unless safe fixes will do.
pub fn rewrite_generated(crd: &Crd, findings: &[Finding]) -> Vec<Fix> {
    let schemas = crd.versions().iter().filter_map(|version| crd.part(version, "schema")?.get("openAPIV3Schema"));
    schemas.filter_map(|root| rewrite(root, findings)).collect()
}

fn rewrite(root: Node, findings: &[Finding]) -> Option<Fix> {
    let (mut draft, mut loosened, mut converter) = (Draft::of_node(root), Vec::new(), None);
    let (mut properties, mut is_changed, mut has_references) = (draft.map("properties"), false, false);
    for part in root.get("properties")?.entries() {
        let is_meant = part.name != "metadata" && needs_rewrite(root, part, findings);
        let converted =
            is_meant.then(|| converter.get_or_insert_with(|| Converter::new(root)).convert(part.value, part.name, 1));
        if let Some(Ok(structural)) = converted {
            properties.set(part.name, structural.schema.into());
            loosened.extend(structural.loosened);
            is_changed = true;
        } else {
            has_references |= refers(part.value);
        }
    }
    if !is_changed {
        return None;
    }
    draft.set("properties", Fragment::from(properties));
    has_references |= root.entries().any(|it| it.name == "$ref" || (it.name != "properties" && has_within(it, "$ref")));
    if !has_references {
        root.entries().filter(|keyword| is_store(*keyword)).for_each(|store| drop(draft.remove(store.name)));
    }
    let edits = edit::update(root, &draft.into());
    (!edits.is_empty()).then(|| Fix { title: fix_title(&loosened), safe: false, edits })
}

fn refers(schema: Node) -> bool {
    schema.entries().any(|keyword| keyword.name == "$ref" || has_within(keyword, "$ref"))
}

fn needs_rewrite(root: Node, part: Entry, findings: &[Finding]) -> bool {
    let span = part.key.span().cover(part.value.span());
    let own: Vec<_> = findings.iter().filter(|finding| span.contains(finding.span.start)).collect();
    let keyword_of = |finding: &Finding| root.tree().node_at(finding.span.start)?.as_entry();
    let is_foreign_keyword = |finding: &Finding| keyword_of(finding).is_some_and(is_json_schema_only);
    // A misspelt keyword is mended first, or the rewrite would drop it.
    let is_slip =
        |finding: &&Finding| matches!(finding.absence, Some(Absence::Explains { .. })) && !is_foreign_keyword(finding);
    if own.is_empty() || own.iter().any(is_slip) {
        return false;
    }
    let is_sign = |finding: &&Finding| CODES.contains(&finding.code) || is_foreign_keyword(finding);
    let is_misread =
        |finding: &&Finding| finding.code == &meaning::JSON_SCHEMA_MEANING || finding.code == &IMPOSSIBLE_BOUNDS;
    let has_faults = own.iter().any(|finding| finding.is_error() || is_misread(finding));
    let is_generated = own.iter().any(is_sign) || (has_faults && meaning::any_schema(part.value, &is_generators_habit));
    if !is_generated {
        return false;
    }
    let lacks_safe_fix =
        |finding: &&Finding| (finding.is_error() || is_sign(finding)) && !finding.fixes.iter().any(|fix| fix.safe);
    let stores = root.entries().filter(|keyword| is_store(*keyword)).flat_map(|store| store.value.entries());
    let mut schemas = stores.map(|entry| entry.value).chain([part.value]);
    own.iter().any(lacks_safe_fix)
        || schemas.any(|schema| meaning::any_schema(schema, &meaning::needs_more_than_safe_fixes))
}

/// Whether a keyword that has a finding is good JSON Schema all the same.
fn is_json_schema_only(keyword: Entry) -> bool {
    let value = keyword.value;
    match keyword.name {
        "items" => value.kind() == Kind::List,
        "additionalProperties" => {
            value.kind() == Kind::Map && value.parent().is_some_and(|it| it.get("properties").is_some())
        }
        "type" => {
            value.as_str() == Some("null") || value.ancestors().any(|it| it.key().and_then(Node::as_str) == Some("not"))
        }
        name => is_foreign(name),
    }
}

fn is_generators_habit(schema: Node) -> bool {
    schema.get("title").is_some()
        || schema.get("default").is_some_and(Node::is_null)
        || meaning::has_boolean_schema(schema)
}
