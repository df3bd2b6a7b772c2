//! One walk visits every schema, and hands it to the check of each aspect.

use crdcheck_diagnostics::{Finding, has_errors};
use crdcheck_model::{Feature, Features, Junctor, PROPERTY_NAMES, Path, Schema, SchemaSet, Step};
use crdcheck_yaml::Kind;

use super::keywords::{self, Refusal};
use super::nesting::{Nesting, Role};
use super::{examples, formats, lints, lists, map_keys, root, structure};

pub struct Walk {
    features: Features,
    pub is_structural: bool,
    pub has_defaults: bool,
    pub findings: Vec<Finding>,
}

impl Walk {
    /// `path` is at the root.
    pub fn run(root: Schema, path: &Path, has_status: bool, features: Features) -> Walk {
        let mut walk = Walk::new(features);
        root::check(root, path, has_status, &mut walk.findings);
        if root.property("metadata").is_some() {
            walk.add_structural(examples::on_metadata(&path.get("properties").key("metadata"), features.version()));
        }
        walk.visit(root, path, Nesting::ROOT);
        Walk { findings: merge_by_field(walk.findings), ..walk }
    }

    fn new(features: Features) -> Walk {
        Walk { features, is_structural: true, has_defaults: false, findings: Vec::new() }
    }

    fn add_structural(&mut self, findings: Vec<Finding>) {
        self.is_structural &= !has_errors(&findings);
        self.findings.extend(findings);
    }

    fn visit(&mut self, schema: Schema, path: &Path, nesting: Nesting) {
        self.judge(schema, path, nesting);
        if !schema.properties.is_empty() {
            let properties = path.get("properties");
            for (name, child) in schema.properties() {
                let mut inner = nesting.part();
                if (nesting.role == Role::Root || schema.embedded_resource)
                    && matches!(name, "apiVersion" | "kind" | "metadata")
                {
                    inner.in_identity = true;
                    inner.bars_defaults =
                        inner.bars_defaults.or((nesting.role == Role::Root)
                            .then_some("the object's own `apiVersion`, `kind` or `metadata`"));
                }
                let path = properties.child(Step::Key(name), child.node);
                lints::check_property_name(name, &path, &mut self.findings);
                self.visit(child, &path, inner);
            }
        }
        if let Some(items) = schema.items() {
            self.visit(items, &path.child(Step::Field("items"), items.node), nesting.part());
        }
        if let Some(values) = schema.values() {
            let bars_defaults = nesting.bars_defaults.or(nesting.in_identity.then_some("a map in `metadata`"));
            // In a branch the keyword itself is the fault.
            let role = if nesting.role == Role::Branch { Role::Aside } else { nesting.part().role };
            self.visit(
                values,
                &path.child(Step::Field("additionalProperties"), values.node),
                Nesting { role, bars_defaults, ..nesting.part() },
            );
        }
        if let Some(keys) = schema.property_names()
            && self.features.has(Feature::PropertyNames)
        {
            let path = path.child(Step::Field(PROPERTY_NAMES), keys.node);
            map_keys::check(schema, keys, &path, nesting.role == Role::Branch, &mut self.findings);
            self.visit(keys, &path, nesting.part());
        }
        if schema.junctors.is_some() {
            self.visit_branches(schema, path, nesting);
        }
    }

    #[inline(never)]
    fn judge(&mut self, schema: Schema, path: &Path, nesting: Nesting) {
        let version = self.features.version();
        self.has_defaults |= schema.default.is_some();
        self.is_structural &= keywords::check(schema, path, nesting, version, &mut self.findings);
        if schema.has_other_keywords {
            for Refusal { finding, holds_schemas, is_readable } in keywords::refusals(schema, path) {
                self.is_structural &= is_readable;
                let finding = match holds_schemas {
                    Some(keyword) => self.look_into(finding, schema, &path.get(keyword), nesting),
                    None => finding,
                };
                self.findings.push(finding);
            }
        }
        let mut structural_faults = Vec::new();
        match nesting.role {
            Role::Root | Role::Part => {
                structure::check(schema, path, nesting.role == Role::Root, &mut structural_faults)
            }
            Role::Branch => structure::check_branch(schema, path, version, &mut structural_faults),
            Role::TypedBranch | Role::Aside => {}
        }
        if !structural_faults.is_empty() {
            self.is_structural = false;
            self.findings.append(&mut structural_faults);
        }
        lists::check(schema, path, &mut self.findings);
        formats::check(schema, path, version, &mut self.findings);
        lints::check(schema, path, nesting.role, &mut self.findings);
    }

    #[inline(never)]
    fn visit_branches(&mut self, schema: Schema, path: &Path, nesting: Nesting) {
        let version = self.features.version();
        for junctor in Junctor::ALL.into_iter().filter(|&junctor| schema.branches(junctor).len() > 0) {
            let list = path.get(junctor.keyword());
            let role = match junctor {
                _ if nesting.role == Role::Aside => Role::Aside,
                Junctor::AnyOf if nesting.may_type_any_of && structure::is_int_or_string(schema, version) => {
                    Role::TypedBranch
                }
                _ => Role::Branch,
            };
            if role == Role::TypedBranch {
                self.add_structural(examples::in_int_or_string(&list, version));
            }
            for (index, branch) in schema.branches(junctor).enumerate() {
                let may_type_any_of =
                    junctor == Junctor::AllOf && index == 0 && matches!(nesting.role, Role::Root | Role::Part);
                let path = if junctor == Junctor::Not { list } else { list.child(Step::Index(index), branch.node) };
                self.visit(branch, &path, Nesting { role, may_type_any_of, ..nesting });
            }
        }
    }

    /// The server looks into some keywords that it refuses, and its causes name what it finds there.
    #[inline(never)]
    fn look_into(&mut self, mut refusal: Finding, schema: Schema, holder: &Path, nesting: Nesting) -> Finding {
        let mut aside = Walk::new(self.features);
        let entries = holder.node().into_iter().flat_map(|node| node.entries());
        let named = entries.map(|entry| holder.child(Step::Key(entry.name), Some(entry.value.id())));
        for inner in named.chain(holder.items()) {
            let Some(node) = inner.node().filter(|node| node.kind() == Kind::Map) else { continue };
            let schemas = SchemaSet::read(&schema.set.source, node);
            aside.visit(schemas.root(), &inner, Nesting { role: Role::Aside, ..nesting });
        }
        self.is_structural &= aside.is_structural;
        aside.findings.into_iter().for_each(|within| refusal.absorb(within));
        refusal
    }
}

/// Several of the server's rules can object to one keyword, which is still one thing to change.
fn merge_by_field(findings: Vec<Finding>) -> Vec<Finding> {
    let mut indexes = rustc_hash::FxHashMap::default();
    let mut merged: Vec<Finding> = Vec::with_capacity(findings.len());
    for finding in findings {
        let index = finding
            .causes
            .first()
            .map(|cause| *indexes.entry((finding.span, cause.field.clone())).or_insert(merged.len()));
        match index.and_then(|index| merged.get_mut(index)) {
            Some(first) => first.absorb(finding),
            None => merged.push(finding),
        }
    }
    merged
}
