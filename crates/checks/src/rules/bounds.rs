//! Finding values for the missing `maxItems`, `maxProperties` and `maxLength` that bring rules within budget.
//!
//! The search asks the real estimate about a schema with supposed limits, so what it finds is sure to fit. It
//! settles all of a schema's rules at once: two rules on one list then offer the same limit, and the sum fits too.

use std::cell::Cell;

use crdcheck_model::{Schema, Type};
use crdcheck_yaml::NodeId;

use super::budget::{RULE_COST_LIMIT, SCHEMA_COST_LIMIT};
use super::compile::Expression;
use super::shapes::{SchemaShapes, Supposed, limit_of};

/// Limits that an author might choose, from the most generous: for lists and maps, and for strings.
const LADDER: [(u64, u64); 10] =
    [(1000, 4096), (500, 2048), (256, 1024), (100, 512), (64, 253), (32, 128), (16, 63), (8, 32), (4, 16), (1, 1)];
/// Bytes of expressions to compile in one search, which keeps it to a fraction of a second.
const EFFORT: usize = 1 << 20;

fn text_of(schema: Schema) -> Option<NodeId> {
    schema.node().map(|node| node.resolved().id())
}

/// The lists, maps and strings whose sizes went into an expression's cost.
pub fn sized<'s>(expression: &Expression<'s>) -> Vec<Schema<'s>> {
    let shapes = &expression.located;
    let read = expression
        .compilation
        .dependencies
        .sized()
        .filter_map(|dependency| expression.shapes().schema(shapes[dependency.index()]?));
    let is_repeated = expression.expect == crdcheck_cel::Expect::Bool;
    let around: Vec<Schema> = if is_repeated { expression.entry.scope.containers().collect() } else { Vec::new() };
    let mut found: Vec<Schema> = Vec::new();
    for schema in around.into_iter().chain(read).filter(|schema| limit_of(*schema).is_some()) {
        if found.iter().all(|known| text_of(*known) != text_of(schema)) {
            found.push(schema);
        }
    }
    found
}

pub fn is_unbounded(schema: Schema) -> bool {
    limit_of(schema).is_some_and(|(_, limit)| limit.is_none())
        && (schema.ty != Type::String || schema.allowed.is_none())
}

/// A limit for a step of the ladder that the schema's own minimum and default still meet.
fn limit_at(schema: Schema, step: usize) -> u64 {
    let (count, length) = LADDER[step];
    let (wanted, least) = match schema.ty {
        Type::Array => (count, schema.min_items),
        Type::Object => (count, schema.min_properties.max(Some(schema.required.len() as i64))),
        _ => (length, schema.min_length),
    };
    let values = schema.default_value().into_iter().chain(schema.enum_values());
    let sizes = values.map(|value| value.as_str().map_or(value.len(), |text| text.chars().count()) as u64);
    sizes.chain([wanted, least.unwrap_or(0).max(0) as u64]).max().unwrap_or(wanted)
}

pub struct Search<'e, 's> {
    expressions: &'e [Expression<'s>],
    effort: Cell<usize>,
    /// The limits chosen so far.
    limits: Vec<Supposed>,
}

impl<'e, 's> Search<'e, 's> {
    /// `costs` are those of `expressions` as they stand.
    pub fn run(expressions: &'e [Expression<'s>], costs: &[u64]) -> Search<'e, 's> {
        let mut search = Search { expressions, effort: Cell::new(EFFORT), limits: Vec::new() };
        let (mut costs, mut target) = (costs.to_vec(), RULE_COST_LIMIT);
        while target > 1000 {
            for (expression, cost) in expressions.iter().zip(&mut costs).filter(|(_, cost)| **cost > target) {
                *cost = search.tighten(expression, target).unwrap_or(*cost);
            }
            // A rule that no limit can save is a separate problem.
            if costs.iter().filter(|&&cost| cost <= RULE_COST_LIMIT).sum::<u64>() <= SCHEMA_COST_LIMIT {
                break;
            }
            target /= 2;
        }
        search
    }

    fn cost(&self, expression: &Expression, supposed: &[Supposed]) -> u64 {
        let Some(left) = self.effort.get().checked_sub(expression.text().len() + 50) else { return u64::MAX };
        self.effort.set(left);
        expression.cost_with(&SchemaShapes { supposed, ..*expression.shapes() })
    }

    /// Adds or lowers limits until the expression costs at most `target`, and gives that cost.
    fn tighten(&mut self, expression: &Expression, target: u64) -> Option<u64> {
        let already = self.cost(expression, &self.limits);
        if already <= target {
            return Some(already);
        }
        let open: Vec<Schema> = sized(expression).into_iter().filter(|schema| is_unbounded(*schema)).collect();
        // The first limit for a schema wins, so the new ones go in front.
        let with = |schemas: &[Schema], step| {
            let new = schemas.iter().filter_map(|&schema| Some((text_of(schema)?, limit_at(schema, step))));
            let is_lower = |new: &Supposed| self.limits.iter().all(|old| old.0 != new.0 || new.1 < old.1);
            new.filter(is_lower).chain(self.limits.iter().copied()).collect::<Vec<_>>()
        };
        let fits = |schemas: &[Schema], step| self.cost(expression, &with(schemas, step)) <= target;
        if open.is_empty() || !fits(&open, LADDER.len() - 1) {
            return None;
        }
        let step = (0..LADDER.len()).find(|&step| fits(&open, step))?;
        let mut needed = open;
        for index in (0..needed.len()).rev() {
            let spared = needed.remove(index);
            if !fits(&needed, step) {
                needed.insert(index, spared);
            }
        }
        self.limits = with(&needed, step);
        Some(self.cost(expression, &self.limits))
    }

    /// The limits to add for one expression. Empty if they would not bring it within its own budget.
    pub fn limits_for(&self, expression: &Expression<'s>) -> Vec<(Schema<'s>, u64)> {
        let limit = |schema: Schema<'s>| {
            self.limits.iter().find(|limit| Some(limit.0) == text_of(schema)).map(|limit| (schema, limit.1))
        };
        let limits: Vec<_> = sized(expression).into_iter().filter_map(limit).collect();
        let shapes = SchemaShapes { supposed: &self.limits, ..*expression.shapes() };
        if limits.is_empty() || expression.cost_with(&shapes) > RULE_COST_LIMIT { Vec::new() } else { limits }
    }

    /// The limits to add for the whole schema. Empty if they would not bring it within its budget.
    pub fn all_limits(&self) -> Vec<(Schema<'s>, u64)> {
        let (mut limits, mut total) = (Vec::<(Schema, u64)>::new(), 0u64);
        for expression in self.expressions {
            let shapes = SchemaShapes { supposed: &self.limits, ..*expression.shapes() };
            total = total.saturating_add(expression.cost_with(&shapes));
            for found in self.limits_for(expression) {
                if limits.iter().all(|known| text_of(known.0) != text_of(found.0)) {
                    limits.push(found);
                }
            }
        }
        if total > SCHEMA_COST_LIMIT { Vec::new() } else { limits }
    }
}
