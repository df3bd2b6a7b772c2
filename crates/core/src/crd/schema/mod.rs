//! Is this a schema that a CRD can hold? One walk visits every schema; each file here judges one aspect of it.

mod defaults;
mod keywords;
mod lints;
mod lists;
mod map_keys;
mod root;
mod structure;

pub use defaults::UNPRUNED_DEFAULT;
pub use keywords::{CONFLICTING_KEYWORDS, FORBIDDEN_KEYWORD, INVALID_PATTERN, UNKNOWN_TYPE};
pub use lists::{INVALID_LIST_TYPE, NON_ATOMIC_SET, OPTIONAL_LIST_KEY};
pub use root::INVALID_ROOT;
pub use structure::{MISSING_ITEMS, MISSING_TYPE, NOT_STRUCTURAL, UNDECLARED_PROPERTY};

use super::shape;
use crate::decode::{self, Layout, Scope, Shape};
use crate::finding::has_errors;
use crate::path::{Path, Step};
use crate::schema::{Junctor, PROPERTY_NAMES, Schema, SchemaSet};
use crate::{Code, Feature, Features, Finding, rules};

pub static CODES: &[&Code] = &[
    &MISSING_TYPE,
    &UNKNOWN_TYPE,
    &MISSING_ITEMS,
    &NOT_STRUCTURAL,
    &UNDECLARED_PROPERTY,
    &FORBIDDEN_KEYWORD,
    &CONFLICTING_KEYWORDS,
    &INVALID_PATTERN,
    &root::INVALID_ROOT,
    &lists::INVALID_LIST_TYPE,
    &lists::NON_ATOMIC_SET,
    &lists::OPTIONAL_LIST_KEY,
    &map_keys::INVALID_PROPERTY_NAMES,
    &UNPRUNED_DEFAULT,
    &defaults::INVALID_DEFAULT,
    &lints::ENUM_TYPE_MISMATCH,
    &lints::DUPLICATE_ENUM_VALUE,
    &lints::DUPLICATE_BRANCH,
    &lints::REQUIRED_UNDECLARED,
    &lints::UNKNOWN_FORMAT,
    &lints::IMPOSSIBLE_BOUNDS,
    &lints::BOOLEAN_PROPERTY_NAME,
];

/// Checks one version's schema, CEL aside; `path` is at `openAPIV3Schema`, and `findings` has the decoder's.
/// True if the server would go on to compile its rules.
pub fn check(
    root: Schema,
    path: &Path,
    has_status: bool,
    context: rules::Context,
    findings: &mut Vec<Finding>,
) -> bool {
    let decoded = 0..findings.len();
    let mut walk =
        Walk { features: context.options.features, is_structural: true, has_defaults: false, findings: Vec::new() };
    root::check(root, path, has_status, &mut walk.findings);
    walk.visit(root, path, Place::ROOT);
    let is_decoded = !findings.iter().any(|found| {
        found.code == &decode::WRONG_TYPE && path.node().is_some_and(|node| node.span().contains(found.span.start))
    });
    let mut is_sound = walk.is_structural && is_decoded;
    findings.append(&mut merge_by_field(walk.findings));
    if is_sound && walk.has_defaults {
        let first = findings.len();
        defaults::check(root, path, context, findings);
        is_sound = !has_errors(&findings[first..]);
    }
    decode::drop_follow_ons(findings, decoded);
    is_sound
}

/// Whether resources can be judged by a schema without a flood of errors that are the schema's fault.
pub fn is_usable(root: Schema) -> bool {
    let Some(node) = root.node() else { return false };
    let (path, features) = (Path::root(node), Features::default().with(Feature::PropertyNames));
    let mut walk = Walk { features, is_structural: true, has_defaults: false, findings: Vec::new() };
    decode::check(
        &path,
        &shape::SCHEMA,
        Scope::new(Layout::Shape(&shape::SCHEMA), &path),
        features,
        &mut walk.findings,
    );
    // A keyword from elsewhere is harmless; a misspelt or misplaced one leaves a hole.
    let has_holes = walk
        .findings
        .iter()
        .any(|found| found.is_error() && (found.code == &decode::WRONG_TYPE || found.absence.is_some()));
    walk.visit(root, &path, Place::ROOT);
    walk.is_structural && !has_holes
}

