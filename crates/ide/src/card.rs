//! What a hover says of a field.

use std::fmt;

use crdcheck_diagnostics::wording::shorten;
use crdcheck_model::{GoType, Junctor, ListType, MapType, Schema, text_of};
use crdcheck_yaml::Node;
use serde::Serialize;

use crate::glossary::{self, Topic};
use crate::model::{self, Model};

const MAX_DESCRIPTION: usize = 6000;
const MAX_VALUE: usize = 400;
const MAX_RULES: usize = 12;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Card {
    /// Code, such as `replicas: integer`.
    pub title: String,
    pub description: String,
    pub facts: Vec<Fact>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Fact {
    pub label: String,
    /// Code.
    pub value: String,
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.title)?;
        if !self.description.is_empty() {
            write!(f, "\n\n{}", self.description)?;
        }
        let mut gap = "\n\n";
        self.facts
            .iter()
            .try_for_each(|fact| write!(f, "{}{}: {}", std::mem::replace(&mut gap, "\n"), fact.label, fact.value))
    }
}

/// `names` leads to the field.
pub fn description(model: Model, names: &[&str]) -> String {
    let text = match model {
        Model::Schema { schema, .. } => {
            schema.description().or_else(|| schema.items()?.description()).unwrap_or_default()
        }
        Model::GoType { topic, .. } => glossary::explain(topic, names),
    };
    let (text, end) = (text.trim(), text.trim().floor_char_boundary(MAX_DESCRIPTION));
    let shown = text[..end].chars().filter(|c| !c.is_control() || matches!(c, '\n' | '\t'));
    shown.chain((end < text.len()).then_some('…')).collect()
}

impl Card {
    /// `names` leads to the field.
    pub(crate) fn of(model: Model, names: &[&str], is_required: bool) -> Card {
        let name = shorten(names.last().copied().unwrap_or_default(), 80);
        let title = format!("{name}: {}{}", model.type_name(), if is_required { "  # required" } else { "" });
        let mut card = Card { title, description: description(model, names), facts: Vec::new() };
        match model {
            Model::Schema { schema, .. } => {
                card.add_constraints(schema, "");
                if let Some(items) = schema.items() {
                    card.add_constraints(items, "each item's ");
                } else if let Some(values) = schema.values() {
                    card.add_constraints(values, "each value's ");
                }
                if let Some(keys) = schema.property_names() {
                    card.add_constraints(keys, "each key's ");
                }
            }
            Model::GoType { go_type, .. } => {
                if let GoType::Choice(choices) = go_type.plain() {
                    card.add("", "allowed values", choices.join(", "));
                }
            }
        }
        card
    }

    /// Of a keyword whose value follows the schema that it stands in.
    pub(crate) fn of_keyword(name: &str, model: Model) -> Card {
        let description = glossary::explain(Topic::Schema, &[name]).to_owned();
        Card { title: format!("{name}: {}", model.type_name()), description, facts: Vec::new() }
    }

    fn add(&mut self, owner: &str, label: &str, value: String) {
        if !value.is_empty() {
            self.facts.push(Fact { label: format!("{owner}{label}"), value: shorten(&value, MAX_VALUE) });
        }
    }

    fn add_constraints(&mut self, schema: Schema, owner: &str) {
        let mut add = |label: &str, value: String| self.add(owner, label, value);
        add("default", schema.default_value().map(brief).unwrap_or_default());
        add("allowed values", model::enum_values(schema).into_iter().map(brief).collect::<Vec<_>>().join(", "));
        for part in model::with_all_of(schema) {
            let keyword = |name| part.keyword(name).map(brief).unwrap_or_default();
            let bounds = |low, high| interval(&keyword(low), false, &keyword(high), false);
            add("format", keyword("format"));
            add(
                "range",
                interval(&keyword("minimum"), part.exclusive_minimum, &keyword("maximum"), part.exclusive_maximum),
            );
            add("multiple of", keyword("multipleOf"));
            add("length", bounds("minLength", "maxLength"));
            add("pattern", keyword("pattern"));
            add("number of items", bounds("minItems", "maxItems"));
            add("number of fields", bounds("minProperties", "maxProperties"));
            add("required fields", part.required.join(", "));
        }
        for (junctor, label) in [(Junctor::OneOf, "exactly one of"), (Junctor::AnyOf, "at least one of")] {
            let choices: Vec<_> = schema.branches(junctor).map(|branch| branch.required.join(" and ")).collect();
            if !choices.iter().any(String::is_empty) {
                add(label, choices.join(", "));
            }
        }
        match schema.list_type {
            ListType::Set => add("unique by", "value".to_owned()),
            ListType::Map => add("unique by", schema.list_map_keys.join(", ")),
            _ => {}
        }
        let flags = [
            (schema.nullable, "nullable"),
            (schema.preserve_unknown, "keeps unknown fields"),
            (schema.embedded_resource, "embedded resource"),
            (schema.list_type == ListType::Atomic || schema.map_type == MapType::Atomic, "atomic"),
        ];
        add("traits", flags.iter().filter(|(is_set, _)| *is_set).map(|(_, name)| *name).collect::<Vec<_>>().join(", "));
        for rule in schema.rules().take(MAX_RULES) {
            let message = shorten(text_of(rule, "message").trim(), 160);
            let label = if message.is_empty() { "rule".to_owned() } else { format!("rule ({message})") };
            add(&label, text_of(rule, "rule").split_whitespace().collect::<Vec<_>>().join(" "));
        }
        let hidden = schema.rules().count().saturating_sub(MAX_RULES);
        add("further rules", if hidden > 0 { hidden.to_string() } else { String::new() });
    }
}

/// A string is quoted only where it would otherwise look like something else.
fn brief(node: Node) -> String {
    match node.as_str() {
        Some(text)
            if !text.is_empty() && !matches!(text, "true" | "false" | "null") && text.parse::<f64>().is_err() =>
        {
            text.to_owned()
        }
        _ => model::json(node),
    }
}

fn interval(low: &str, is_above: bool, high: &str, is_below: bool) -> String {
    if !low.is_empty() && !high.is_empty() && !is_above && !is_below {
        return format!("{low} to {high}");
    }
    let ends = [(low, if is_above { "above" } else { "at least" }), (high, if is_below { "below" } else { "at most" })];
    let written = ends.iter().filter(|(bound, _)| !bound.is_empty());
    written.map(|(bound, words)| format!("{words} {bound}")).collect::<Vec<_>>().join(", ")
}
