//! Running a schema's rules on a resource or on a default.

use std::sync::Arc;

use crdcheck_cel::{Activation, Compilation, Evaluator, Expect, Outcome, Program, ShapeId, Shapes, Variable};
use crdcheck_diagnostics::Finding;
use crdcheck_model::{
    Data, FieldIndex, KubernetesVersion, Loss, Path, Schema, SharedDefinition, Step, Value, changes, value_span,
};
use crdcheck_yaml::Node;

use super::culprit::Question;
use super::entry::text;
use super::environment::{self, RuleEnvironment, old_self};
use super::failure::{Failure, OBJECT_BUDGET};
use super::self_value::SelfValue;
use super::shapes::{METADATA, SchemaShapes, shape_of};
use crate::context::Context;
use crate::memo::{CompiledRule, CompiledRules, Programs};
use crate::ratchet::OldItems;

/// Runs the rules on a pruned and defaulted resource. `old` is the stored object of an update.
pub fn check_resource<'a>(
    definition: &'a SharedDefinition,
    value: Value<'a>,
    old: Option<Value<'a>>,
    path: &Path,
    context: Context,
) -> Vec<Finding> {
    let root = definition.schemas.root();
    let prepared = context.memo.definitions.prepared(definition, context.options);
    let run_with = |unbooked| {
        let mut run = Run::new(root, &prepared.programs, context);
        run.may_ratchet = old.is_some() && context.options.has(changes::RATCHETING);
        (run.loss, run.unbooked) = (definition.loss, unbooked);
        run.seeks_culprits = true;
        run.visit(SelfValue { schema: root, shape: shape_of(root), value, old, anchor: None, is_key: false }, path);
        run
    };
    with_shortcuts(run_with)
}

/// Shortcuts only bound their cost, so near the budget every rule is run again for the exact one.
fn with_shortcuts<'a, 'f>(run_with: impl Fn(Option<u64>) -> Run<'a, 'f>) -> Vec<Finding> {
    let quick = run_with(Some(0));
    if quick.unbooked.unwrap_or(0) <= quick.budget.unwrap_or(0) { quick.findings } else { run_with(None).findings }
}

/// Runs the rules at and below one of the definition's schemas on a value for it.
pub fn check_part<'a>(
    definition: &'a SharedDefinition,
    schema: Schema<'a>,
    value: Value<'a>,
    old: Option<Value<'a>>,
    path: &Path,
    context: Context,
) -> Vec<Finding> {
    let prepared = context.memo.definitions.prepared(definition, context.options);
    let mut run = Run::new(schema, &prepared.programs, context);
    (run.may_ratchet, run.unbooked) = (old.is_some(), Some(0));
    if run.shapes.is_visible(shape_of(schema)) {
        run.visit(SelfValue { schema, shape: shape_of(schema), value, old, anchor: None, is_key: false }, path);
    }
    run.findings
}

/// Runs the rules at and below `schema` on its own default: as an update that changes nothing, then as a create.
/// `path` is at the `default` keyword.
pub fn check_default<'a>(
    schema: Schema<'a>,
    value: Value<'a>,
    path: &Path,
    programs: &Programs,
    context: Context,
) -> Vec<Finding> {
    for old in [Some(value), None] {
        let mut findings = with_shortcuts(|unbooked| {
            let mut run = Run { unbooked, ..Run::new(schema, programs, context) };
            if run.shapes.is_visible(shape_of(schema)) {
                run.visit(SelfValue { schema, shape: shape_of(schema), value, old, anchor: None, is_key: false }, path);
            }
            run
        });
        if !findings.is_empty() {
            findings.iter_mut().for_each(|finding| finding.message.insert_str(0, "the default breaks a rule: "));
            return findings;
        }
    }
    Vec::new()
}

struct Run<'a, 'f> {
    shapes: SchemaShapes<'a>,
    programs: &'f Programs,
    context: Context<'f>,
    evaluator: Evaluator,
    /// `None` once a limit has stopped all further rules.
    budget: Option<u64>,
    /// A bound on the cost of the rules that passed by their shortcut. `None` turns shortcuts off.
    unbooked: Option<u64>,
    may_ratchet: bool,
    /// People will read the findings, so the item that fails an `all` is worth looking for.
    seeks_culprits: bool,
    loss: Loss,
    findings: Vec<Finding>,
}

