//! `allOf`, `anyOf`, `oneOf` and `not`: the server's verdict and causes, with a message that says what to change.

use crdcheck_diagnostics::{Cause, Code, Example, Finding, Reason, Severity, wording};
use crdcheck_model::{Data, Junctor, Path, Schema, Step, Type, Value, key_span};
use crdcheck_order::Order;

use super::scalar::{mistyped, not_in_enum};
use super::validate::{Validator, Voice};
use super::violation::{Unmet, Violation};

pub static NO_MATCHING_BRANCH: Code = Code {
    name: "branch-mismatch",
    severity: Severity::Error,
    summary: "A value fits too few or too many branches of `oneOf`, `anyOf` or `not`.",
    explanation: "When the branches only choose between fields, the message names them. Otherwise the branch that \
        comes closest is taken as meant, and its fault is reported at its own spot, under that fault's own code.",
    example: Example::Resource {
        schema: "type: object\nproperties:\n  git: {type: string}\n  oci: {type: string}\noneOf:\n  - required: [git]\n  - required: [oci]",
        bad: "git: example.com/repo\noci: example.com/image",
        good: "git: example.com/repo",
    },
};

/// How one branch fared.
#[derive(Clone, Copy)]
struct Trial<'a> {
    schema: Schema<'a>,
    faults: usize,
    tests: usize,
}

// These functions recurse as deep as a schema nests. What words a fault is never inlined into them, since its locals
// would make each frame so large that the deepest schema overflows a browser's stack.
impl Validator<'_> {
    pub fn check_junctors(&mut self, schema: Schema, value: Value, path: &Path) {
        let (faults, first) = (self.faults, self.violations.len());
        schema.branches(Junctor::AllOf).for_each(|branch| self.keywords(branch, value, None, path));
        if self.faults > faults {
            self.add_causes(first, Vec::new());
        }
        for junctor in [Junctor::AnyOf, Junctor::OneOf] {
            if schema.branches(junctor).len() > 0 {
                self.check_choice(schema, junctor, value, path);
            }
        }
        for branch in schema.branches(Junctor::Not) {
            if self.try_branch(branch, value, path).faults == 0 {
                self.report_exclusion(schema, branch, value, path);
            }
        }
    }

    #[inline(never)]
    fn report_exclusion(&mut self, schema: Schema, branch: Schema, value: Value, path: &Path) {
        let first = self.violations.len();
        self.fail(|| pointing_at(excluded(branch, value, path).map(Finding::needs_whole), schema, Junctor::Not));
        self.add_causes(first, Vec::new());
    }

    #[inline(never)]
    fn check_choice(&mut self, schema: Schema, junctor: Junctor, value: Value, path: &Path) {
        let (mut passes, mut passed, mut closest) = (0, None, None::<Trial>);
        for branch in schema.branches(junctor) {
            let trial = self.try_branch(branch, value, path);
            if trial.faults == 0 {
                (passes, passed) = (passes + 1, Some(trial));
                if junctor == Junctor::AnyOf {
                    break;
                }
            } else if closest.is_none_or(|closest| trial.tests > closest.tests) {
                closest = Some(trial);
            }
        }
        if passes > 0 {
            closest = None;
        }
        let counted = if passes == 1 { passed } else { closest };
        self.tests += counted.map_or(0, |trial| trial.tests);
        self.faults += usize::from(passes != 1);
        if passes == 1 || self.voice == Voice::Quiet {
            return;
        }

        let servers =
            closest.map(|trial| self.report_branch(trial.schema, Voice::Plain, value, path)).unwrap_or_default();
        let causes = servers.iter().flat_map(|violation| violation.finding.causes.clone()).collect();
        let explained = match self.voice {
            Voice::Plain if passes == 0 => servers,
            _ => self.explain(schema, junctor, value, path),
        };
        let first = self.violations.len();
        // Another file or a default could add what selects another branch.
        let is_open = matches!(value.data, Data::Object(_) | Data::List(_));
        let without_causes = |finding| Finding { causes: Vec::new(), needs_whole: is_open, ..finding };
        self.violations.extend(explained.into_iter().map(|violation| violation.map(without_causes)));
        self.add_causes(first, causes);
    }

    /// The server names no field for a junctor's own failure.
    #[inline(never)]
    fn add_causes(&mut self, index: usize, causes: Vec<Cause>) {
        if let Some(Violation { finding, .. }) = self.violations.get_mut(index) {
            finding.causes.push(Cause { field: self.base.field(), reason: Reason::Invalid });
            finding.causes.extend(causes);
        }
    }

    fn try_branch<'a>(&mut self, schema: Schema<'a>, value: Value, path: &Path) -> Trial<'a> {
        self.aside(schema, Voice::Quiet, value, path)
    }

    fn report_branch(&mut self, schema: Schema, voice: Voice, value: Value, path: &Path) -> Vec<Violation> {
        let first = self.violations.len();
        self.aside(schema, voice, value, path);
        self.violations.split_off(first)
    }

    fn aside<'a>(&mut self, schema: Schema<'a>, voice: Voice, value: Value, path: &Path) -> Trial<'a> {
        let outer = (self.voice, self.faults, self.tests);
        (self.voice, self.faults, self.tests) = (voice, 0, 0);
        self.keywords(schema, value, None, path);
        let trial = Trial { schema, faults: self.faults, tests: self.tests };
        (self.voice, self.faults, self.tests) = outer;
        trial
    }

    /// Never empty.
    #[inline(never)]
    fn explain(&mut self, schema: Schema, junctor: Junctor, value: Value, path: &Path) -> Vec<Violation> {
        let trials: Vec<Trial> = schema.branches(junctor).map(|branch| self.try_branch(branch, value, path)).collect();
        let branches: Vec<Schema> = trials.iter().map(|trial| trial.schema).collect();
        let passing: Vec<usize> = (0..trials.len()).filter(|&index| trials[index].faults == 0).collect();
        let whole =
            choice_of_fields(&branches, junctor, value, path).map(Violation::from).or_else(|| match passing.len() {
                0 => choice_of_values(&branches, value, path),
                _ => {
                    let numbers = wording::all(passing.iter().map(|index| (index + 1).to_string()));
                    let message =
                        format!("{} fits branches {numbers} of its `oneOf`, and may fit only one", path.label());
                    Some(path.finding(&NO_MATCHING_BRANCH, message).into())
                }
            });
        if let Some(violation) = whole {
            return vec![pointing_at(violation, schema, junctor)];
        }

        let rank = |trial: &&Trial| (affinity(trial.schema, value), std::cmp::Reverse(trial.faults), trial.tests);
        let Some(meant) = trials.iter().rev().max_by_key(rank) else { return Vec::new() };
        let mut violations = self.report_branch(meant.schema, self.voice, value, path);
        let is_scalar = !matches!(value.data, Data::Object(_) | Data::List(_));
        if let Some(Violation { finding, .. }) = violations.first_mut()
            && finding.help.is_none()
            && is_scalar
        {
            let others = branches.iter().filter(|branch| branch.id != meant.schema.id).take(3);
            let firsts =
                others.filter_map(|&other| self.report_branch(other, Voice::Plain, value, path).into_iter().next());
            let demands = firsts.filter_map(|violation| Some(violation.unmet?.demand));
            finding.help =
                Some(wording::either(demands)).filter(|list| !list.is_empty()).map(|list| format!("or it may {list}"));
        }
        violations.into_iter().map(|violation| pointing_at(violation, schema, junctor)).collect()
    }
}

