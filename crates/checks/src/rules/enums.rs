//! The warning for a rule that compares an enum with a value that it cannot have.

use crdcheck_cel::{Expect, Term};
use crdcheck_diagnostics::{Finding, wording};
use crdcheck_model::{Schema, key_span};

use super::codes::IMPOSSIBLE_COMPARISON;
use super::compile::Expression;

pub fn check(expressions: &[Expression], findings: &mut Vec<Finding>) {
    for rule in expressions.iter().filter(|rule| rule.expect == Expect::Bool && may_have_a_stray(rule)) {
        let Some(term) = Term::parse(rule.text()) else { continue };
        let mut strays = Vec::new();
        find_strays(&term, rule.entry.scope.schema, &mut Vec::new(), &mut strays);
        findings.extend(strays.first().map(|(value, schema)| warning(rule, value, *schema)));
    }
}

fn is_member(value: &str, schema: Schema) -> bool {
    schema.enum_values().any(|member| member.as_str() == Some(value))
}

/// Most rules read no enum, or spell only its members, and need not be parsed again.
fn may_have_a_stray(rule: &Expression) -> bool {
    let mut quoted = rule.text().split(['\'', '"']).skip(1).step_by(2).peekable();
    if quoted.peek().is_none() || rule.program().is_none() {
        return false;
    }
    let schemas = rule.located().into_iter().filter_map(|shape| rule.shapes().schema(shape?));
    schemas.filter(|schema| schema.allowed.is_some()).any(|schema| !quoted.clone().all(|it| is_member(it, schema)))
}

/// `variables` has the schema of each loop variable around the term.
fn find_strays<'t, 's>(
    term: &'t Term,
    this: Schema<'s>,
    variables: &mut Vec<(&'t Term, Option<Schema<'s>>)>,
    strays: &mut Vec<(&'t str, Schema<'s>)>,
) {
    let (name, parts) = term.as_call();
    let (subject, values) = match (name, parts) {
        ("==" | "!=", [value @ Term::String(_), subject] | [subject, value]) => {
            (Some(subject), std::slice::from_ref(value))
        }
        ("in", [subject, list]) if list.as_call().0 == "list" => (Some(subject), list.as_call().1),
        _ => (None, &[][..]),
    };
    if let Some(schema) = subject.and_then(|subject| schema_of(subject, this, variables))
        && schema.allowed.is_some()
    {
        let texts = values.iter().filter_map(|value| if let Term::String(text) = value { Some(&**text) } else { None });
        // Generated rules test for Go's zero value out of habit.
        strays.extend(texts.filter(|text| !text.is_empty() && !is_member(text, schema)).map(|text| (text, schema)));
    }
    let outer = variables.len();
    if let ("all" | "exists" | "exists_one" | "filter" | "map", [range, variable, _]) = (name, parts) {
        variables.push((variable, schema_of(range, this, variables).and_then(Schema::items)));
    }
    parts.iter().for_each(|part| find_strays(part, this, variables, strays));
    variables.truncate(outer);
}

/// `oldSelf` has none, since a stored object may hold a member that has been dropped.
fn schema_of<'s>(term: &Term, this: Schema<'s>, variables: &[(&Term, Option<Schema<'s>>)]) -> Option<Schema<'s>> {
    match term {
        Term::Field(owner, name) => schema_of(owner, this, variables)?.field(name),
        _ if term.is_name("self") => Some(this),
        _ => variables.iter().rfind(|(variable, _)| *variable == term)?.1,
    }
}

fn warning(rule: &Expression, value: &str, schema: Schema) -> Finding {
    let message = format!("the rule compares with {}, which the `enum` does not allow", wording::code(value));
    let mut finding = rule.entry.at("rule", |path| path.finding(&IMPOSSIBLE_COMPARISON, message)).needs_whole();
    if let Some(start) = ['\'', '"'].iter().find_map(|quote| rule.text().find(&format!("{quote}{value}{quote}"))) {
        finding = finding.at(rule.span_of(start..start + value.len() + 2));
    }
    if let Some(members) = schema.keyword("enum") {
        finding = finding.related(key_span(members), "the values that it can have");
    }
    let nearest = wording::nearest(value, schema.enum_values().filter_map(|member| member.as_str()));
    Finding { help: nearest.map(|nearest| format!("did you mean {}?", wording::code(nearest))), ..finding }
}
