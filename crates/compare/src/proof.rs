//! From a change to a witness: find a value that it breaks, build an object around it, and run that through both CRDs.

use std::ops::ControlFlow;

use crdcheck_model::Schema;
use crdcheck_regex::Sought;

use crate::data::{self, Json, Step, field};
use crate::difference::{Change, Probe, Sign};
use crate::search::{self, Hints, Samples, Variants};
use crate::server::{Endpoint, Fault, Verdict};
use crate::witness::{Evidence, Witness};
use crate::{logic, shape};

/// In bytes judged: for finding values, and again for each later stage.
const BUDGET: usize = 400_000;
/// How many broken values may fail to fit into an object before the search ends.
const MAX_MISFITS: usize = 8;
/// How many values that both schemas refuse are mended, in case the old one then accepts them.
const MAX_MENDED: usize = 8;
/// How many values are paired with each other to try a transition rule.
const MAX_STATES: usize = 60;

pub enum Outcome {
    Proven(Box<Evidence>),
    /// Values break, but only when they are written to `/status`.
    OnlyInStatus,
    Unsure,
    Compatible,
}

pub struct Prover<'a> {
    samples: Samples<'a>,
    old: Endpoint<'a>,
    new: Endpoint<'a>,
}

fn mend_sample<'a>(samples: &Samples<'a>, schema: Schema<'a>, value: Json) -> Option<Json> {
    search::mend(samples, schema, value, &|value| samples.endpoint.judge(schema, value, None).faults, &|_| true)
}

impl<'a> Prover<'a> {
    pub fn new(old: Endpoint<'a>, new: Endpoint<'a>) -> Prover<'a> {
        Prover { samples: Samples::new(old, mend_sample), old, new }
    }

    pub fn prove(&self, change: &Change<'a>) -> Outcome {
        let mut trial = Trial { prover: self, change, outcome: Outcome::Compatible, misfits: 0, refused: Vec::new() };
        self.renew_budget();
        // A rule that cannot be exhausted would use all of it, and most that break do so in the first few tries.
        if matches!(change.probe, Probe::Rule(_)) && trial.hints().is_broad {
            self.samples.limit.set(self.samples.limit.get() - BUDGET / 2);
        }
        let is_complete = trial.try_creates();
        trial.try_mended();
        if let Probe::Rule(entry) = change.probe
            && !trial.is_over()
            && logic::term_of(entry).is_some_and(|rule| rule.mentions("oldSelf"))
        {
            self.renew_budget();
            trial.try_updates();
        }
        let has_failed = self.samples.has_failed.get() && !matches!(change.probe, Probe::Nothing);
        match trial.outcome {
            Outcome::Compatible if !is_complete || has_failed => Outcome::Unsure,
            outcome => outcome,
        }
    }

    fn renew_budget(&self) {
        self.samples.limit.set(self.old.spent.get().saturating_add(BUDGET));
    }

    /// A whole object that the old CRD accepts, in which `keeps` holds for what is at the place.
    fn build(&self, mut object: Json, place: &[Step], value: &Json, keeps: &dyn Fn(&Json) -> bool) -> Option<Json> {
        let root = self.old.root();
        self.samples.put(root, &mut object, place, Some(value));
        let keeps = |object: &Json| data::get(object, place).is_some_and(|found| found == value || keeps(found));
        search::mend(&self.samples, root, object, &|object| self.old.submit(object, None).faults, &keeps)
    }
}

/// The search for one change.
struct Trial<'t, 'a> {
    prover: &'t Prover<'a>,
    change: &'t Change<'a>,
    outcome: Outcome,
    misfits: usize,
    /// Values that the change breaks, but that the old schema refuses too.
    refused: Vec<Json>,
}

impl Trial<'_, '_> {
    fn is_over(&self) -> bool {
        matches!(self.outcome, Outcome::Proven(_) | Outcome::OnlyInStatus) || self.misfits >= MAX_MISFITS
    }

