//! Compiling a CRD's rules.

use std::ops::Range;
use std::sync::Arc;

use crdcheck_cel::{Compilation, Expect, Program, ShapeId};
use crdcheck_diagnostics::{Cause, Finding, Reason};
use crdcheck_model::{Path, VALIDATIONS, key_span, value_span};
use crdcheck_yaml::Node;
use rustc_hash::FxHashSet;

use super::codes::{MISPLACED_OLD_SELF, RULE_ERROR, UNTYPED_RULE};
use super::entry::{ValidationRule, text};
use super::environment::{DIALECT, RuleEnvironment, old_self};
use super::scopes::RuleScope;
use super::shapes::SchemaShapes;
use crate::expression::{CompiledText, span_in};
use crate::memo::Memo;

/// A `rule` or a `messageExpression` that has been through the compiler.
pub struct Expression<'s> {
    pub entry: ValidationRule<'s>,
    pub node: Node<'s>,
    pub expect: Expect,
    environment: RuleEnvironment,
    pub compilation: Arc<Compilation>,
    /// The shape of each dependency that the compiler looked at.
    pub located: Vec<Option<ShapeId>>,
}

pub type Known<'a> = FxHashSet<(&'a str, &'a str)>;

fn key_of(expect: Expect) -> &'static str {
    if expect == Expect::Bool { "rule" } else { "messageExpression" }
}

impl<'s> Expression<'s> {
    /// `None` if there is nothing to compile.
    pub fn compile(entry: ValidationRule<'s>, expect: Expect, known: &Known, memo: &Memo) -> Option<Expression<'s>> {
        let node = if expect == Expect::Bool { entry.rule } else { entry.message_expression }?;
        let (source, shape) = (node.as_str().filter(|source| !source.trim_start().is_empty())?, entry.scope.shape?);
        let mut environment = RuleEnvironment::new(shape, entry.optional_old_self == Some(true), entry.scope.version());
        if known.contains(&(key_of(expect), source)) {
            environment = environment.stored();
        }
        let (compilation, located) =
            memo.expressions.compile_and_locate(source, expect, &environment.over(&entry.scope.scopes.shapes));
        Some(Expression { entry, node, expect, environment, compilation, located })
    }

    pub fn key(&self) -> &'static str {
        key_of(self.expect)
    }

    pub fn text(&self) -> &'s str {
        text(Some(self.node))
    }

    pub fn program(&self) -> Option<&Program> {
        self.compilation.result.as_ref().ok()
    }

    pub fn shapes(&self) -> &'s SchemaShapes<'s> {
        &self.entry.scope.scopes.shapes
    }

    /// A message is charged once, however often its rule runs.
    pub fn repeats(&self, shapes: &SchemaShapes) -> u64 {
        if self.expect == Expect::Bool { self.entry.scope.repeats(shapes) } else { 1 }
    }

    pub fn cost(&self) -> u64 {
        self.program().map_or(0, |program| program.cost.saturating_mul(self.repeats(self.shapes())))
    }

    /// The cost if the schema were as `shapes` supposes.
    pub fn cost_with(&self, shapes: &SchemaShapes) -> u64 {
        let compiled = crdcheck_cel::compile(self.text(), self.expect, &self.environment.over(shapes)).result;
        compiled.map_or(0, |program| program.cost.saturating_mul(self.repeats(shapes)))
    }

    /// Where a part of the expression is written.
    pub fn span_of(&self, range: Range<usize>) -> crdcheck_yaml::Span {
        span_in(self.node, range)
    }

    fn errors(&self) -> Vec<Finding> {
        let environment = self.environment.over(self.shapes());
        let text = CompiledText { node: self.node, environment, compilation: &self.compilation, dialect: &DIALECT };
        text.errors(&|_, code, message| self.entry.error(self.key(), code, Reason::Invalid, message))
    }

    /// It does not compile even with the newest functions, which the server allows while it checks defaults.
    fn can_never_run(&self) -> bool {
        let environment = self.environment.stored();
        self.program().is_none()
            && crdcheck_cel::compile(self.text(), self.expect, &environment.over(self.shapes())).result.is_err()
    }
}

