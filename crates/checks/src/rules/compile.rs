//! Compiling a CRD's rules, and showing the compiler's errors on the tokens that they are about.

use std::ops::Range;
use std::sync::Arc;

use crdcheck_cel::{Compilation, Error, ErrorKind, Expect, Program, ShapeId, Shapes, escape};
use crdcheck_diagnostics::{Cause, Finding, Reason, Related, wording};
use crdcheck_model::{KUBERNETES_VERSION, Path, VALIDATIONS, key_span, value_span};
use crdcheck_yaml::{Node, edit};
use rustc_hash::FxHashSet;

use super::codes::{
    CEL_INVALID_CONSTANT, CEL_SYNTAX, CEL_TYPE, CEL_UNKNOWN_NAME, MISPLACED_OLD_SELF, RULE_ERROR, UNTYPED_RULE,
};
use super::entry::{ValidationRule, blaming_tag, text};
use super::environment::{RuleEnvironment, old_self};
use super::scopes::RuleScope;
use super::shapes::{METADATA, SchemaShapes};
use crate::memo::Memo;

/// For one expression.
const MAX_ERRORS: usize = 20;

/// A `rule` or a `messageExpression` that has been through the compiler.
pub struct Expression<'s> {
    pub entry: ValidationRule<'s>,
    pub node: Node<'s>,
    pub expect: Expect,
    environment: RuleEnvironment,
    pub compilation: Arc<Compilation>,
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
        let mut environment = RuleEnvironment::new(shape, entry.optional_old_self == Some(true));
        if known.contains(&(key_of(expect), source)) {
            environment = environment.stored();
        }
        Some(Expression {
            entry,
            node,
            expect,
            environment,
            compilation: memo.expressions.compile(source, expect, &environment.over(&entry.scope.scopes.shapes)),
        })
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

    /// The shape of each dependency that the compiler looked at.
    pub fn located(&self) -> Vec<Option<ShapeId>> {
        let mut found = Vec::new();
        self.compilation.dependencies.locate(&self.environment.over(self.shapes()), &mut found);
        found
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
        Some(self.node.source_span(range)).filter(|span| !span.is_empty()).unwrap_or_else(|| value_span(self.node))
    }

    /// Each unknown name is a finding. Other errors tend to follow from the first, and are related to it.
    fn errors(&self) -> Vec<Finding> {
        let (mut findings, mut reported_to) = (Vec::new(), 0);
        for error in self.compilation.result.as_ref().err().into_iter().flatten().take(MAX_ERRORS) {
            if (error.span.start as usize) < reported_to {
                continue;
            }
            let advice = self.advise(error);
            reported_to = advice.range.end;
            let new = blaming_tag(self.finding(error, advice), Some(self.node));
            let is_name = |finding: &Finding| finding.code == &CEL_UNKNOWN_NAME;
            let covers = |old: &&mut Finding| if is_name(&new) { old.message == new.message } else { !is_name(old) };
            let Some(old) = findings.iter_mut().find(covers) else {
                findings.push(new);
                continue;
            };
            if let ([fix], [again]) = (&mut old.fixes[..], &new.fixes[..])
                && fix.title == again.title
                && fix.edits.iter().all(|edit| again.edits.iter().all(|other| edit.span.end <= other.span.start))
            {
                fix.edits.extend(again.edits.iter().cloned());
            }
            old.related.push(Related { source: None, span: new.span, message: new.message });
        }
        findings
    }

    /// It does not compile even with the newest functions, which the server allows while it checks defaults.
    fn can_never_run(&self) -> bool {
        let environment = self.environment.stored();
        self.program().is_none()
            && crdcheck_cel::compile(self.text(), self.expect, &environment.over(self.shapes())).result.is_err()
    }

    fn finding(&self, error: &Error, advice: Advice) -> Finding {
        let code = match error.kind {
            ErrorKind::Syntax | ErrorKind::Limit => &CEL_SYNTAX,
            ErrorKind::UnknownField(_) | ErrorKind::UnknownName(_) | ErrorKind::Unavailable { .. } => &CEL_UNKNOWN_NAME,
            ErrorKind::Type => &CEL_TYPE,
            ErrorKind::Constant => &CEL_INVALID_CONSTANT,
        };
        let message = wording::shorten(advice.message.as_ref().unwrap_or(&error.message), 160);
        let mut finding =
            self.entry.error(self.key(), code, Reason::Invalid, message).at(self.span_of(advice.range.clone()));
        finding.help = advice.help.map(|help| wording::shorten(&help, 300));
        finding.needs_whole = code != &CEL_SYNTAX;
        match advice.replacement {
            Some(new) => {
                let edits = edit::replace_in_string(self.node, advice.range, &new);
                finding.fix(format!("Change to {}", wording::code(&new)), false, edits)
            }
            None => finding,
        }
    }

    fn advise(&self, error: &Error) -> Advice {
        let (range, help, replacement) = (error.span.range(), error.help.clone(), error.replacement.clone());
        let advice = Advice { range, message: None, help, replacement };
        match &error.kind {
            ErrorKind::UnknownName(known) if advice.help.is_none() => {
                let written = &self.text()[advice.range.clone()];
                let is_variable = known.iter().any(|name| name == "self");
                match (written, wording::nearest(written, known.iter().map(String::as_str))) {
                    ("this" | "object", _) if is_variable => advice.meaning("self").help("the value is called `self`"),
                    ("oldObject", _) if is_variable => {
                        advice.meaning("oldSelf").help("the stored value is called `oldSelf`")
                    }
                    ("request" | "authorizer" | "params" | "variables" | "namespaceObject", _) if is_variable => {
                        advice.help("a CRD's rules see only `self` and `oldSelf`")
                    }
                    (_, Some(meant)) => advice.meaning(meant),
                    _ if is_variable && !self.text()[advice.range.end..].starts_with('.') => {
                        advice.help("a string needs quotes, and a field starts with `self.`")
                    }
                    _ => advice,
                }
            }
            ErrorKind::Unavailable { function, .. } => {
                let message =
                    Some(format!("Kubernetes {KUBERNETES_VERSION} does not accept `{function}` in a new rule"));
                let help =
                    "a server accepts a function one release after the one that adds it, so that it can be rolled back";
                Advice { message, ..advice }.help(help)
            }
            ErrorKind::UnknownField(dependency) => match self.located().get(dependency.index()).copied().flatten() {
                Some(object) => self.advise_on_field(object, advice),
                None => advice,
            },
            _ => advice,
        }
    }

    fn advise_on_field(&self, object: ShapeId, advice: Advice) -> Advice {
        let (shapes, start) = (self.shapes(), advice.range.start);
        let (written, rest) = (&self.text()[advice.range.clone()], &self.text()[start..]);
        let names = shapes.field_names(object);
        let is_visible = |name: &&str| shapes.field(object, name).is_some_and(|field| shapes.is_visible(field));
        let visible: Vec<&str> =
            names.iter().copied().filter(is_visible).filter(|name| escape(name).is_some()).collect();
        let is_written_out = |name: &&&str| {
            name.len() >= written.len()
                && rest
                    .strip_prefix(**name)
                    .is_some_and(|after| !after.starts_with(|it: char| it.is_ascii_alphanumeric() || it == '_'))
        };
        if let Some(name) = visible.iter().filter(is_written_out).max_by_key(|name| name.len()) {
            let message = Some(format!("the field {} needs escaping in a rule", wording::code(name)));
            return Advice { range: start..start + name.len(), message, ..advice }
                .meaning(&escape(name).unwrap_or_default());
        }
        let plain = crdcheck_cel::unescape(written).unwrap_or(written.into());
        if names.contains(&&*plain) {
            let message =
                Some(format!("rules cannot see {}, because its schema has no `type`", wording::code(written)));
            return Advice { message, ..advice }.help("the items of a list and the values of a map need one too");
        }
        match wording::nearest(&plain, visible.iter().copied()) {
            Some(meant) => advice.meaning(&escape(meant).unwrap_or_default()),
            None if object == METADATA => advice.help("of `metadata`, rules see only `name` and `generateName`"),
            None if visible.is_empty() => advice.help("rules see only the fields that `properties` declares"),
            None => {
                advice.help(format!("expected {}", wording::either(visible.iter().map(|name| wording::code(name)))))
            }
        }
    }
}

struct Advice {
    range: Range<usize>,
    message: Option<String>,
    help: Option<String>,
    replacement: Option<String>,
}

impl Advice {
    fn help(self, help: impl Into<String>) -> Advice {
        Advice { help: Some(help.into()), ..self }
    }

    fn meaning(self, meant: &str) -> Advice {
        Advice { replacement: Some(meant.to_owned()), ..self }.help(format!("did you mean {}?", wording::code(meant)))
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
