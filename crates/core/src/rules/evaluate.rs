//! Running a schema's rules on a resource or on a default.

use std::sync::{Arc, OnceLock};

use crdcheck_cel::{Compilation, Environment, Evaluator, Expect, Outcome, Program, ShapeId, Shapes, Subject};
use crdcheck_yaml::{Node, NodeId};

use super::Context;
use super::entry::text;
use super::failure::Failure;
use super::shapes::{METADATA, SchemaShapes, shape_of};
use crate::Finding;
use crate::catalog::{Definition, Loss};
use crate::path::{Path, Step};
use crate::resource::ratchet::{OldItems, unchanged};
use crate::schema::Schema;
use crate::value::{Data, FieldIndex, Value};

/// The most that all the rules of one object may cost.
pub const OBJECT_BUDGET: u64 = 10_000_000;

/// The programs of one schema set, by schema, each compiled on first use.
#[derive(Default)]
pub struct Compiled(OnceLock<Box<[OnceLock<Rules>]>>);

#[derive(Default)]
struct Rules {
    list: Box<[Rule]>,
    /// A message sees `oldSelf` only if one of the rules uses it.
    uses_old_self: bool,
}

struct Rule {
    entry: NodeId,
    optional_old_self: bool,
    compilation: Arc<Compilation>,
}

/// Runs the rules on a pruned and defaulted resource. `old` is the stored object of an update.
pub fn check_resource<'a>(
    definition: &'a Definition,
    value: Value<'a>,
    old: Option<Value<'a>>,
    path: &Path,
    context: Context,
    findings: &mut Vec<Finding>,
) {
    let root = definition.schemas.root();
    let first = findings.len();
    // Shortcuts only bound their cost, so near the budget every rule is run again for the exact one.
    for unbooked in [Some(0), None] {
        findings.truncate(first);
        let mut run = Run::new(root, context, findings);
        (run.may_ratchet, run.loss, run.unbooked) = (old.is_some(), definition.loss, unbooked);
        run.visit(Spot { schema: root, shape: shape_of(root), value, old, anchor: None, is_key: false }, path);
        if run.unbooked.is_none_or(|unbooked| unbooked <= run.budget.unwrap_or(0)) {
            break;
        }
    }
}

/// Runs the rules at and below `schema` on its own default: as an update that changes nothing, then as a create.
/// `path` is at the `default` keyword.
pub fn check_default<'a>(
    schema: Schema<'a>,
    value: Value<'a>,
    path: &Path,
    context: Context,
    findings: &mut Vec<Finding>,
) {
    let first = findings.len();
    for old in [Some(value), None] {
        let mut run = Run::new(schema, context, findings);
        if run.shapes.is_visible(shape_of(schema)) {
            run.visit(Spot { schema, shape: shape_of(schema), value, old, anchor: None, is_key: false }, path);
        }
        if findings.len() > first {
            break;
        }
    }
    for finding in &mut findings[first..] {
        finding.message.insert_str(0, "the default breaks a rule: ");
    }
}

/// A value with its schema.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub schema: Schema<'a>,
    /// Its type, which within a resource's metadata may not be that of its schema.
    shape: ShapeId,
    pub value: Value<'a>,
    /// Its partner in the stored object.
    old: Option<Value<'a>>,
    /// The nearest value around it that has a partner. If this one has none, that decides whether it has changed.
    anchor: Option<&'a Spot<'a>>,
    /// It is the key of a map's entry.
    pub is_key: bool,
}

impl Spot<'_> {
    fn is_unchanged(&self) -> bool {
        let paired = if self.old.is_some() { Some(self) } else { self.anchor };
        paired.is_some_and(|spot| spot.old.is_some_and(|old| unchanged(spot.schema, spot.value, old)))
    }
}

struct Run<'a, 'f> {
    shapes: SchemaShapes<'a>,
    context: Context<'f>,
    evaluator: Evaluator,
    /// `None` once a limit has stopped all further rules.
    budget: Option<u64>,
    /// A bound on the cost of the rules that passed by their shortcut. `None` turns shortcuts off.
    unbooked: Option<u64>,
    may_ratchet: bool,
    loss: Loss,
    findings: &'f mut Vec<Finding>,
}

