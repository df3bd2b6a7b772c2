//! Root causes: JSON Schema that generators write and a CRD cannot hold, each with its rewrite.
//!
//! The plain checks have already said what the server refuses. A root cause only takes over their findings, with
//! their severity and causes, so it can never add an error of its own.

mod bounds;
mod claims;
mod constant;
mod draft;
mod enumeration;
mod hoist;
mod infer;
mod keys;
mod merge;
mod null;
mod objects;
mod references;
mod rewrite;
mod tagged;
mod types;
mod unique;
mod wrapper;

use crdcheck_yaml::{Entry, Kind, Node};

use crate::schema::{PROPERTY_NAMES, Schema};
use crate::{Code, Finding, Options};
use claims::Claims;
use rewrite::{RootCause, Site};

pub static CODES: &[&Code] = &[
    &enumeration::ENUM_AS_ONE_OF,
    &constant::CONST_KEYWORD,
    &types::TYPE_LIST,
    &null::NULL_BRANCH,
    &types::INT_OR_STRING_UNION,
    &types::MIXED_TYPES,
    &wrapper::ALL_OF_WRAPPER,
    &tagged::TAGGED_UNION,
    &tagged::TYPED_BRANCHES,
    &references::SCHEMA_REF,
    &references::RECURSIVE_REF,
    &unique::UNIQUE_ITEMS,
    &objects::CLOSED_OBJECT,
    &bounds::NUMERIC_EXCLUSIVE_BOUND,
    &keys::PROPERTY_NAMES_KEYWORD,
];

const JUNCTORS: [&str; 3] = ["allOf", "anyOf", "oneOf"];

/// Folds the plain findings that one root cause explains into a single finding with a fix. `findings` holds
/// everything found in the CRD so far, the decoder's complaints included.
pub fn explain(root: Schema, options: Options, findings: &mut Vec<Finding>) {
    let Some(node) = root.node().filter(|_| !findings.is_empty()) else { return };
    let mut walk = Walk { claims: Claims::new(node.tree(), std::mem::take(findings)), references: Vec::new() };
    walk.visit(Site::root(node, options.features), None);
    references::explain(node, &walk.references, &mut walk.claims);
    *findings = walk.claims.finish();
}

/// How a keyword holds schemas.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    /// As the values of a map.
    Named,
    /// One, or a list of them.
    Direct,
}

fn holds(keyword: &str) -> Option<Holds> {
    match keyword {
        "properties" | "patternProperties" | "dependencies" | "dependentSchemas" => Some(Holds::Named),
        "items"
        | "additionalProperties"
        | "allOf"
        | "anyOf"
        | "oneOf"
        | "not"
        | PROPERTY_NAMES
        | "propertyNames"
        | "additionalItems"
        | "prefixItems"
        | "contains"
        | "if"
        | "then"
        | "else" => Some(Holds::Direct),
        _ => None,
    }
}

/// The schemas that a keyword holds, each with its property name if it has one.
fn subschemas<'a>(keyword: Entry<'a>) -> impl Iterator<Item = (Option<&'a str>, Node<'a>)> {
    let (how, value) = (holds(keyword.name), keyword.value);
    let named = (how == Some(Holds::Named)).then(|| value.entries().map(|entry| (Some(entry.name), entry.value)));
    let direct = (how == Some(Holds::Direct)).then(|| value.items().chain([value]).map(|node| (None, node)));
    named.into_iter().flatten().chain(direct.into_iter().flatten()).filter(|(_, node)| node.kind() == Kind::Map)
}

/// Whether any schema that a keyword holds, at any depth, has `wanted`.
fn has_within(keyword: Entry, wanted: &str) -> bool {
    subschemas(keyword)
        .any(|(_, schema)| schema.entries().any(|entry| entry.name == wanted || has_within(entry, wanted)))
}

struct Walk<'a> {
    claims: Claims<'a>,
    references: Vec<references::Reference<'a>>,
}

impl<'a> Walk<'a> {
    /// `waiting` is a junctor around here that cannot be rewritten until the references in it are inlined.
    fn visit(&mut self, site: Site<'a>, waiting: Option<(Node<'a>, Entry<'a>)>) {
        if !self.claims.may_lie_in(site.node) {
            return;
        }
        let mut has_reference = false;
        for keyword in site.node.entries() {
            let mut waiting = waiting;
            if keyword.name == "$ref" || references::is_store(keyword) {
                has_reference |= keyword.name == "$ref";
                self.references.push(references::Reference { site, keyword, waiting });
            } else if site.is_structural && JUNCTORS.contains(&keyword.name) && has_within(keyword, "$ref") {
                (has_reference, waiting) = (true, Some((site.node, keyword)));
            } else if self.explain(site, keyword) {
                continue;
            }
            for (name, child) in subschemas(keyword) {
                self.visit(site.child(keyword.name, name, child), waiting);
            }
        }
        if site.is_structural && !has_reference {
            self.claims.improve_missing_type(site.node, |finding| infer::offer_type(site, finding));
        }
    }

    /// True if a root cause stands for this keyword and all that it holds.
    #[inline(never)]
    fn explain(&mut self, site: Site<'a>, keyword: Entry<'a>) -> bool {
        let cause = match keyword.name {
            "allOf" | "anyOf" | "oneOf" if site.is_structural => self.junctor(site, keyword),
            "properties" | "items" | "description" => None,
            _ if !self.claims.any_on(keyword) => None,
            "type" if site.is_structural => types::type_list(site, keyword),
            "const" => Some(constant::explain(site, keyword)),
            "uniqueItems" => unique::explain(site, keyword),
            "additionalProperties" => objects::explain(site, keyword),
            "exclusiveMinimum" | "exclusiveMaximum" => bounds::explain(site, keyword),
            "propertyNames" => Some(keys::explain(site, keyword)),
            _ => None,
        };
        cause.is_some_and(|cause| self.claims.settle(site.node, keyword, cause))
    }

    fn junctor(&self, site: Site<'a>, keyword: Entry<'a>) -> Option<RootCause> {
        let branches = keyword.value;
        if branches.kind() != Kind::List || branches.is_empty() || branches.items().any(|it| it.kind() != Kind::Map) {
            return None;
        }
        let is_union = keyword.name != "allOf";
        let has_structure = self.claims.has_structure_in(keyword);
        if is_union && (has_structure || self.claims.any_in(keyword) || self.claims.lacks_type(site.node)) {
            let cause = enumeration::explain(site, keyword).or_else(|| types::int_or_string(site, keyword));
            if cause.is_some() {
                return cause;
            }
        }
        if !has_structure {
            None
        } else if is_union && branches.items().any(null::is_null_branch) {
            null::explain(site, keyword)
        } else if !is_union || branches.len() == 1 {
            Some(wrapper::explain(site, keyword))
        } else {
            tagged::explain(site, keyword)
        }
    }
}
