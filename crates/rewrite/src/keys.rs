//! `propertyNames`, a schema for the keys of a map.

use crdcheck_diagnostics::{Code, Example, Severity};
use crdcheck_model::{Feature, PROPERTY_NAMES};
use crdcheck_yaml::{Entry, Fragment, Kind, Node};

use crate::convert::{has_format, literal};
use crate::draft::{Draft, string};
use crate::subschema::{RootCause, Subschema};

pub static PROPERTY_NAMES_KEYWORD: Code = Code {
    name: "property-names-keyword",
    severity: Severity::Error,
    summary: "A CRD has no `propertyNames`.",
    explanation: "A CEL rule can check a map's keys, and the fix writes it. With the `property-names` feature the fix uses \
        `x-kubernetes-property-names` instead. Below `items` or `additionalProperties` the server drops the keyword \
        silently, so there this is a warning. A rule has a cost: give the map a `maxProperties`, and each list or map \
        around it a bound too.",
    example: Example::Schema {
        bad: "type: object\npropertyNames: {maxLength: 32}\nadditionalProperties: {type: string}",
        good: "type: object\nx-kubernetes-validations:\n  - rule: self.all(key, size(key) <= 32)\nadditionalProperties: {type: string}",
    },
};

/// The server's limit on the estimated cost of one rule.
const COST_LIMIT: u64 = 10_000_000;
/// The most entries that the server assumes for a map without `maxProperties`: a full request of the smallest ones.
const MOST_ENTRIES: u64 = 3 * 1024 * 1024 / 7;

pub fn explain<'a>(subschema: Subschema<'a>, keyword: Entry<'a>) -> RootCause {
    let message = format!("{} uses `propertyNames`, which a CRD does not have", subschema.label());
    let cause = subschema.cause(&PROPERTY_NAMES_KEYWORD, keyword, message);
    let is_map = subschema.node.get("additionalProperties").is_some_and(|values| values.kind() == Kind::Map);
    if !is_map || !subschema.is_structural || keyword.value.kind() != Kind::Map {
        return cause.help(
            "only the keys of a map can be checked: one with a schema in `additionalProperties`, outside any branch",
        );
    }
    let (mut draft, mut keys) = (subschema.draft(), Draft::of_node(keyword.value));
    if subschema.features.has(Feature::PropertyNames) && !draft.has(PROPERTY_NAMES) {
        let is_typed = keys.has("type");
        keys.set_at(0, "type", keys.get("type").cloned().unwrap_or(string("string")));
        draft.swap(keyword.name, PROPERTY_NAMES, if is_typed { Fragment::Copy(keyword.value) } else { keys.into() });
        return cause.help(format!("use `{PROPERTY_NAMES}`")).fix(
            subschema,
            format!("Use `{PROPERTY_NAMES}`"),
            true,
            draft,
        );
    }
    let help = "check the keys with a rule in `x-kubernetes-validations`";
    let mut translation = Translation { cost: 3, is_exact: true };
    let Some(condition) = translation.condition(keyword.value, true) else { return cause.help(help) };
    let prose = keys.take_prose();
    if condition == "true" {
        draft.describe(&prose.unwrap_or_default());
    } else {
        let mut rule = Draft::single("rule", string(&format!("self.all(key, {condition})")));
        // A message is one line.
        let message = prose.map(|prose| prose.lines().map(str::trim).collect::<Vec<_>>().join(" "));
        rule.entries.extend(message.map(|message| ("message".to_owned(), string(&message))));
        draft.append(keyword.name, "x-kubernetes-validations", rule.into());
    }
    draft.remove(keyword.name);
    let entries = subschema.count("maxProperties").unwrap_or(MOST_ENTRIES);
    let is_affordable = subschema.repeats.saturating_mul(entries).saturating_mul(translation.cost) < COST_LIMIT;
    let advice = if is_affordable { "" } else { "; to afford it, bound this map and every list or map around it" };
    cause.help(format!("{help}{advice}")).fix(
        subschema,
        "Replace with a CEL rule",
        translation.is_exact && is_affordable,
        draft,
    )
}

struct Translation {
    /// No less than the server's estimate for one key.
    cost: u64,
    is_exact: bool,
}

impl Translation {
    /// A CEL condition on `key` that holds when the key passes `schema`.
    fn condition(&mut self, schema: Node, is_top: bool) -> Option<String> {
        let mut terms = Vec::new();
        for Entry { name, value, .. } in schema.entries() {
            self.cost += 3 + value.items().len() as u64;
            terms.push(match name {
                "type" if value.as_str() == Some("string") => continue,
                "title" | "description" => {
                    self.is_exact &= is_top;
                    continue;
                }
                "minLength" => format!("size(key) >= {}", value.as_i64()?),
                "maxLength" => format!("size(key) <= {}", value.as_i64()?),
                "pattern" => {
                    let pattern = value.as_str().filter(|pattern| crdcheck_regex::Regex::new(pattern).is_ok())?;
                    self.cost += pattern.len() as u64 / 4;
                    format!("key.matches({})", literal(pattern))
                }
                "const" => format!("key == {}", literal(value.as_str()?)),
                "enum" => {
                    self.cost += 10;
                    let names: Vec<_> = value.items().map(|name| name.as_str().map(literal)).collect::<Option<_>>()?;
                    format!("key in [{}]", names.join(", "))
                }
                "format" => {
                    // The server's formats are near JSON Schema's, not equal to them.
                    self.is_exact = false;
                    has_format("key", value.as_str()?)?
                }
                "not" => format!("!({})", self.condition(value, false)?),
                "allOf" | "anyOf" | "oneOf" if !value.is_empty() => {
                    let branches: Vec<_> = value.items().map(|it| self.condition(it, false)).collect::<Option<_>>()?;
                    self.cost += if name == "oneOf" { 10 + 5 * branches.len() as u64 } else { 0 };
                    match name {
                        "allOf" => branches.join(" && "),
                        "anyOf" => format!("({})", branches.join(" || ")),
                        _ => format!("[{}].exists_one(holds, holds)", branches.join(", ")),
                    }
                }
                _ => return None,
            });
        }
        (schema.kind() == Kind::Map).then(|| if terms.is_empty() { "true".to_owned() } else { terms.join(" && ") })
    }
}