impl<'a, 'f> Run<'a, 'f> {
    fn new(schema: Schema<'a>, programs: &'f Programs, context: Context<'f>) -> Self {
        let (shapes, evaluator) = (SchemaShapes::new(schema.set, context.options.features), Evaluator::default());
        Run {
            shapes,
            programs,
            context,
            evaluator,
            budget: Some(OBJECT_BUDGET),
            unbooked: None,
            may_ratchet: false,
            seeks_culprits: false,
            loss: Loss::None,
            findings: Vec::new(),
        }
    }

    fn visit(&mut self, this: SelfValue, path: &Path) {
        if this.value.is_null() || self.budget.is_none() {
            return;
        }
        if this.schema.rules.is_some() {
            self.run_rules(&this, path);
        }
        let anchor = if this.old.is_some() { Some(&this) } else { this.anchor };
        match (this.value.data, this.schema.items().filter(|items| items.has_rules_within)) {
            (Data::Object(_), _) => self.visit_fields(&this, anchor, path),
            (Data::List(items), Some(schema)) => {
                let (partners, shape) = (this.old.map(|old| OldItems::new(this.schema, old)), shape_of(schema));
                for (index, &value) in items.iter().enumerate() {
                    let old = partners.as_ref().and_then(|partners| partners.partner(value));
                    let item = SelfValue { schema, shape, value, old, anchor, is_key: false };
                    self.visit(item, &path.child(Step::Index(index), value.node));
                }
            }
            _ => {}
        }
    }

