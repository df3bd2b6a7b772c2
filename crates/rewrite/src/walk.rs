//! The walk over a schema that looks for root causes.

use crdcheck_diagnostics::Finding;
use crdcheck_model::{Options, Schema};
use crdcheck_yaml::{Entry, Kind, Node};

use crate::claims::Claims;
use crate::codes::CODES;
use crate::keywords::{JUNCTORS, has_within, is_store, subschemas};
use crate::offer::Offers;
use crate::subschema::{RootCause, Subschema};
use crate::{
    bounds, constant, enumeration, infer, keys, meaning, null, objects, references, tagged, types, unique, wrapper,
};

/// Folds the plain findings that one root cause explains into a single finding with a fix. `findings` holds
/// everything found in the CRD so far, the decoder's complaints included.
pub fn explain(root: Schema, options: Options, findings: &mut Vec<Finding>) {
    let Some(node) = root.node() else { return };
    let suspects = root.set.iter().filter(|schema| meaning::may_differ(*schema)).filter_map(|schema| schema.node());
    findings.extend(suspects.filter_map(|schema| meaning::finding(schema.resolved())));
    if findings.is_empty() {
        return;
    }
    let claims = Claims::new(node.tree(), CODES, std::mem::take(findings));
    let mut walk = Walk { claims, references: Vec::new(), offers: Offers::new(node) };
    walk.visit(Subschema::root(node, options.features), None);
    references::explain(node, &walk.references, &mut walk.claims, &walk.offers);
    *findings = walk.claims.finish();
}

struct Walk<'a> {
    claims: Claims<'a>,
    references: Vec<references::Reference<'a>>,
    offers: Offers<'a>,
}

impl<'a> Walk<'a> {
    /// `waiting` is a junctor around here that cannot be rewritten until the references in it are inlined.
    fn visit(&mut self, subschema: Subschema<'a>, waiting: Option<(Node<'a>, Entry<'a>)>) {
        if !self.claims.may_lie_in(subschema.node) {
            return;
        }
        let mut has_reference = false;
        for keyword in subschema.node.entries() {
            let mut waiting = waiting;
            if keyword.name == "$ref" || is_store(keyword) {
                has_reference |= keyword.name == "$ref";
                self.references.push(references::Reference { subschema, keyword, waiting });
            } else if subschema.is_structural && JUNCTORS.contains(&keyword.name) && has_within(keyword, "$ref") {
                (has_reference, waiting) = (true, Some((subschema.node, keyword)));
            } else if self.explain(subschema, keyword) {
                continue;
            }
            for (name, child) in subschemas(keyword) {
                self.visit(subschema.child(keyword.name, name, child), waiting);
            }
        }
        if subschema.is_structural && !has_reference {
            self.claims
                .improve_missing_type(subschema.node, |finding| infer::offer_type(subschema, finding, &self.offers));
        }
        self.claims.improve_meaning(subschema.node, |finding| self.offers.rewrite(subschema, finding));
    }

    /// True if a root cause stands for this keyword and all that it holds.
    #[inline(never)]
    fn explain(&mut self, subschema: Subschema<'a>, keyword: Entry<'a>) -> bool {
        let cause = match keyword.name {
            "allOf" | "anyOf" | "oneOf" if subschema.is_structural => self.junctor(subschema, keyword),
            "properties" | "items" | "description" => None,
            _ if keyword.name != "default" && !self.claims.any_on(keyword) => None,
            "pattern" | "multipleOf" => {
                self.claims.improve_unfixed(keyword, |finding| self.offers.rewrite(subschema, finding));
                None
            }
            "default" => {
                self.claims.improve_unfixed(keyword, |finding| offer_to_drop_default(subschema, keyword, finding));
                None
            }
            "type" if subschema.is_structural => types::type_list(subschema, keyword),
            "const" => Some(constant::explain(subschema, keyword)),
            "uniqueItems" => unique::explain(subschema, keyword),
            "additionalProperties" => objects::explain(subschema, keyword),
            "exclusiveMinimum" | "exclusiveMaximum" => bounds::explain(subschema, keyword),
            "propertyNames" => Some(keys::explain(subschema, keyword)),
            _ => None,
        };
        let Some(mut cause) = cause else { return false };
        // Once a keyword that the server has been dropping takes effect, it may refuse what is stored.
        if matches!(keyword.name, "const" | "propertyNames") && self.claims.is_ignored(keyword) {
            cause.finding.fixes.iter_mut().for_each(|fix| fix.safe = false);
        }
        cause.finding = self.offers.rewrite(subschema, cause.finding);
        self.claims.settle(subschema.node, keyword, cause)
    }

    fn junctor(&self, subschema: Subschema<'a>, keyword: Entry<'a>) -> Option<RootCause> {
        let branches = keyword.value;
        if branches.kind() != Kind::List || branches.is_empty() || branches.items().any(|it| it.kind() != Kind::Map) {
            return None;
        }
        if types::has_only_examples_too_many(keyword) && !self.claims.lacks_type(subschema.node) {
            return None;
        }
        let is_union = keyword.name != "allOf";
        let has_structure = self.claims.has_structure_in(keyword);
        if is_union && (has_structure || self.claims.any_in(keyword) || self.claims.lacks_type(subschema.node)) {
            let cause = enumeration::explain(subschema, keyword).or_else(|| types::int_or_string(subschema, keyword));
            if cause.is_some() {
                return cause;
            }
        }
        if !has_structure {
            None
        } else if is_union && branches.items().any(null::is_null_branch) {
            null::explain(subschema, keyword)
        } else if !is_union || branches.len() == 1 {
            Some(wrapper::explain(subschema, keyword))
        } else {
            tagged::explain(subschema, keyword)
        }
    }
}

fn offer_to_drop_default(subschema: Subschema, default: Entry, finding: Finding) -> Finding {
    // Digits in quotes were meant as a number, and only their author knows in which base.
    let is_digits = default.value.as_str().is_some_and(|text| text.parse::<u64>().is_ok());
    if is_digits || !finding.is_error() || finding.code.name == "rule-error" {
        return finding;
    }
    let mut draft = subschema.draft();
    draft.remove(default.name);
    subschema.offer(finding, "Remove the default", false, draft)
}
