//! The budgets for estimated cost, for each expression and for a version's whole schema.

use crdcheck_cel::{Expect, UnknownSize};
use crdcheck_diagnostics::{Cause, Finding, Reason, wording};
use crdcheck_model::{Path, Schema, Type, key_span, value_span};
use crdcheck_order::Order;
use crdcheck_yaml::{Fragment, edit};

use super::bounds::{Search, is_unbounded, sized};
use super::budget::{RULE_COST_LIMIT, SCHEMA_COST_LIMIT};
use super::codes::{RULE_COST, SCHEMA_COST};
use super::compile::Expression;
use super::scopes::RuleScopes;
use super::shapes::{IDENTITY, limit_of};

const MAX_RELATED: usize = 8;

/// The server spares the single rules of a schema that an update leaves `unchanged`.
pub fn check(scopes: &RuleScopes, expressions: &[Expression], unchanged: bool) -> Vec<Finding> {
    let costs: Vec<u64> = expressions.iter().map(Expression::cost).collect();
    let is_over = |cost: u64| cost > RULE_COST_LIMIT && !unchanged;
    let total = costs.iter().copied().fold(0, u64::saturating_add);
    if total <= SCHEMA_COST_LIMIT && !costs.iter().any(|&cost| is_over(cost)) {
        return Vec::new();
    }
    let (search, mut findings) = (Search::run(expressions, &costs), Vec::new());
    for (expression, &cost) in expressions.iter().zip(&costs).filter(|(_, cost)| is_over(**cost)) {
        findings.push(over_budget(expression, cost, &search.limits_for(expression)));
    }
    if total <= SCHEMA_COST_LIMIT {
        return findings;
    }
    let dearest = dearest(expressions, &costs);
    let named = dearest.iter().filter(|(_, cost)| *cost >= SCHEMA_COST_LIMIT / 100);
    let fields = named.map(|(expression, _)| expression.entry.at(expression.key(), |path| path.field()));
    let causes = fields.chain([scopes.root_field.clone()]).map(|field| Cause { field, reason: Reason::Forbidden });
    let others = costs.iter().copied().filter(|&cost| !is_over(cost)).fold(0, u64::saturating_add);
    let finding = match findings.first_mut() {
        // Mending the rules that are over their own budget may be all that it takes.
        Some(finding) if others <= SCHEMA_COST_LIMIT => finding,
        _ => findings.push_mut(over_total(scopes, total, &dearest, &search.all_limits())),
    };
    for cause in causes {
        if !finding.causes.contains(&cause) {
            finding.causes.push(cause);
        }
    }
    findings
}

/// The four that the server names.
fn dearest<'e, 's>(expressions: &'e [Expression<'s>], costs: &[u64]) -> Vec<(&'e Expression<'s>, u64)> {
    let mut dearest: Vec<(&Expression, u64)> = Vec::new();
    for (expression, &cost) in expressions.iter().zip(costs) {
        dearest.insert(dearest.partition_point(|known| known.1 >= cost), (expression, cost));
        dearest.truncate(4);
    }
    dearest
}

/// `12,345`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// "is 12,000,000, 1.2 times the limit of 10,000,000".
fn excess(cost: u64, limit: u64) -> String {
    let factor = cost as f64 / limit as f64;
    let factor = match factor {
        1e9.. => return format!("is over a billion times the limit of {}", grouped(limit)),
        100.0.. => grouped(factor as u64),
        1.1.. => format!("{factor:.1}"),
        _ => format!("{:.3}", (factor * 1000.0).ceil() / 1000.0),
    };
    format!("is {}, which is {factor} times the limit of {}", grouped(cost), grouped(limit))
}

fn over_budget(expression: &Expression, cost: u64, limits: &[(Schema, u64)]) -> Finding {
    let subject = if expression.expect == Expect::Bool { "rule" } else { "message" };
    let message = format!("the {subject}'s estimated cost {}", excess(cost, RULE_COST_LIMIT));
    let finding = expression.entry.error(expression.key(), &RULE_COST, Reason::Forbidden, message).needs_whole();
    if let Some(unknown) = expression.program().and_then(|program| program.unknown_size)
        && limits.is_empty()
    {
        return explain_unknown(finding, expression, unknown);
    }
    let repeats = expression.repeats(expression.shapes());
    let mut help = if repeats > 1 { format!("it is taken to run {} times; ", grouped(repeats)) } else { String::new() };
    if !limits.is_empty() {
        help += "whatever has no limit is taken to fill a 3 MiB request";
        return with_limits(finding.help(help), limits);
    }
    let shapes = &expression.located;
    help += match expression
        .compilation
        .dependencies
        .sized()
        .any(|dependency| shapes[dependency.index()] == Some(IDENTITY))
    {
        true => "a name's `maxLength` counts only if `apiVersion`, `kind`, `name` and `generateName` are all declared",
        false => "lower the limits that it depends on, or simplify it",
    };
    sized(expression).into_iter().take(MAX_RELATED).fold(finding.help(help), relate)
}

