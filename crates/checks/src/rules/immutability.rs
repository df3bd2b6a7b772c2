//! The warning for `self == oldSelf` on a field that an update can remove and the next can add again.

use crdcheck_diagnostics::{Finding, wording};
use crdcheck_model::{Schema, text_of, value_span};
use crdcheck_yaml::Node;

use super::codes::REMOVABLE_IMMUTABLE_FIELD;
use super::guards::is_required;

pub fn check(root: Schema, findings: &mut Vec<Finding>) {
    visit(root, &mut Vec::new(), findings);
}

fn freezes(entry: Node) -> bool {
    let letters = || text_of(entry, "rule").bytes().filter(|byte| !byte.is_ascii_whitespace());
    letters().eq(*b"self==oldSelf") || letters().eq(*b"oldSelf==self")
}

/// `above` has the rules of the schemas around this one.
fn visit<'a>(schema: Schema<'a>, above: &mut Vec<&'a str>, findings: &mut Vec<Finding>) {
    // Nothing within a frozen value can be removed.
    if !schema.has_rules_within || schema.rules().any(freezes) {
        return;
    }
    let outer = above.len();
    above.extend(schema.rules().map(|entry| text_of(entry, "rule")));
    for (name, field) in schema.properties().filter(|(_, field)| field.has_rules_within) {
        if let Some(rule) = field.rules().find(|entry| freezes(*entry)).and_then(|entry| entry.get("rule")) {
            let written = crdcheck_cel::escape(name).unwrap_or_default();
            // A rule further up that names the field may well keep it there. Nobody removes a whole `spec`.
            let is_kept = is_required(schema, name)
                || field.default.is_some()
                || (schema.id == schema.set.root().id && matches!(name, "metadata" | "spec"))
                || above.iter().take(256).any(|rule| rule.contains(&*written));
            if !is_kept {
                let message =
                    format!("{} is optional, so two updates can change it: one removes it", wording::code(name));
                let help =
                    format!("require it, or give its parent the rule `has(self.{written}) == has(oldSelf.{written})`");
                let finding = Finding::new(&REMOVABLE_IMMUTABLE_FIELD, value_span(rule), message).help(help);
                findings.push(Finding { node: Some(rule.id()), ..finding.needs_whole() });
            }
        }
        visit(field, above, findings);
    }
    schema.items().into_iter().chain(schema.values()).for_each(|element| visit(element, above, findings));
    above.truncate(outer);
}