impl<'a, 'f> Run<'a, 'f> {
    fn new(schema: Schema<'a>, context: Context<'f>, findings: &'f mut Vec<Finding>) -> Self {
        let (shapes, evaluator) = (SchemaShapes::new(schema.set, context.options.features), Evaluator::default());
        Run {
            shapes,
            context,
            evaluator,
            budget: Some(OBJECT_BUDGET),
            unbooked: None,
            may_ratchet: false,
            loss: Loss::None,
            findings,
        }
    }

    fn visit(&mut self, spot: Spot, path: &Path) {
        if spot.value.is_null() || self.budget.is_none() {
            return;
        }
        if spot.schema.rules.is_some() {
            self.run_rules(&spot, path);
        }
        let anchor = if spot.old.is_some() { Some(&spot) } else { spot.anchor };
        match (spot.value.data, spot.schema.items().filter(|items| items.has_rules_within)) {
            (Data::Object(_), _) => self.visit_fields(&spot, anchor, path),
            (Data::List(items), Some(schema)) => {
                let (partners, shape) = (spot.old.map(|old| OldItems::new(spot.schema, old)), shape_of(schema));
                for (index, &value) in items.iter().enumerate() {
                    let old = partners.as_ref().and_then(|partners| partners.partner(value));
                    let item = Spot { schema, shape, value, old, anchor, is_key: false };
                    self.visit(item, &path.child(Step::Index(index), value.node));
                }
            }
            _ => {}
        }
    }

    fn visit_fields(&mut self, spot: &Spot, anchor: Option<&Spot>, path: &Path) {
        let (old_fields, is_map) = (spot.old.map(|old| FieldIndex::new(old.fields())), spot.schema.values().is_some());
        let keys = self.shapes.key_schema(spot.schema).filter(|keys| keys.rules.is_some());
        for field in spot.value.fields() {
            let old = || old_fields.as_ref().and_then(|old| old.get(field.name));
            let step = if is_map { Step::Key(field.name) } else { Step::Field(field.name) };
            let path = path.child(step, field.value.node);
            if let Some(schema) = keys {
                let value = Value::unwritten(Data::Str(field.name));
                let old = old().map(|_| value);
                self.visit(Spot { schema, shape: shape_of(schema), value, old, anchor, is_key: true }, &path);
            }
            let Some(schema) = spot.schema.field(field.name).filter(|schema| schema.has_rules_within) else { continue };
            let is_plain = is_map || (spot.shape == shape_of(spot.schema) && spot.shape.0 & 1 == 0);
            let shape = if is_plain { Some(shape_of(schema)) } else { self.shapes.field(spot.shape, field.name) };
            if let Some(shape) = shape.filter(|&shape| self.shapes.is_visible(shape)) {
                self.visit(Spot { schema, shape, value: field.value, old: old(), anchor, is_key: false }, &path);
            }
        }
    }

    /// The server runs a stored rule with the newest functions. Most need none, and share the CRD check's program.
    fn compile(
        &self,
        source: Option<Node>,
        expect: Expect,
        shape: ShapeId,
        optional_old_self: bool,
    ) -> Arc<Compilation> {
        let compile = |is_stored| {
            let environment = Environment { shapes: &self.shapes, root: shape, optional_old_self, is_stored };
            self.context.memo.compile(text(source), expect, &environment)
        };
        Some(compile(false)).filter(|compiled| compiled.result.is_ok()).unwrap_or_else(|| compile(true))
    }

    #[cold]
    fn compile_rules(&self, spot: &Spot) -> Rules {
        let rule = |entry: Node| {
            let optional_old_self = entry.get("optionalOldSelf").and_then(|flag| flag.as_bool()) == Some(true);
            let compilation = self.compile(entry.get("rule"), Expect::Bool, spot.shape, optional_old_self);
            Rule { entry: entry.id(), optional_old_self, compilation }
        };
        let list: Box<[Rule]> = spot.schema.rules().map(rule).collect();
        let uses_old_self = list.iter().any(|rule| rule.compilation.result.as_ref().is_ok_and(|it| it.uses_old_self()));
        Rules { list, uses_old_self }
    }

