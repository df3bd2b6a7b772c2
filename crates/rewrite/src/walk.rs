//! The walk over a schema that looks for root causes.

use crdcheck_diagnostics::Finding;
use crdcheck_model::{Options, Schema};
use crdcheck_yaml::{Entry, Kind, Node};

use crate::claims::Claims;
use crate::codes::CODES;
use crate::keywords::{JUNCTORS, has_within, is_store, subschemas};
use crate::subschema::{RootCause, Subschema};
use crate::{bounds, constant, enumeration, infer, keys, null, objects, references, tagged, types, unique, wrapper};

/// Folds the plain findings that one root cause explains into a single finding with a fix. `findings` holds
/// everything found in the CRD so far, the decoder's complaints included.
pub fn explain(root: Schema, options: Options, findings: &mut Vec<Finding>) {
    let Some(node) = root.node() else { return };
    let mut walk = Walk { claims: Claims::new(node.tree(), CODES, std::mem::take(findings)), references: Vec::new() };
    walk.visit(Subschema::root(node, options.features), None);
    references::explain(node, &walk.references, &mut walk.claims);
    *findings = walk.claims.finish();
}

struct Walk<'a> {
    claims: Claims<'a>,
    references: Vec<references::Reference<'a>>,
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
            self.claims.improve_missing_type(subschema.node, |finding| infer::offer_type(subschema, finding));
        }
    }

    /// True if a root cause stands for this keyword and all that it holds.
    #[inline(never)]
    fn explain(&mut self, subschema: Subschema<'a>, keyword: Entry<'a>) -> bool {
        let cause = match keyword.name {
            "allOf" | "anyOf" | "oneOf" if subschema.is_structural => self.junctor(subschema, keyword),
            "properties" | "items" | "description" => None,
            _ if !self.claims.any_on(keyword) => None,
            "type" if subschema.is_structural => types::type_list(subschema, keyword),
            "const" => Some(constant::explain(subschema, keyword)),
            "uniqueItems" => unique::explain(subschema, keyword),
            "additionalProperties" => objects::explain(subschema, keyword),
            "exclusiveMinimum" | "exclusiveMaximum" => bounds::explain(subschema, keyword),
            "propertyNames" => Some(keys::explain(subschema, keyword)),
            _ => None,
        };
        cause.is_some_and(|cause| self.claims.settle(subschema.node, keyword, cause))
    }

    fn junctor(&self, subschema: Subschema<'a>, keyword: Entry<'a>) -> Option<RootCause> {
        let branches = keyword.value;
        if branches.kind() != Kind::List || branches.is_empty() || branches.items().any(|it| it.kind() != Kind::Map) {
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