/// The codes that the server no longer raises for a CRD once this schema is stored in it.
pub fn grandfathered(root: Schema, context: rules::Context) -> Vec<&'static Code> {
    let Some(node) = root.node() else { return Vec::new() };
    let mut findings = Vec::new();
    check(root, &Path::root(node), false, context, &mut findings);
    let late = [&UNKNOWN_TYPE, &lists::NON_ATOMIC_SET, &lists::OPTIONAL_LIST_KEY];
    let mut codes: Vec<_> = late.into_iter().filter(|code| findings.iter().any(|found| found.code == *code)).collect();
    codes.extend(defaults::has_unpruned(root).then_some(&UNPRUNED_DEFAULT));
    codes
}

/// Several of the server's rules can object to one keyword, which is still one thing to change.
fn merge_by_field(findings: Vec<Finding>) -> Vec<Finding> {
    let mut places = rustc_hash::FxHashMap::default();
    let mut merged: Vec<Finding> = Vec::with_capacity(findings.len());
    for finding in findings {
        let place = finding
            .causes
            .first()
            .map(|cause| *places.entry((finding.span, cause.field.clone())).or_insert(merged.len()));
        match place.and_then(|place| merged.get_mut(place)) {
            Some(first) => first.absorb(finding),
            None => merged.push(finding),
        }
    }
    merged
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Root,
    /// The schema of a field, of a map's values or of a list's items.
    Part,
    /// At or below a junctor's branch, where a schema may only constrain.
    Branch,
    /// A branch of the one `anyOf` that may have types: integer or string.
    TypedBranch,
    /// Below a keyword that is refused anyway.
    Aside,
}

#[derive(Clone, Copy)]
struct Place {
    role: Role,
    /// Within `apiVersion`, `kind` or `metadata` of the object or of an embedded resource.
    in_identity: bool,
    /// Where a default is not allowed, in words.
    bars_defaults: Option<&'static str>,
    /// This schema's `anyOf` may be the typed one.
    may_type_any_of: bool,
}

impl Place {
    const ROOT: Place = Place { role: Role::Root, in_identity: false, bars_defaults: None, may_type_any_of: true };

    fn part(self) -> Place {
        let role = if self.role == Role::Root { Role::Part } else { self.role };
        Place { role, may_type_any_of: role == Role::Part, ..self }
    }
}

struct Walk {
    features: Features,
    is_structural: bool,
    has_defaults: bool,
    findings: Vec<Finding>,
}

impl Walk {
    fn visit(&mut self, schema: Schema, path: &Path, place: Place) {
        self.judge(schema, path, place);
        if !schema.properties.is_empty() {
            let properties = path.get("properties");
            for (name, child) in schema.properties() {
                let mut inner = place.part();
                if (place.role == Role::Root || schema.embedded_resource)
                    && matches!(name, "apiVersion" | "kind" | "metadata")
                {
                    inner.in_identity = true;
                    inner.bars_defaults =
                        inner
                            .bars_defaults
                            .or((place.role == Role::Root)
                                .then_some("the object's own `apiVersion`, `kind` or `metadata`"));
                }
                let path = properties.child(Step::Key(name), child.node);
                lints::check_property_name(name, &path, &mut self.findings);
                self.visit(child, &path, inner);
            }
        }
        if let Some(items) = schema.items() {
            self.visit(items, &path.child(Step::Field("items"), items.node), place.part());
        }
        if let Some(values) = schema.values() {
            let bars_defaults = place.bars_defaults.or(place.in_identity.then_some("a map in `metadata`"));
            // In a branch the keyword itself is the fault.
            let role = if place.role == Role::Branch { Role::Aside } else { place.part().role };
            self.visit(
                values,
                &path.child(Step::Field("additionalProperties"), values.node),
                Place { role, bars_defaults, ..place.part() },
            );
        }
        if let Some(keys) = schema.property_names().filter(|_| self.features.has(Feature::PropertyNames)) {
            let path = path.child(Step::Field(PROPERTY_NAMES), keys.node);
            map_keys::check(schema, keys, &path, place.role == Role::Branch, &mut self.findings);
            self.visit(keys, &path, place.part());
        }
        if schema.junctors.is_some() {
            self.visit_branches(schema, path, place);
        }
        if schema.has_other_keywords {
            self.visit_refused(schema, path, place);
        }
    }