    fn flow(&self) -> ControlFlow<()> {
        if self.is_over() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn hints(&self) -> Hints {
        let (mut hints, Change { old, new, .. }) = (Hints::default(), self.change);
        match self.change.probe {
            Probe::Rule(entry) => logic::term_of(entry).iter().for_each(|rule| hints.add_rule(rule)),
            Probe::Junctors => [*new, *old].into_iter().for_each(|schema| hints.add_junctors(schema)),
            _ => hints.add_keywords(*new),
        }
        hints
    }

    /// Says whether the values that were tried stand for all values.
    fn try_creates(&mut self) -> bool {
        let (samples, Change { old, new, probe, .. }) = (&self.prover.samples, self.change);
        let (old, hints) = (*old, self.hints());
        let is_finite = old.allowed.is_some() || old.ty == crdcheck_model::Type::Boolean;
        let mut is_complete = true;
        let mut found = |sought| {
            is_complete &= sought != Sought::GaveUp;
            if let Sought::Found(text) = sought { Some(Json::from(text)) } else { None }
        };
        let mut values: Vec<Json> = match probe {
            Probe::Nothing => return true,
            Probe::Values | Probe::Rule(_) | Probe::Junctors => Vec::new(),
            Probe::Length(least, most) => found(search::text(old, &[], &[], *least..=*most)).into_iter().collect(),
            Probe::Unmatched => {
                let members = search::exactly(new.enum_values().filter_map(|member| member.as_str()));
                let is_about_enum = matches!(self.change.sign, Sign::Fault("not-in-enum"));
                let avoided = Vec::from_iter(if is_about_enum { members.as_ref() } else { shape::pattern(*new) });
                let lengths = if shape::allows(old, crdcheck_model::Type::String) { vec![1, 0] } else { Vec::new() };
                lengths
                    .into_iter()
                    .filter_map(|least| found(search::text(old, &[], &avoided, least..=usize::MAX)))
                    .collect()
            }
            Probe::Items(count) => {
                let list = samples.list(old, *count);
                is_complete = list.is_some();
                list.into_iter().collect()
            }
            Probe::Fields(count) => {
                is_complete = *count <= 10_000;
                (count.saturating_sub(2)..=*count).map(|count| samples.object(old, count)).collect()
            }
            Probe::Duplicates => {
                let fields = old.items().into_iter().flat_map(Schema::properties).map(|(name, _)| name);
                let names = old.list_map_keys.iter().map(|key| &**key).chain(fields.take(16));
                search::near_duplicates(samples, old, &names.map(str::to_owned).collect::<Vec<_>>())
            }
            Probe::Present(step) => {
                let value = samples.of(shape::child(old, step).unwrap_or(shape::anything()));
                vec![samples.with(old, std::slice::from_ref(step), Some(&value))]
            }
            Probe::Absent(step) => {
                [None, Some(&Json::Null)].map(|value| samples.with(old, std::slice::from_ref(step), value)).into()
            }
            Probe::Given(place, values) => values.iter().map(|value| samples.with(old, place, Some(value))).collect(),
        };
        if matches!(probe, Probe::Length(..) | Probe::Unmatched) {
            values.extend(search::scalars(old, &hints));
            values.extend((!is_finite).then(|| samples.of(old)));
        }
        if values.iter().try_for_each(|value| self.try_create(value)).is_break() {
            return false;
        }
        if matches!(probe, Probe::Values | Probe::Rule(_) | Probe::Junctors) {
            let sample = samples.of(old);
            let variants = Variants::new(samples, old, &hints, &sample);
            // Other keywords judge the value as a whole, so its parts need not vary.
            is_complete = if matches!(probe, Probe::Values) {
                let options = variants.slots.iter().take(1).flat_map(|slot| slot.options.iter().flatten());
                [&sample].into_iter().chain(options).try_for_each(|value| self.try_create(value)).is_continue()
            } else {
                variants.each(&sample, &mut |value| self.try_create(value))
            };
        }
        let is_open_ended = match probe {
            Probe::Rule(entry) => {
                hints.is_broad && (!is_finite || logic::term_of(*entry).is_none_or(|it| it.mentions("oldSelf")))
            }
            Probe::Junctors => hints.is_broad && !is_finite,
            _ => matches!(self.change.sign, Sign::Fault("format-mismatch")) && !is_finite,
        };
        is_complete && !is_open_ended && !samples.is_spent()
    }

    /// Whether the new schema refuses the value, or stores it differently, because of this change.
    fn breaks(&self, value: &Json, previous: Option<&Json>) -> bool {
        let Change { old, new, sign, .. } = self.change;
        if let Sign::Whole(..) = sign {
            return true;
        }
        let after = self.prover.new.judge(*new, value, previous);
        let has = |code: &str| after.faults.iter().any(|fault| fault.code == code && fault.place.is_empty());
        match sign {
            Sign::Fault(code) => has(code),
            Sign::AtMost(code, bound) => has(code) && magnitude(&after.stored) <= *bound,
            Sign::AtLeast(code, bound) => has(code) && magnitude(&after.stored) >= bound.min(bound.trunc()),
            Sign::Duplicate => after.faults.iter().any(|it| it.code == "duplicate-item" && it.place.len() <= 2),
            Sign::Missing(name) => after.stored.is_object() && after.stored.get(name).is_none(),
            Sign::Rule(entry) => after.faults.iter().any(|fault| fault.is_from(*entry)),
            Sign::Junctors => !after.passes_junctors,
            Sign::Child(step) => {
                let (before, place) = (self.prover.old.judge(*old, value, None), std::slice::from_ref(step));
                let (was, is) = (data::get(&before.stored, place), data::get(&after.stored, place));
                let is_refused_null = is == Some(&Json::Null) && after.faults.iter().any(|it| it.place.len() == 1);
                is_refused_null || !shape::is_stored_alike(shape::child(*old, step), was, is)
            }
            Sign::Whole(..) => true,
        }
    }

    fn try_create(&mut self, value: &Json) -> ControlFlow<()> {
        if self.breaks(value, None) {
            let before = self.prover.old.judge(self.change.old, value, None);
            if before.is_accepted() {
                self.try_in_object(value, None);
            } else {
                self.note_refusal(value, &before);
            }
        }
        self.flow()
    }

    /// A format or a rule that is not simple may let a value like this one through.
    fn note_refusal(&mut self, value: &Json, before: &Verdict) {
        let is_final = |fault: &Fault| {
            let around =
                (0..=fault.place.len()).filter_map(|length| shape::at(self.change.old, &fault.place[..length]));
            match around.flat_map(Schema::rules).find(|entry| fault.is_from(*entry)) {
                Some(entry) => logic::term_of(entry).is_some_and(|rule| logic::is_simple(&rule)),
                None => fault.code != "format-mismatch",
            }
        };
        if !before.faults.iter().any(is_final) {
            self.outcome = Outcome::Unsure;
        }
        if self.refused.len() < MAX_MENDED {
            self.refused.push(value.clone());
        }
    }

    fn try_mended(&mut self) {
        let (Prover { samples, old, .. }, schema) = (self.prover, self.change.old);
        if matches!(self.change.sign, Sign::Whole(..)) && !matches!(self.change.probe, Probe::Present(_)) {
            return;
        }
        samples.limit.set(old.spent.get().saturating_add(BUDGET / 2));
        for value in std::mem::take(&mut self.refused) {
            if self.is_over() {
                return;
            }
            let faults_of = |value: &Json| old.judge(schema, value, None).faults;
            if let Some(value) = search::mend(samples, schema, value, &faults_of, &|value| self.breaks(value, None)) {
                self.try_in_object(&value, None);
            }
        }
    }

    fn try_updates(&mut self) {
        let (Prover { samples, old, .. }, schema) = (self.prover, self.change.old);
        let (mut hints, sample, mut states) = (self.hints(), samples.of(schema), Vec::new());
        hints.add_rules(schema);
        Variants::new(samples, schema, &hints, &sample).each(&sample, &mut |value| {
            if !states.contains(value) && samples.accepts(schema, value) {
                states.push(value.clone());
            }
            if states.len() < 8 * MAX_STATES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        // Every state is paired with the first few, and the first ones with each other.
        let with_first = (0..states.len()).flat_map(|b| (0..=b.min(1)).map(move |a| (a, b)));
        let among_first = (0..states.len().min(MAX_STATES)).flat_map(|b| (2..=b).map(move |a| (a, b)));
        samples.limit.set(old.spent.get().saturating_add(3 * BUDGET));
        for (a, b) in with_first.chain(among_first).flat_map(|(a, b)| [(a, b), (b, a)]) {
            if self.is_over() || samples.is_spent() {
                return;
            }
            let (previous, value) = (Some(&states[a]), &states[b]);
            if self.breaks(value, previous) && old.judge(schema, value, previous).is_accepted() {
                self.try_in_object(value, previous);
            }
        }
    }

    /// A create and an update leave `status` alone, but they still refuse fields that are unknown there.
    fn is_in_status(&self) -> bool {
        let Change { place, probe, .. } = self.change;
        let is_removal = matches!(probe, Probe::Present(_));
        self.prover.new.definition.has_status && place.first() == Some(&field("status")) && !is_removal
    }

    fn try_in_object(&mut self, value: &Json, previous: Option<&Json>) {
        let (prover, Change { place, sign, .. }) = (self.prover, self.change);
        let is_whole = matches!(sign, Sign::Whole(..));
        if self.is_in_status() {
            if !is_whole {
                self.outcome = Outcome::OnlyInStatus;
            }
            return;
        }
        let limit = prover.samples.limit.get();
        prover.renew_budget();
        let keeps = |found: &Json| !is_whole && previous.is_none() && self.breaks(found, None);
        let witness = prover.build(prover.samples.of(prover.old.root()), place, value, &keeps).and_then(|object| {
            let Some(previous) = previous else { return Some(Witness { object, previous: None }) };
            Some(Witness { previous: Some(prover.build(object.clone(), place, previous, &|_| false)?), object })
        });
        prover.samples.limit.set(limit);
        match witness.and_then(|witness| Evidence::gather(witness, prover.old, prover.new)) {
            Some(evidence) if evidence.shows_a_break(prover.old) && self.is_to_blame(&evidence) => {
                self.outcome = Outcome::Proven(Box::new(evidence));
            }
            Some(_) if is_whole => {}
            _ => (self.outcome, self.misfits) = (Outcome::Unsure, self.misfits + 1),
        }
    }

    fn is_to_blame(&self, Evidence { before, after, .. }: &Evidence) -> bool {
        let Sign::Whole(codes, place) = &self.change.sign else { return true };
        let is_changed = |place: &Vec<Step>| {
            let (was, is) = (data::get(&before.stored, place), data::get(&after.stored, place));
            !shape::is_stored_alike(shape::at(self.prover.old.root(), place), was, is)
        };
        after.faults.iter().any(|fault| codes.contains(&fault.code)) || place.as_ref().is_some_and(is_changed)
    }
}

/// A number, or the size of anything else.
fn magnitude(value: &Json) -> f64 {
    match value {
        Json::String(text) => text.chars().count() as f64,
        Json::Array(items) => items.len() as f64,
        Json::Object(fields) => fields.len() as f64,
        _ => value.as_f64().unwrap_or_default(),
    }
}