fn explain_unknown(finding: Finding, expression: &Expression, unknown: UnknownSize) -> Finding {
    let (UnknownSize::Value(span) | UnknownSize::Unescaped(span)) = unknown;
    let (part, finding) = (&expression.text()[span.range()], finding.at(expression.span_of(span.range())));
    let way_out = match (unknown, expression.expect) {
        (UnknownSize::Unescaped(_), _) => {
            let escaped = crdcheck_cel::escape(part).unwrap_or_default();
            let edits = edit::replace_in_string(expression.node, span.range(), &escaped);
            let help = format!("`{part}` is a reserved word, so the server finds its limits only as `{escaped}`");
            return finding.help(help).fix(format!("Change to `{escaped}`"), true, edits);
        }
        (_, Expect::String) => "build the message with `format`, as in `'at most %d'.format([self.max])`",
        _ => "no limit in the schema helps; use the field itself, after `has(…)` if it is optional",
    };
    finding.help(format!("the server cannot tell how large {} gets: {way_out}", wording::code(part)))
}

fn over_total(scopes: &RuleScopes, total: u64, dearest: &[(&Expression, u64)], limits: &[(Schema, u64)]) -> Finding {
    let message = format!("the estimated cost of all this version's rules {}", excess(total, SCHEMA_COST_LIMIT));
    let mut finding = match scopes.shapes.set.root().node() {
        Some(root) => Path::root(root).finding(&SCHEMA_COST, message),
        None => Finding::new(&SCHEMA_COST, Default::default(), message),
    };
    for (expression, cost) in dearest {
        finding = finding.related(value_span(expression.node), format!("this one costs {}", grouped(*cost)));
    }
    with_limits(finding.help("add or lower limits on what the dearest rules read").needs_whole(), limits)
}

fn relate(finding: Finding, schema: Schema) -> Finding {
    let (Some(node), Some((keyword, limit))) = (schema.node(), limit_of(schema)) else { return finding };
    let noun = match schema.ty {
        Type::Array => "list",
        Type::Object => "map",
        _ => "string",
    };
    match (limit, schema.keyword(keyword)) {
        (Some(limit), Some(written)) => finding
            .related(written.span(), format!("this {noun} has a `{keyword}` of {}", grouped(limit.max(0) as u64))),
        _ if is_unbounded(schema) => finding.related(key_span(node), format!("this {noun} has no `{keyword}`")),
        _ => finding,
    }
}

fn with_limits(finding: Finding, limits: &[(Schema, u64)]) -> Finding {
    let (mut edits, mut added) = (Vec::new(), Vec::new());
    for &(schema, limit) in limits {
        let (Some(node), Some((keyword, _))) = (schema.node().map(|node| node.resolved()), limit_of(schema)) else {
            continue;
        };
        let value = Fragment::Int(limit as i64);
        edits.extend(
            match (
                node.get(keyword),
                node.entry("type").filter(|ty| ty.key.parent().map(|map| map.id()) == Some(node.id())),
            ) {
                (Some(null), _) => edit::replace(null, &value),
                (None, Some(ty)) => edit::insert_entry_after(ty, keyword, &value),
                (None, None) => edit::insert_entry(node, keyword, &value),
            },
        );
        added.push(format!("`{keyword}: {limit}`"));
    }
    // A schema may end where the one around it does, and then its line has to come first.
    edits.order_by_key(|edit| (edit.span, std::cmp::Reverse(edit.text.len() - edit.text.trim_start().len())));
    let finding = limits.iter().take(MAX_RELATED).map(|limit| limit.0).fold(finding, relate);
    finding.fix(format!("Add {}", wording::all(added)), false, edits)
}