    #[inline(never)]
    fn judge(&mut self, schema: Schema, path: &Path, place: Place) {
        let findings = &mut self.findings;
        self.has_defaults |= schema.default.is_some();
        self.is_structural &= keywords::check(schema, path, place, findings);
        let first = findings.len();
        match place.role {
            Role::Root | Role::Part => structure::check(schema, path, place.role == Role::Root, findings),
            Role::Branch => structure::check_branch(schema, path, findings),
            Role::TypedBranch | Role::Aside => {}
        }
        self.is_structural &= findings.len() == first;
        lists::check(schema, path, findings);
        lints::check(schema, path, place.role, findings);
    }

    #[inline(never)]
    fn visit_branches(&mut self, schema: Schema, path: &Path, place: Place) {
        for junctor in Junctor::ALL.into_iter().filter(|&junctor| schema.branches(junctor).len() > 0) {
            let list = path.get(junctor.keyword());
            let role = match junctor {
                _ if place.role == Role::Aside => Role::Aside,
                Junctor::AnyOf if place.may_type_any_of && structure::is_int_or_string(schema) => Role::TypedBranch,
                _ => Role::Branch,
            };
            for (index, branch) in schema.branches(junctor).enumerate() {
                let may_type_any_of =
                    junctor == Junctor::AllOf && index == 0 && matches!(place.role, Role::Root | Role::Part);
                let path = if junctor == Junctor::Not { list } else { list.child(Step::Index(index), branch.node) };
                self.visit(branch, &path, Place { role, may_type_any_of, ..place });
            }
        }
    }

    /// The server looks into some keywords that it refuses, and its causes name what it finds there.
    #[inline(never)]
    fn visit_refused(&mut self, schema: Schema, path: &Path, place: Place) {
        for keyword in ["definitions", "dependencies", "items"] {
            let (holder, first) = (path.get(keyword), self.findings.len());
            let Some(node) = holder.node() else { continue };
            let named = node
                .entries()
                .filter(|_| keyword != "items")
                .map(|entry| holder.child(Step::Key(entry.name), Some(entry.value.id())));
            for inner in named.chain(holder.items()) {
                let Some(node) = inner.node().filter(|node| node.kind() == crdcheck_yaml::Kind::Map) else { continue };
                self.visit(
                    SchemaSet::read(&schema.set.source, node).root(),
                    &inner,
                    Place { role: Role::Aside, ..place },
                );
            }
            let within = self.findings.split_off(first);
            let refusal = self
                .findings
                .iter_mut()
                .rev()
                .find(|found| found.code == &FORBIDDEN_KEYWORD && found.node == holder.id);
            if let Some(refusal) = refusal {
                within.into_iter().for_each(|found| refusal.absorb(found));
            }
        }
    }
}

/// The keywords of a schema that the decoder keeps and that are not Go's zero value.
fn set_keywords<'a>(schema: Schema<'a>) -> impl Iterator<Item = (crdcheck_yaml::Entry<'a>, &'static Shape)> {
    let entries = schema.node().into_iter().flat_map(|node| node.entries());
    entries
        .filter_map(|entry| Some((entry, shape::SCHEMA.field(entry.name).filter(|shape| shape.is_set(entry.value))?)))
}