    fn visit_fields(&mut self, this: &SelfValue, anchor: Option<&SelfValue>, path: &Path) {
        let (old_fields, is_map) = (this.old.map(|old| FieldIndex::new(old.fields())), this.schema.values().is_some());
        let keys = self.shapes.key_schema(this.schema).filter(|keys| keys.rules.is_some());
        for field in this.value.fields() {
            let old = || old_fields.as_ref().and_then(|old| old.get(field.name));
            let step = if is_map { Step::Key(field.name) } else { Step::Field(field.name) };
            let path = path.child(step, field.value.node);
            if let Some(schema) = keys {
                let value = Value::unwritten(Data::Str(field.name));
                let old = old().map(|_| value);
                self.visit(SelfValue { schema, shape: shape_of(schema), value, old, anchor, is_key: true }, &path);
            }
            let Some(schema) = this.schema.field(field.name).filter(|schema| schema.has_rules_within) else { continue };
            let is_plain = is_map || (this.shape == shape_of(this.schema) && this.shape.0 & 1 == 0);
            let shape = if is_plain { Some(shape_of(schema)) } else { self.shapes.field(this.shape, field.name) };
            if let Some(shape) = shape.filter(|&shape| self.shapes.is_visible(shape)) {
                self.visit(SelfValue { schema, shape, value: field.value, old: old(), anchor, is_key: false }, &path);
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
        let compile = |environment: RuleEnvironment| {
            self.context.memo.expressions.compile(text(source), expect, &environment.over(&self.shapes))
        };
        let environment = RuleEnvironment::new(shape, optional_old_self, self.context.options.version());
        let as_new = compile(environment);
        if as_new.result.is_ok() {
            return as_new;
        }
        let as_stored = compile(environment.stored());
        if as_stored.result.is_ok() {
            return as_stored;
        }
        // This version refuses the CRD, which its own check reports. To skip the rule would hide the resource's faults.
        compile(RuleEnvironment::new(shape, optional_old_self, KubernetesVersion::NEWEST))
    }

    #[cold]
    fn compile_rules(&self, this: &SelfValue) -> CompiledRules {
        let rule = |entry: Node| {
            let optional_old_self = environment::optional_old_self(entry, self.context.options.version()) == Some(true);
            let compilation = self.compile(entry.get("rule"), Expect::Bool, this.shape, optional_old_self);
            CompiledRule { entry: entry.id(), optional_old_self, compilation }
        };
        let list: Box<[CompiledRule]> = this.schema.rules().map(rule).collect();
        let uses_old_self = list.iter().any(is_transition);
        CompiledRules { list, uses_old_self }
    }

    #[inline(never)]
    fn run_rules(&mut self, this: &SelfValue, path: &Path) {
        let (set, shapes) = (this.schema.set, self.shapes);
        let uncached;
        let rules = if this.shape == METADATA {
            uncached = self.compile_rules(this);
            &uncached
        } else {
            self.programs.of(this.schema, || self.compile_rules(this))
        };
        if self.budget == Some(0) {
            self.budget = None;
            let failure =
                rules.list.first().map(|rule| Failure { entry: set.source.tree.node(rule.entry), this, path });
            return self.findings.extend(failure.map(|failure| failure.unevaluated(None)));
        }
        let old = this.old.as_ref().filter(|old| rules.uses_old_self && !old.is_null());
        let values = [Some(&this.value as _), old.map(|old| old as _)];
        let activation = Activation::new(&shapes, &values);
        for rule in &rules.list {
            // The CRD's own check reports a rule that does not compile.
            let Ok(program) = &rule.compilation.result else { continue };
            if old_self(program).is_some() && old.is_none() && !rule.optional_old_self {
                continue;
            }
            if let Some(unbooked) = self.unbooked.as_mut().filter(|unbooked| **unbooked <= OBJECT_BUDGET)
                && let Some(bound) = program.surely_passes(&this.value)
            {
                *unbooked += bound;
                if cfg!(debug_assertions) {
                    let exact = self.evaluator.evaluate(program, &variables(this, rule.optional_old_self), &activation);
                    assert!(exact.outcome == Outcome::Bool(true) && exact.cost <= bound, "{exact:?} within {bound}");
                }
                continue;
            }
            match self.evaluate(program, &variables(this, rule.optional_old_self), &activation) {
                Some(Outcome::Bool(true)) => {}
                outcome => self.fail(outcome, rule, this, &activation, path),
            }
            if self.budget.is_none() {
                return;
            }
        }
    }

    /// `None` if the object's budget has run out.
    fn evaluate(&mut self, program: &Program, variables: &[Variable], activation: &Activation) -> Option<Outcome> {
        let evaluation = self.evaluator.evaluate(program, variables, activation);
        self.budget = self.budget.and_then(|budget| budget.checked_sub(evaluation.cost));
        if let Outcome::TooCostly | Outcome::GaveUp = evaluation.outcome {
            self.budget = None;
            return Some(evaluation.outcome);
        }
        self.budget.map(|_| evaluation.outcome)
    }

    fn with_culprit(
        &mut self,
        finding: Finding,
        failure: &Failure,
        rule: &CompiledRule,
        activation: &Activation,
    ) -> Finding {
        const MAX_EXPLAINED: usize = 20;
        if !self.seeks_culprits || self.findings.len() >= MAX_EXPLAINED {
            return finding;
        }
        let Failure { entry, this, path } = *failure;
        let Some(question) = Question::about(text(entry.get("rule")), this.value) else { return finding };
        let environment =
            RuleEnvironment::new(this.shape, rule.optional_old_self, self.context.options.version()).stored();
        let memo = &self.context.memo.expressions;
        let compilation = memo.compile(&question.expression, Expect::String, &environment.over(&self.shapes));
        let Ok(program) = &compilation.result else { return finding };
        let outcome = self.evaluator.evaluate(program, &variables(this, rule.optional_old_self), activation).outcome;
        let Outcome::String(result) = outcome else { return finding };
        let Some(node) = question.culprit(&result).and_then(|culprit| culprit.node) else { return finding };
        let node = path.tree.node(node);
        finding.related(value_span(node.key().unwrap_or(node)), "this one fails the rule")
    }

    #[cold]
    fn fail(
        &mut self,
        outcome: Option<Outcome>,
        rule: &CompiledRule,
        this: &SelfValue,
        activation: &Activation,
        path: &Path,
    ) {
        let failure = Failure { entry: this.schema.set.source.tree.node(rule.entry), this, path };
        let finding = match outcome {
            Some(Outcome::Bool(_) | Outcome::String(_) | Outcome::Other) => {
                let source = failure.entry.get("messageExpression").filter(|source| !source.is_null());
                let message = source.map(|_| self.compile(source, Expect::String, this.shape, rule.optional_old_self));
                // The message is compiled with an optional `oldSelf`, but is given the plain one.
                let program = message.as_ref().and_then(|message| message.result.as_ref().ok());
                let finding =
                    failure.broken(program.map(|program| self.evaluate(program, &variables(this, false), activation)));
                let finding = self.with_culprit(finding, &failure, rule, activation);
                let is_in_root = path.parent.is_some_and(|parent| parent.parent.is_none());
                let is_type = is_in_root && matches!(path.step, Step::Field("apiVersion" | "kind"));
                if self.may_ratchet && !is_transition(rule) && !is_type && this.is_unchanged() {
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

fn variables(this: &SelfValue, optional_old_self: bool) -> [Variable; 2] {
    environment::variables(shape_of(this.schema), optional_old_self)
}

fn is_transition(rule: &CompiledRule) -> bool {
    rule.compilation.result.as_ref().is_ok_and(|program| old_self(program).is_some())
}
