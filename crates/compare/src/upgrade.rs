//! The update of one CRD.

use std::cell::Cell;

use crdcheck_checks::Context;
use crdcheck_checks::metadata::IMMUTABLE_FIELD;
use crdcheck_core::comparison::{BREAKING_CHANGE, POSSIBLE_BREAK, REMOVED_FROM_API};
use crdcheck_core::{Finding, wording};
use crdcheck_model::{Crd, crd_fields, decodes_alike};
use rustc_hash::FxHashSet;

use crate::api::{self, BEFORE};
use crate::data::{self, Json};
use crate::difference::{self, Change, Probe};
use crate::proof::{Outcome, Prover};
use crate::server::{Endpoint, Fault};
use crate::witness::{Evidence, Witness};

/// Searches for one CRD stop when they have judged this many bytes. Later changes get a warning.
const BUDGET: usize = 60_000_000;

pub struct Break {
    pub finding: Finding,
    pub witness: Option<Witness>,
}

impl From<Finding> for Break {
    fn from(finding: Finding) -> Break {
        Break { finding, witness: None }
    }
}

pub fn endpoint<'a>(crd: &'a Crd, name: &str, context: Context<'a>, spent: &'a Cell<usize>) -> Option<Endpoint<'a>> {
    let version = crd.version(name).filter(|version| version.served)?;
    Some(Endpoint { crd, version, definition: crd.definition(version)?, context, spent })
}

pub fn breaks(old: &Crd, new: &Crd, context: Context) -> Vec<Break> {
    let spec_type = crd_fields::CRD.field("spec");
    if spec_type.is_some_and(|go_type| decodes_alike(old.node().get("spec"), new.node().get("spec"), go_type)) {
        return Vec::new();
    }
    let refusals = refusals(old, new, context);
    let is_sound = refusals.iter().all(|finding| finding.code == &IMMUTABLE_FIELD) && old.kind == new.kind;
    let mut breaks: Vec<Break> = refusals.into_iter().chain(api::removals(old, new)).map(Break::from).collect();
    if !is_sound {
        return breaks;
    }
    let (spent, mut fruitless, removals) = (Cell::new(0), FxHashSet::default(), breaks.len());
    for version in old.versions() {
        let [before, after] = [old, new].map(|crd| endpoint(crd, &version.name, context, &spent));
        let (Some(before), Some(after)) = (before, after) else { continue };
        let prover = Prover::new(before, after);
        for change in difference::changes(before, after) {
            let key = search_key(&change);
            let is_hopeless = spent.get() >= BUDGET || key.as_ref().is_some_and(|key| fruitless.contains(key));
            let outcome = if is_hopeless { Outcome::Unsure } else { prover.prove(&change) };
            if let Outcome::Unsure = outcome {
                fruitless.extend(key);
            }
            let Some(found) = report(change, outcome, before, after) else { continue };
            // A subresource that is gone may have a witness too.
            let is_same = |other: &Break| {
                other.finding.code == &REMOVED_FROM_API
                    && other.finding.related[0].span == found.finding.related[0].span
            };
            match breaks[..removals].iter_mut().find(|it| is_same(it)) {
                Some(removal) => (removal.finding.help, removal.witness) = (found.finding.help, found.witness),
                None => breaks.push(found),
            }
        }
    }
    breaks
}

/// The search for a rule is the longest, and a CRD's versions often repeat it.
fn search_key(change: &Change) -> Option<(String, [Option<Json>; 3])> {
    let Probe::Rule(entry) = change.probe else { return None };
    let parts = [Some(entry), change.old.node(), change.new.node()];
    Some((change.message.clone(), parts.map(|part| part.map(data::from_node))))
}

/// Why the server would refuse the update.
fn refusals(old: &Crd, new: &Crd, context: Context) -> Vec<Finding> {
    let report = crdcheck_checks::crd::check(new, Some(old), context);
    let unforgiven = report.findings.into_iter().filter(|finding| !report.forgiven.contains(&finding.code));
    let errors = report.decoded.into_findings().into_iter().chain(unforgiven).filter(Finding::is_error);
    errors.map(|finding| Finding { fixes: Vec::new(), ..finding }).collect()
}

fn report(change: Change, outcome: Outcome, old: Endpoint, new: Endpoint) -> Option<Break> {
    let (code, help, witness) = match outcome {
        Outcome::Proven(evidence) => (&BREAKING_CHANGE, consequence(&change, &evidence, new), Some(evidence.witness)),
        Outcome::OnlyInStatus => {
            (&POSSIBLE_BREAK, "only writes to `/status` are affected, so check what the controller writes".into(), None)
        }
        Outcome::Unsure => {
            let unsure = "no object was found that this breaks, but there may be one";
            (&POSSIBLE_BREAK, change.caveat.unwrap_or(unsure).to_owned(), None)
        }
        Outcome::Compatible => (&POSSIBLE_BREAK, change.caveat?.to_owned(), None),
    };
    let finding = Finding::new(code, change.new_span, change.message).help(help);
    Some(Break { finding: finding.related_in(&old.crd.source, change.old_span, BEFORE), witness })
}

fn consequence(change: &Change, evidence: &Evidence, new: Endpoint) -> String {
    // Other changes may break the same witness, so the fault that is nearest to this one speaks.
    let distance = |fault: &&Fault| fault.place.len().abs_diff(change.place.len());
    let fault = evidence.after.faults.iter().min_by_key(distance);
    let effect = evidence.effect_on_stored(fault, new);
    match fault {
        Some(fault) => format!("the witness is refused ({}); {effect}", wording::shorten(&fault.message, 120)),
        None => format!("the witness is stored differently; {effect}"),
    }
}
