//! Which CEL rules a set of examples has made fail.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crdcheck_checks::rules;
use crdcheck_diagnostics::{Finding, Source, wording};
use crdcheck_model::{Manifest, Origin, SharedDefinition, text_of, value_span};
use crdcheck_yaml::NodeId;

use crate::sources::Lookup;
use crate::testing::UNTESTED_RULE;
use crate::workspace::Workspace;

#[derive(Default)]
pub struct Coverage {
    /// By the name of the file that holds the rules.
    files: BTreeMap<String, Rules>,
}

struct Rules {
    source: Arc<Source>,
    /// By where each `rule` starts, with whether it has failed.
    by_start: BTreeMap<u32, (NodeId, bool)>,
}

impl Coverage {
    /// `found` is what [`Workspace::check_objects`] gave for the file. The rules that count are those of its CRDs, and
    /// of the CRD versions that govern its objects.
    pub fn add(&mut self, workspace: &Workspace, file: &Manifest, found: &[Finding]) {
        for crd in file.crds() {
            let served = crd.versions().iter().filter(|version| version.served);
            served.filter_map(|version| crd.definition(version)).for_each(|definition| self.add_rules(definition));
        }
        let resources = file.objects().filter(|object| !object.is_crd());
        for (api_version, kind) in BTreeSet::from_iter(resources.map(|object| (object.api_version, object.kind))) {
            if let Lookup::Found { definition, .. } = workspace.lookup(file, api_version, kind)
                && definition.origin == Origin::Crd
            {
                self.add_rules(&definition);
            }
        }
        let failures = found.iter().filter(|finding| finding.is_error() && rules::CODES.contains(&finding.code));
        for place in failures.filter_map(|finding| finding.related.first()) {
            let Some(rules) = place.source.as_ref().and_then(|source| self.files.get_mut(&source.name)) else {
                continue;
            };
            if let Some((_, (_, has_failed))) = rules.by_start.range_mut(..=place.span.start).next_back() {
                *has_failed = true;
            }
        }
    }

    fn add_rules(&mut self, definition: &SharedDefinition) {
        let source = &definition.schemas.source;
        let empty = || Rules { source: source.clone(), by_start: BTreeMap::new() };
        let rules = self.files.entry(source.name.clone()).or_insert_with(empty);
        for entry in definition.schemas.iter().flat_map(|schema| schema.rules()) {
            if let Some(rule) = entry.get("rule") {
                rules.by_start.entry(value_span(rule).start).or_insert((entry.id(), false));
            }
        }
    }

    /// How many rules have failed, and how many there are.
    pub fn counts(&self) -> (usize, usize) {
        let all = self.files.values().flat_map(|rules| rules.by_start.values());
        (all.clone().filter(|(_, has_failed)| *has_failed).count(), all.count())
    }

    /// For each file, a finding on each rule that has not failed.
    pub fn untested(&self) -> impl Iterator<Item = (&Source, Vec<Finding>)> {
        let of_file = |rules: &Rules| {
            let untested = rules.by_start.values().filter(|(_, has_failed)| !has_failed);
            let finding = |(id, _): &(NodeId, bool)| {
                let entry = rules.source.tree.node(*id);
                let message =
                    format!("no example makes the rule {} fail", wording::code(text_of(entry, "rule").trim()));
                Finding::new(&UNTESTED_RULE, value_span(entry.get("rule").unwrap_or(entry)), message)
            };
            untested.map(finding).collect::<Vec<_>>()
        };
        self.files.values().map(move |rules| (&*rules.source, of_file(rules))).filter(|(_, found)| !found.is_empty())
    }
}
