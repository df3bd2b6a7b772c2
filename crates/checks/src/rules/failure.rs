//! The finding for a rule that does not pass.

use crdcheck_cel::{COST_LIMIT, Outcome};
use crdcheck_diagnostics::{Code, Finding, NO_FIELD, Reason, Severity, wording};
use crdcheck_model::{Path, Schema, Step, Value, resolve_field_path, value_span};
use crdcheck_yaml::{Node, Span};

use super::codes::{RULE_ERROR, RULE_FAILED};
use super::cost::grouped;
use super::entry::text;
use super::self_value::SelfValue;

/// The most that all the rules of one object may cost.
pub const OBJECT_BUDGET: u64 = 10_000_000;

const MAX_COMPUTED_BYTES: usize = 5120;
/// An author's message is shown whole, within reason.
const MAX_SHOWN: usize = 1000;

pub struct Failure<'a> {
    /// The entry of `x-kubernetes-validations`.
    pub entry: Node<'a>,
    pub this: &'a SelfValue<'a>,
    pub path: &'a Path<'a>,
}

impl Failure<'_> {
    fn field(&self, key: &str) -> &str {
        text(self.entry.get(key)).trim()
    }

    fn finding(&self, code: &'static Code, path: &Path, message: &str, part: Option<Span>) -> Finding {
        let finding = path.finding(code, wording::shorten(message, MAX_SHOWN)).needs_whole();
        let finding = if self.this.is_key { finding.at(path.key_span()) } else { finding };
        let whole = value_span(self.entry.get("rule").unwrap_or(self.entry));
        let label = if part.is_some() { "the rule fails here" } else { "the rule is here" };
        finding.related_in(&self.this.schema.set.source, part.unwrap_or(whole), label)
    }

    /// The rule is false. `computed` is what came of its `messageExpression`, if it has one.
    pub fn broken(&self, computed: Option<Option<Outcome>>) -> Finding {
        let reason = match self.field("reason") {
            // A message that runs out of budget is an error of its own.
            _ if matches!(computed, Some(None | Some(Outcome::TooCostly))) => Reason::Invalid,
            "FieldValueForbidden" => Reason::Forbidden,
            "FieldValueRequired" => Reason::Required,
            "FieldValueDuplicate" => Reason::Duplicate,
            _ => Reason::Invalid,
        };
        let computed = if let Some(Some(Outcome::String(text))) = &computed { text.trim() } else { "" };
        let message = match self.field("message") {
            _ if !computed.is_empty() && computed.len() <= MAX_COMPUTED_BYTES && !computed.contains('\n') => {
                computed.into()
            }
            "" => format!("failed rule: {}", wording::shorten(&self.field("rule").replace(['\r', '\n'], " "), 100)),
            message => message.to_owned(),
        };
        let steps = resolve_field_path(text(self.entry.get("fieldPath")), self.this.schema, true).unwrap_or_default().0;
        let (mut field, mut value, mut nearest) = (self.path.field(), Some(self.this.value), None);
        for (index, step) in steps.iter().enumerate() {
            if field == NO_FIELD {
                field.clear();
            } else if index == 0 || !step.is_key {
                field.push('.');
            }
            field += &if step.is_key { format!("[{}]", step.name) } else { step.name.clone() };
            value = value.and_then(|value| value.get(&step.name));
            nearest = value.and_then(|value| value.node).or(nearest);
        }
        let target = nearest.map_or(*self.path, |node| self.path.child(Step::Root, Some(node)));
        self.finding(&RULE_FAILED, &target, &message, None).cause(field, reason)
    }

    /// The rule has no answer. `None` means that the object's budget has run out.
    pub fn unevaluated(&self, outcome: Option<Outcome>) -> Finding {
        let label = self.path.label();
        let finding = |message: String| self.finding(&RULE_ERROR, self.path, &message, None);
        let finding = match outcome {
            Some(Outcome::Error { message, span, is_absence }) => {
                let part = span.zip(self.entry.get("rule")).map(|(span, rule)| rule.source_span(span.range()));
                let message = match self.field("message") {
                    "" => format!("a rule on {label} cannot be evaluated: {message}"),
                    authors => format!("{authors} (the rule cannot be evaluated: {message})"),
                };
                let finding = self.finding(&RULE_ERROR, self.path, &message, part);
                if is_absence { finding.help("set it, or have the rule test for it with `has(…)`") } else { finding }
            }
            Some(Outcome::GaveUp) => {
                let message = format!("a rule on {label} takes more time or memory than crdcheck allows");
                return finding(message)
                    .severity(Severity::Warning)
                    .help("it and the remaining rules were not checked");
            }
            Some(_) => finding(format!("a rule on {label} costs more than the limit of {}", grouped(COST_LIMIT))),
            None => finding(format!("at {label}, the rules run out of their budget of {}", grouped(OBJECT_BUDGET))),
        };
        finding.cause(self.path.field(), Reason::Invalid)
    }

    pub fn ratcheted(&self, finding: Finding) -> Finding {
        finding.severity(Severity::Warning).help("the server lets this pass for as long as the value stays unchanged")
    }

    pub fn in_doubt(&self, finding: Finding) -> Finding {
        finding
            .severity(Severity::Warning)
            .help("the schema's source has lost defaults, and one of them may cover this")
    }

    /// Whether the value holds an embedded resource that lacks something that a default might have supplied.
    pub fn may_lack_embedded_defaults(&self) -> bool {
        let source = self.field("rule");
        let may_read_metadata = source.contains("metadata") || source.contains("oldSelf");
        let mut pending: Vec<(Schema, Value)> = vec![(self.this.schema, self.this.value)];
        while let Some((schema, value)) = pending.pop() {
            let lacks_type = ["apiVersion", "kind"].iter().any(|name| value.get(name).is_none());
            let lacks_name = value.get("metadata").and_then(|metadata| metadata.get("name")).is_none();
            if schema.embedded_resource && (lacks_type || (may_read_metadata && lacks_name)) {
                return true;
            }
            let fields = value.fields().iter().map(|field| (schema.field(field.name), field.value));
            let children = fields.chain(value.items().iter().map(|&item| (schema.items(), item)));
            pending.extend(
                children.filter_map(|(schema, value)| Some((schema.filter(|it| it.has_embedded_within)?, value))),
            );
        }
        false
    }
}