fn pointing_at(violation: Violation, schema: Schema, junctor: Junctor) -> Violation {
    let Some(list) = schema.keyword(junctor.keyword()) else { return violation };
    let message = format!("the `{}` that asks for this", junctor.keyword());
    violation.map(|finding| finding.related_in(&schema.set.source, key_span(list), message))
}

/// The signs that an author had this branch in mind: first a tag that it allows, then the fields that it requires.
fn affinity(branch: Schema, value: Value) -> (isize, usize) {
    let tags = branch.properties().filter(|(_, property)| property.allowed.is_some()).filter_map(|(name, property)| {
        let tag = value.get(name)?.as_str()?;
        Some(if property.enum_values().any(|member| member.as_str() == Some(tag)) { 1 } else { -1 })
    });
    (tags.sum(), branch.required.iter().filter(|name| value.get(name).is_some()).count())
}

fn says_only(schema: Schema, allowed: &[&str]) -> bool {
    schema.node().is_some_and(|node| node.entries().all(|entry| allowed.contains(&entry.name)))
}

/// When each branch just requires some fields, and perhaps rules out the others.
fn choice_of_fields(branches: &[Schema], junctor: Junctor, value: Value, path: &Path) -> Option<Finding> {
    let chooses = |branch: &Schema| {
        !branch.required.is_empty()
            && says_only(*branch, &["required", "properties", "not"])
            && branch.properties().all(|(_, property)| says_only(property, &[]))
    };
    if !branches.iter().all(chooses) {
        return None;
    }
    let has = |name: &str| value.get(name).is_some();
    // What every branch requires is no part of the choice.
    let is_common = |name: &str| branches.len() > 1 && branches.iter().all(|branch| branch.requires(name));
    let own = |branch: &Schema| {
        branch.required.iter().map(|name| name.to_string()).filter(|name| !is_common(name)).collect::<Vec<_>>()
    };
    let options: Vec<Vec<String>> = branches.iter().take(100).map(own).collect();
    if options.iter().any(Vec::is_empty) {
        return None;
    }
    let label = |option: &Vec<String>| option.iter().map(|name| wording::code(name)).collect::<Vec<_>>().join(" with ");
    let chosen: Vec<_> = options.iter().filter(|option| option.iter().all(|name| has(name))).collect();
    let found = match (chosen.len(), options.len()) {
        (0, _) if options.iter().flatten().any(|name| has(name)) => return None,
        (1, _) => return None,
        (0, 2) => "neither".to_owned(),
        (0, _) => "none".to_owned(),
        (2, 2) => "both".to_owned(),
        _ => wording::all(chosen.iter().copied().map(label)),
    };
    let amount = if junctor == Junctor::OneOf || !chosen.is_empty() { "exactly" } else { "at least" };
    let message = format!("set {amount} one of {}; found {found}", wording::list(options.iter().map(label)));
    Some(marking(path.finding(&NO_MATCHING_BRANCH, message), chosen.iter().map(|option| &*option[0]), value, path))
}