    #[inline(never)]
    fn run_rules(&mut self, spot: &Spot, path: &Path) {
        let (set, shapes) = (spot.schema.set, self.shapes);
        let table = set.compiled.0.get_or_init(|| (0..set.count()).map(|_| OnceLock::new()).collect());
        let uncached;
        let rules = if spot.shape == METADATA {
            uncached = self.compile_rules(spot);
            &uncached
        } else {
            table[spot.schema.id.index()].get_or_init(|| self.compile_rules(spot))
        };
        if self.budget == Some(0) {
            self.budget = None;
            let failure =
                rules.list.first().map(|rule| Failure { entry: set.source.tree.node(rule.entry), spot, path });
            return self.findings.extend(failure.map(|failure| failure.unevaluated(None)));
        }
        let old = spot.old.as_ref().filter(|old| rules.uses_old_self && !old.is_null());
        let subject = Subject::new(&shapes, shape_of(spot.schema), &spot.value, old.map(|old| old as _));
        for rule in &rules.list {
            // The CRD's own check reports a rule that does not compile.
            let Ok(program) = &rule.compilation.result else { continue };
            if program.uses_old_self() && old.is_none() && !rule.optional_old_self {
                continue;
            }
            if let Some(unbooked) = self.unbooked.as_mut().filter(|unbooked| **unbooked <= OBJECT_BUDGET)
                && let Some(bound) = program.surely_passes(&spot.value)
            {
                *unbooked += bound;
                if cfg!(debug_assertions) {
                    let exact = self.evaluator.evaluate(program, &subject, rule.optional_old_self);
                    assert!(exact.outcome == Outcome::Bool(true) && exact.cost <= bound, "{exact:?} within {bound}");
                }
                continue;
            }
            match self.evaluate(program, &subject, rule.optional_old_self) {
                Some(Outcome::Bool(true)) => {}
                outcome => self.fail(outcome, rule, spot, &subject, path),
            }
            if self.budget.is_none() {
                return;
            }
        }
    }

    /// `None` if the object's budget has run out.
    fn evaluate(&mut self, program: &Program, subject: &Subject, optional_old_self: bool) -> Option<Outcome> {
        let evaluation = self.evaluator.evaluate(program, subject, optional_old_self);
        self.budget = self.budget.and_then(|budget| budget.checked_sub(evaluation.cost));
        if let Outcome::TooCostly | Outcome::GaveUp = evaluation.outcome {
            self.budget = None;
            return Some(evaluation.outcome);
        }
        self.budget.map(|_| evaluation.outcome)
    }

    #[cold]
    fn fail(&mut self, outcome: Option<Outcome>, rule: &Rule, spot: &Spot, subject: &Subject, path: &Path) {
        let failure = Failure { entry: spot.schema.set.source.tree.node(rule.entry), spot, path };
        let finding = match outcome {
            Some(Outcome::Bool(_) | Outcome::String(_) | Outcome::Other) => {
                let source = failure.entry.get("messageExpression").filter(|source| !source.is_null());
                let message = source.map(|_| self.compile(source, Expect::String, spot.shape, rule.optional_old_self));
                // The message is compiled with an optional `oldSelf`, but is given the plain one.
                let program = message.as_ref().and_then(|message| message.result.as_ref().ok());
                let finding = failure.broken(program.map(|program| self.evaluate(program, subject, false)));
                let is_transition = rule.compilation.result.as_ref().is_ok_and(|program| program.uses_old_self());
                let is_in_root = path.parent.is_some_and(|parent| parent.parent.is_none());
                let is_type = is_in_root && matches!(path.step, Step::Field("apiVersion" | "kind"));
                if self.may_ratchet && !is_transition && !is_type && spot.is_unchanged() {
                    failure.ratcheted(finding)
                } else {
                    finding
                }
            }
            outcome => failure.unevaluated(outcome),
        };
        let is_in_doubt = self.loss == Loss::EmbeddedDefaults && failure.may_lack_embedded_defaults();
        self.findings.push(if is_in_doubt { failure.in_doubt(finding) } else { finding });
    }
}