/// Compiles the entries of one schema.
pub fn check<'s>(
    scope: RuleScope<'s>,
    entries: &[ValidationRule<'s>],
    known: &Known,
    memo: &Memo,
    findings: &mut Vec<Finding>,
) -> Vec<Expression<'s>> {
    if scope.shape.is_none() {
        findings.extend(untyped(scope));
        return Vec::new();
    }
    let (mut expressions, mut broken) = (Vec::with_capacity(entries.len()), None);
    for &entry in entries {
        let Some(rule) = Expression::compile(entry, Expect::Bool, known, memo) else { continue };
        let mut errors = rule.errors();
        broken = broken.or_else(|| rule.can_never_run().then_some(rule.node));
        match (rule.program().map(|program| old_self(program).is_some()), entry.optional_old_self, errors.last_mut()) {
            (Some(true), ..) => findings.extend(unpaired_old_self(&rule)),
            (Some(false), Some(_), _) => findings.push(entry.at("optionalOldSelf", needless_optional_old_self)),
            // To the server, a rule that does not compile does not use `oldSelf`.
            (None, Some(_), Some(error)) => {
                error
                    .causes
                    .push(Cause { field: entry.at("optionalOldSelf", |path| path.field()), reason: Reason::Invalid });
            }
            _ => {}
        }
        findings.append(&mut errors);
        expressions.push(rule);
        if let Some(message) = Expression::compile(entry, Expect::String, known, memo) {
            findings.extend(message.errors());
            expressions.push(message);
        }
    }
    findings.extend(broken.into_iter().flat_map(|rule| unchecked_defaults(scope, rule)));
    expressions
}

/// The server runs rules on defaults before it reports on compiling them, so the default is all that it names.
fn unchecked_defaults(scope: RuleScope, rule: Node) -> Vec<Finding> {
    let finding = |(field, value)| {
        Finding::new(&RULE_ERROR, value_span(value), "the default cannot be checked until its rule compiles")
            .related(value_span(rule), "the rule is here")
            .cause(field, Reason::Invalid)
            .needs_whole()
    };
    scope.values_in_defaults().into_iter().map(finding).collect()
}

fn untyped(scope: RuleScope) -> Option<Finding> {
    let schema = Path::root(scope.schema.node()?);
    let finding = schema.get(VALIDATIONS).finding(&UNTYPED_RULE, "a rule cannot run on a value without a `type`");
    let help = "the schema needs one, and so do the items of a list, the values of a map, and what is around it";
    let finding = finding.cause(format!("{}.{VALIDATIONS}", scope.field()), Reason::Internal).help(help).needs_whole();
    Some(
        scope
            .values_in_defaults()
            .into_iter()
            .fold(finding, |finding, (field, _)| finding.cause(field, Reason::Invalid)),
    )
}

fn needless_optional_old_self(path: &Path) -> Finding {
    let message = "`optionalOldSelf` is set, but the rule does not use `oldSelf`";
    path.offer_removal(path.key_error(&MISPLACED_OLD_SELF, Reason::Invalid, message))
}

fn unpaired_old_self(rule: &Expression) -> Option<Finding> {
    let list = rule.entry.scope.unpaired_list()?.node()?;
    let message = "`oldSelf` cannot be used inside a list whose items have no keys";
    let finding = rule.entry.error("rule", &MISPLACED_OLD_SELF, Reason::Invalid, message).needs_whole();
    let finding = finding.at(rule.span_of(old_self(rule.program()?)?.range()));
    let help = "give the list `x-kubernetes-list-type: map` and its keys, or move the rule to the list";
    Some(finding.related(key_span(list), "this list's items cannot be paired with the stored ones").help(help))
}
