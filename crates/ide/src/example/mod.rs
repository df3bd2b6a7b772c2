//! A small resource that passes a CRD's schema.
//!
//! Keywords are met by construction. CEL rules cannot be solved, so the result is checked, and the choices near each
//! error are varied until the errors are gone.

mod build;
mod scalars;

use std::ops::Range;

use crdcheck_checks::rules;
use crdcheck_core::{Finding, Manifest, Workspace, wording};
use crdcheck_model::{Crd, Schema, Version};
use crdcheck_order::Order;
use crdcheck_yaml::{Fragment, Node, edit};

use crate::focus;
use build::{Address, Choices, Point};

pub use build::least_value;
pub use scalars::owned;

const MAX_ATTEMPTS: usize = 400;
/// A long example gets fewer attempts.
const MAX_CHECKED_BYTES: usize = 400_000;
/// How many optional fields to show in a `spec` that requires none.
const SAMPLE_FIELDS: usize = 3;

/// As YAML: for the version that the cursor is in, else the stored version of its CRD, else of the file's first CRD.
/// Errors that could not be avoided are named in a comment at the top.
pub fn example_resource(workspace: &Workspace, file: &Manifest, offset: Option<u32>) -> Option<String> {
    let (crd, version) = version_at(file, offset)?;
    let schema = crd.definition(version)?.schemas.root();
    // Neither another CRD for this kind nor a config's severities may have a say.
    let mut workspace = Workspace::new(workspace.options_for(file.name()));
    workspace.set(file.name(), file.source.text().to_owned());
    let api_version = format!("{}/{}", crd.group, version.name);
    let search = Search { workspace: &workspace, file, schema, api_version: &api_version, kind: &crd.kind };
    let best = search.fill_empty_spec(search.run(MAX_ATTEMPTS));
    let notes = best.errors.iter().map(|error| format!("# Still to mend: {}\n", wording::shorten(&error.message, 200)));
    Some(notes.collect::<String>() + &best.text)
}

/// The smallest object of a kind that `workspace` accepts in the place of `file`, or the nearest to that.
pub fn least_object(
    workspace: &Workspace,
    file: &Manifest,
    schema: Schema,
    (api_version, kind): (&str, &str),
    attempts: usize,
) -> Fragment<'static> {
    Search { workspace, file, schema, api_version, kind }.run(attempts).object
}

pub fn version_at(file: &Manifest, offset: Option<u32>) -> Option<(&Crd, &Version)> {
    let tree = &file.source.tree;
    let crd = match offset.and_then(|offset| focus::object_at(file, offset)).filter(|object| object.is_crd()) {
        Some(object) => file.crd_at(object.node),
        None => file.crds().first(),
    }?;
    let holds_cursor = |version: &Version| offset.is_some_and(|offset| tree.node(version.node).span().contains(offset));
    let usable = crd.versions().iter().rev().filter(|version| version.served && crd.part(version, "schema").is_some());
    let version = usable.max_by_key(|version| (holds_cursor(version), version.storage))?;
    (!crd.kind.is_empty() && !crd.group.is_empty()).then_some((crd, version))
}

struct Search<'a> {
    workspace: &'a Workspace,
    file: &'a Manifest,
    schema: Schema<'a>,
    api_version: &'a str,
    kind: &'a str,
}

/// A choice, and the option to take there.
type Change = (Address, usize);

struct Attempt {
    choices: Choices,
    points: Vec<Point>,
    object: Fragment<'static>,
    text: String,
    errors: Vec<Error>,
}

struct Error {
    path: Address,
    message: String,
    /// The message, and the text of the rule if it is from one.
    words: String,
    is_rule: bool,
}