/// Puts the finding on the last of these fields and relates the others.
fn marking<'n>(finding: Finding, names: impl Iterator<Item = &'n str>, value: Value, path: &Path) -> Finding {
    let written = names.filter_map(|name| Some((key_span(path.tree.node(value.get(name)?.node?)), name)));
    let mut keys: Vec<_> = written.collect();
    keys.order();
    let Some((last, _)) = keys.pop() else { return finding };
    keys.into_iter().fold(finding.at(last), |finding, (span, name)| {
        finding.related(span, format!("{} is set here", wording::code(name)))
    })
}

/// When the branches together amount to one list of types, of values, or of tags.
fn choice_of_values(branches: &[Schema], value: Value, path: &Path) -> Option<Violation> {
    if branches.iter().all(|branch| branch.ty != Type::Unset && says_only(*branch, &["type"])) {
        return Some(mistyped(&branches.iter().map(|branch| branch.ty).collect::<Vec<_>>(), value, path));
    }
    if branches.iter().all(|branch| branch.allowed.is_some() && says_only(*branch, &["enum"])) {
        let members: Vec<_> = branches.iter().flat_map(|branch| branch.enum_values()).collect();
        return Some(not_in_enum(&members, members.len(), value, false, path));
    }
    branches[0].properties().find_map(|(name, _)| {
        let tags = branches.iter().map(|branch| branch.property(name).filter(|tag| tag.allowed.is_some()));
        let members: Vec<_> = tags.collect::<Option<Vec<_>>>()?.into_iter().flat_map(Schema::enum_values).collect();
        let tag = value.get(name).filter(|tag| tag.as_str().is_some())?;
        let is_unknown = members.iter().all(|member| member.as_str() != tag.as_str());
        is_unknown.then(|| not_in_enum(&members, members.len(), tag, false, &path.child(Step::Field(name), tag.node)))
    })
}

/// For a value that fits a `not`.
fn excluded(mut branch: Schema, value: Value, path: &Path) -> Violation {
    let finding = |message| path.finding(&NO_MATCHING_BRANCH, message);
    if says_only(branch, &["anyOf"]) {
        let is_met =
            |one: &Schema| !one.required.is_empty() && one.required.iter().all(|name| value.get(name).is_some());
        branch = branch.branches(Junctor::AnyOf).find(is_met).unwrap_or(branch);
    }
    if matches!(value.data, Data::Object(_)) && !branch.required.is_empty() && says_only(branch, &["required"]) {
        let names = || branch.required.iter().map(|name| &**name);
        let manner = if branch.required.len() == 1 { "here" } else { "together" };
        let message = format!("{} must not be set {manner}", wording::all(names().map(wording::code)));
        return marking(finding(message), names(), value, path).into();
    }
    let (label, found) = (path.label(), value.describe(path.tree));
    match branch.pattern.as_deref() {
        Some(Ok(pattern)) if says_only(branch, &["pattern"]) => {
            Violation::unmet(path, format!("not match {}", wording::code(pattern.as_str())), found, finding)
        }
        _ if matches!(value.data, Data::Object(_) | Data::List(_)) => {
            finding(format!("{label} fits the schema that its `not` rules out")).into()
        }
        _ => {
            let demand = format!("not be {found}");
            Violation { finding: finding(format!("{label} must {demand}")), unmet: Some(Unmet { demand, found }) }
        }
    }
}
