//! One entry of `x-kubernetes-validations`, and the checks that need no compiling.

use crdcheck_diagnostics::{Code, Finding, Reason, wording};
use crdcheck_model::crd_fields::RULE_REASONS;
use crdcheck_model::{Path, Schema, Step, VALIDATIONS, resolve_field_path};
use crdcheck_yaml::{Fragment, Node};

use super::codes::INVALID_RULE_ENTRY;
use super::environment;
use super::scopes::RuleScope;
use crate::expression::blaming_tag;

#[derive(Clone, Copy)]
pub struct ValidationRule<'s> {
    pub scope: RuleScope<'s>,
    pub node: Node<'s>,
    index: usize,
    pub rule: Option<Node<'s>>,
    pub message: Option<Node<'s>>,
    pub message_expression: Option<Node<'s>>,
    pub optional_old_self: Option<bool>,
    /// It has `reason` or `fieldPath`.
    has_details: bool,
}

pub fn text<'a>(node: Option<Node<'a>>) -> &'a str {
    node.and_then(|node| node.as_str()).unwrap_or_default()
}

fn has_line_break(text: &str) -> bool {
    memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_some()
}

fn is_blank(text: &str) -> bool {
    !text.is_empty() && text.trim_start().is_empty()
}

impl<'s> ValidationRule<'s> {
    pub fn all(scope: RuleScope<'s>) -> Vec<ValidationRule<'s>> {
        scope.schema.rules().enumerate().map(|(index, node)| ValidationRule::read(scope, index, node)).collect()
    }

    fn read(scope: RuleScope<'s>, index: usize, node: Node<'s>) -> ValidationRule<'s> {
        let (rule, message, message_expression, optional_old_self) = (None, None, None, None);
        let mut entry = ValidationRule {
            scope,
            node,
            index,
            rule,
            message,
            message_expression,
            optional_old_self,
            has_details: false,
        };
        for field in node.entries() {
            match field.name {
                "rule" => entry.rule = Some(field.value),
                "message" => entry.message = Some(field.value),
                "messageExpression" => entry.message_expression = Some(field.value),
                "optionalOldSelf" => entry.optional_old_self = environment::optional_old_self(node, scope.version()),
                _ => entry.has_details = true,
            }
        }
        entry
    }

    /// Builds a finding with the path to one of the entry's fields.
    pub fn at<T>(&self, key: &str, build: impl FnOnce(&Path) -> T) -> T {
        let (root, field) = (Path::root(self.node), self.scope.field());
        let schema = root.child(Step::Field(&field), None);
        let list = schema.child(Step::Field(VALIDATIONS), None);
        build(&list.child(Step::Index(self.index), Some(self.node.id())).get(key))
    }

    pub fn error(&self, key: &str, code: &'static Code, reason: Reason, message: impl Into<String>) -> Finding {
        self.at(key, |path| path.error(code, reason, message))
    }

    pub fn check(&self, findings: &mut Vec<Finding>) {
        // The decoder has reported a value of the wrong type.
        let is_text = |node: &Node| node.is_null() || node.as_str().is_some();
        if self.rule.iter().chain(&self.message).all(is_text)
            && (self.node.is_null() || self.node.kind() == crdcheck_yaml::Kind::Map)
        {
            findings.extend(self.rule_or_message_fault());
        }
        if is_blank(text(self.message_expression)) {
            findings.push(self.blank("messageExpression", Reason::Required));
        }
        if self.has_details {
            if self.node.get("reason").and_then(|it| it.as_str()).is_some_and(|it| !RULE_REASONS.contains(&it)) {
                findings.push(self.at("reason", unknown_reason));
            }
            findings.extend(self.field_path_fault());
        }
    }

    fn blank(&self, key: &str, reason: Reason) -> Finding {
        self.at(key, |path| path.offer_removal(path.error(&INVALID_RULE_ENTRY, reason, format!("`{key}` is blank"))))
    }

    fn rule_or_message_fault(&self) -> Option<Finding> {
        let (rule, message) = (text(self.rule).trim(), text(self.message));
        if rule.is_empty() {
            let missing = self.at("rule", |path| path.missing(&INVALID_RULE_ENTRY, "the entry needs a `rule`"));
            Some(blaming_tag(missing, self.rule))
        } else if is_blank(message) {
            Some(self.blank("message", Reason::Invalid))
        } else if has_line_break(message.trim()) {
            let one_line = Fragment::Str(message.split_whitespace().collect::<Vec<_>>().join(" "));
            Some(self.at("message", |path| {
                let finding = path.error(&INVALID_RULE_ENTRY, Reason::Invalid, "a `message` must be a single line");
                path.offer(finding, "Join the lines", &one_line)
            }))
        } else if message.is_empty() && has_line_break(rule) {
            let finding = self
                .at("message", |path| path.missing(&INVALID_RULE_ENTRY, "a rule of several lines needs a `message`"));
            Some(finding.help("the server wants one even beside a `messageExpression`"))
        } else {
            None
        }
    }

    fn field_path_fault(&self) -> Option<Finding> {
        let written = text(self.node.get("fieldPath"));
        let problem = match resolve_field_path(written, self.scope.schema, true) {
            _ if has_line_break(written) => "it has a line break".to_owned(),
            Err(problem) => problem,
            Ok(_) => return None,
        };
        Some(self.at("fieldPath", |path| {
            let message = format!("`fieldPath` does not lead to a field: {problem}");
            let finding = path.error(&INVALID_RULE_ENTRY, Reason::Invalid, message);
            match mended_field_path(written, self.scope.schema) {
                Some(meant) => {
                    let finding = finding.help(format!("did you mean {}?", wording::code(&meant)));
                    path.offer(finding, format!("Change to {}", wording::code(&meant)), &Fragment::Str(meant))
                }
                None => finding
                    .help("it starts at the rule's own schema, as in `.ports` or `['a.b']`, and cannot enter a list"),
            }
        }))
    }
}

fn unknown_reason(path: &Path) -> Finding {
    let finding = path.not_one_of(&INVALID_RULE_ENTRY, Reason::NotSupported, RULE_REASONS);
    let is_meant = |reason: &&&str| reason.trim_start_matches("FieldValue").eq_ignore_ascii_case(path.str());
    match RULE_REASONS.iter().find(is_meant) {
        Some(meant) => path.offer(finding, format!("Change to `{meant}`"), &Fragment::Str((*meant).to_owned())),
        None => finding,
    }
}

/// With a leading dot, without `self`, and with misspelt names put right.
fn mended_field_path(written: &str, root: Schema) -> Option<String> {
    let written = written.trim();
    let (mut schema, mut mended) = (root, String::new());
    for name in written.strip_prefix("self.").unwrap_or(written).trim_start_matches(['$', '.']).split('.') {
        let known = schema.field(name).map(|_| name);
        let name = known.or_else(|| wording::nearest(name, schema.properties().map(|(name, _)| name)))?;
        schema = schema.field(name)?;
        mended.extend([".", name]);
    }
    resolve_field_path(&mended, root, true).is_ok().then_some(mended)
}