impl Search<'_> {
    fn run(&self, max_attempts: usize) -> Attempt {
        let mut best = self.attempt(Choices::default());
        let mut attempts = 0..max_attempts.min(MAX_CHECKED_BYTES / best.text.len().max(1));
        while let Some(better) = self.improve(&best, &mut attempts) {
            best = better;
        }
        best
    }

    fn improve(&self, best: &Attempt, attempts: &mut Range<usize>) -> Option<Attempt> {
        let mut vary = |changes: [&Change; 2]| {
            attempts.next()?;
            let mut choices = best.choices.clone();
            choices.extend(changes.map(Clone::clone));
            Some(self.attempt(choices))
        };
        let changes = best.changes();
        let mut follow_ups = Vec::new();
        for change in &changes {
            let attempt = vary([change, change])?;
            if attempt.badness() < best.badness() {
                return Some(attempt);
            }
            // A rule may want a field to be added, and to have a certain value.
            let is_new = |(path, _): &Change| best.points.iter().all(|point| point.path != *path);
            follow_ups.extend(attempt.changes().into_iter().filter(is_new).map(|next| (change, next)));
        }
        // Some rules want two fields to change together.
        let pairs = changes.iter().enumerate().flat_map(|(at, b)| changes[..at].iter().map(move |a| [a, b]));
        let follow_ups = follow_ups.iter().take(MAX_ATTEMPTS / 4).map(|(first, next)| [*first, next]);
        let mut tried = follow_ups.chain(pairs.filter(|[a, b]| a.0 != b.0)).map_while(vary);
        tried.find(|attempt| attempt.badness() < best.badness())
    }

    /// `spec: {}` shows nothing, so it gets the first few fields that hold a value and cause no error.
    fn fill_empty_spec(&self, mut best: Attempt) -> Attempt {
        if !best.text.lines().any(|line| line == "spec: {}") {
            return best;
        }
        let paths = best.points.iter().map(|point| point.path.clone());
        let fields: Vec<_> =
            paths.filter(|path| path.len() == 3 && path[0] == "spec" && path[2] == "presence").collect();
        let mut added = 0;
        for field in fields.into_iter().take(MAX_ATTEMPTS) {
            let mut choices = best.choices.clone();
            choices.insert(field, 1);
            let attempt = self.attempt(choices);
            if attempt.errors.is_empty() && !attempt.text.lines().any(|line| line.ends_with(" {}")) {
                best = attempt;
                added += 1;
                if added == SAMPLE_FIELDS {
                    break;
                }
            }
        }
        best
    }

    fn attempt(&self, choices: Choices) -> Attempt {
        let (object, points) = build::object(self.schema, self.api_version, self.kind, &choices);
        let text = edit::to_yaml(&object);
        let example = Manifest::parse(&format!("{}.example", self.file.name()), text.clone());
        let findings = self.workspace.findings(&example).into_iter().filter(Finding::is_error);
        let errors = findings.map(|finding| Error::new(&example, finding)).collect();
        Attempt { choices, points, object, text, errors }
    }
}

impl Attempt {
    /// Other errors keep rules from running, so they count first. A deeper error is nearer to being mended.
    fn badness(&self) -> (usize, u64) {
        let of_rules = self.errors.iter().filter(|error| error.is_rule);
        let weight = |error: &Error| 1 << (3 * 12_usize.saturating_sub(error.path.len()));
        (self.errors.len() - of_rules.clone().count(), of_rules.map(weight).sum())
    }

    /// The other options of the choices near an error, likeliest first.
    fn changes(&self) -> Vec<Change> {
        let mut ranked = Vec::new();
        for point in &self.points {
            let place = &point.path[..point.path.len() - 1];
            let rank = |error: &Error| {
                let shared = place.iter().zip(&error.path).take_while(|(a, b)| a == b).count();
                let is_named = place.last().is_some_and(|name| error.words.contains(name.as_str()));
                // A rule may blame a field beside the one that has to change.
                let distance = if shared == place.len() { 0 } else { error.path.len() - shared };
                (distance <= usize::from(is_named)).then_some((!is_named, error.path.len() - shared, place.len()))
            };
            let current = self.choices.get(&point.path).copied().unwrap_or(0);
            if let Some(rank) = self.errors.iter().filter_map(rank).min() {
                ranked.extend(
                    (0..point.options).filter(|&option| option != current).map(|option| (rank, option, &point.path)),
                );
            }
        }
        ranked.order_by_key(|&((is_unnamed, distance, depth), option, _)| (is_unnamed, option / 4, distance, depth));
        ranked.into_iter().map(|(_, option, path)| (path.clone(), option)).collect()
    }
}

impl Error {
    fn new(example: &Manifest, finding: Finding) -> Error {
        let tree = &example.source.tree;
        let node = finding.node.map(|id| tree.node(id)).or_else(|| tree.node_at(finding.span.start));
        let step = |node: Node| match node.as_entry() {
            Some(entry) => Some(entry.name.to_owned()),
            None => Some(node.parent()?.items().position(|item| item.id() == node.id())?.to_string()),
        };
        let mut path: Address = node.into_iter().flat_map(Node::ancestors).filter_map(step).collect();
        path.reverse();
        let related =
            finding.related.iter().filter_map(|related| related.source.as_ref()?.text().get(related.span.range()));
        let words = related.chain([finding.message.as_str()]).collect();
        Error { path, words, is_rule: rules::CODES.contains(&finding.code), message: finding.message }
    }
}
