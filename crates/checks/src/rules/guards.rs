//! The warning for a rule that reads an optional field without asking whether it is there.

use crdcheck_cel::{Expect, Read, ShapeId, Step};
use crdcheck_diagnostics::{Finding, wording};
use crdcheck_model::{Junctor, Schema, key_span};
use crdcheck_yaml::edit;

use super::codes::UNGUARDED_OPTIONAL_FIELD;
use super::compile::Expression;
use super::entry::text;
use super::shapes::METADATA;

/// A message with one of these says that the rule is meant to fail without the field.
const DEMANDS: &[&str] =
    &["required", "must be set", "must be specified", "must be provided", "must be present", "must be defined"];

/// `expressions` are those of one schema.
pub fn check(expressions: &[Expression], findings: &mut Vec<Finding>) {
    // A message that fails falls back to the plain one.
    for rule in expressions.iter().filter(|expression| expression.expect == Expect::Bool) {
        let Some(program) = rule.program().filter(|program| !program.reads.unguarded.is_empty()) else { continue };
        let shapes = &rule.located;
        let mut reads: Vec<&Read> =
            program.reads.unguarded.iter().filter(|read| may_be_absent(rule, read, shapes)).collect();
        if reads.is_empty() {
            continue;
        }
        let demanded: Vec<ShapeId> = expressions.iter().take(64).flat_map(demanded_fields).collect();
        let message = text(rule.entry.message).to_ascii_lowercase();
        let is_intended = DEMANDS.iter().any(|demand| message.contains(demand))
            || text(rule.entry.node.get("reason")) == "FieldValueRequired";
        reads.retain(|read| !shapes[read.dependency.index()].is_some_and(|shape| demanded.contains(&shape)));
        if !is_intended && !reads.is_empty() {
            findings.push(warning(rule, &reads, shapes));
        }
    }
}

/// The fields without which another rule fails on purpose.
fn demanded_fields(expression: &Expression) -> Vec<ShapeId> {
    let demanded = expression.program().map(|program| &program.reads.demanded).filter(|it| !it.is_empty());
    let (Some(demanded), Expect::Bool) = (demanded, expression.expect) else { return Vec::new() };
    let shapes = &expression.located;
    demanded.iter().filter_map(|dependency| shapes[dependency.index()]).collect()
}

fn may_be_absent(rule: &Expression, read: &Read, shapes: &[Option<ShapeId>]) -> bool {
    let Some((parent, Step::Field(name))) = rule.compilation.dependencies.parent(read.dependency) else { return false };
    let (Some(object), Some(field)) = (shapes[parent.index()], shapes[read.dependency.index()]) else { return false };
    let Some(schema) = rule.shapes().schema(object) else { return object == METADATA && &**name == "generateName" };
    let is_root = schema.id == schema.set.root().id;
    let is_root_metadata = schema.set.root().property("metadata").is_some_and(|metadata| metadata.id == schema.id);
    let is_always_there = match &**name {
        "apiVersion" | "kind" => is_root || schema.embedded_resource,
        // A rule about the `spec` is meant to refuse a resource without one.
        "metadata" | "spec" => is_root,
        "name" => is_root_metadata,
        _ => false,
    };
    let has_default = rule.shapes().schema(field).is_some_and(|field| field.default.is_some());
    let needs_all = schema.min_properties.is_some_and(|least| least >= schema.properties.len() as i64);
    !(is_always_there || has_default || needs_all || is_required(schema, name))
}

pub fn is_required(schema: Schema, name: &str) -> bool {
    let in_every = |junctor| schema.branches(junctor).len() > 0 && schema.branches(junctor).all(|it| it.requires(name));
    schema.requires(name)
        || schema.branches(Junctor::AllOf).any(|branch| branch.requires(name))
        || in_every(Junctor::OneOf)
        || in_every(Junctor::AnyOf)
}

fn warning(rule: &Expression, reads: &[&Read], shapes: &[Option<ShapeId>]) -> Finding {
    let source = rule.text();
    let names = wording::either(reads.iter().map(|read| wording::code(&source[read.span.range()])));
    let message = format!("the rule fails with an error when {names} is not set");
    let mut finding = rule.entry.at("rule", |path| path.finding(&UNGUARDED_OPTIONAL_FIELD, message)).needs_whole();
    finding = finding.at(rule.span_of(reads[0].token.range()));
    for read in reads.iter().take(5) {
        let field = shapes[read.dependency.index()].and_then(|shape| rule.shapes().schema(shape)?.node());
        let span = field.map(key_span).filter(|span| finding.related.iter().all(|known| known.span != *span));
        if let Some(span) = span {
            finding = finding.related(span, "this field is optional");
        }
    }
    finding = finding.help("test it with `has(…)` or read it with `.?`, or make it required, or give it a default");
    // A field of a loop variable would have to be tested inside the loop.
    let is_plain = |path: &&str| {
        (path.starts_with("self.") || path.starts_with("oldSelf."))
            && path.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte))
    };
    let guards = reads.iter().map(|read| Some(&source[read.span.range()]).filter(is_plain));
    let Some(guards) = guards.map(|path| Some(format!("!has({}) || ", path?))).collect::<Option<String>>() else {
        return finding;
    };
    let (start, end) = (source.len() - source.trim_start().len(), source.trim_end().len());
    let edits = match source.replace(".?", "").contains('?') {
        true if source.contains("//") => Vec::new(),
        true => edit::replace_in_string(rule.node, start..end, &format!("{guards}({})", &source[start..end])),
        false => edit::replace_in_string(rule.node, start..start, &guards),
    };
    finding.fix("Let the rule pass when the field is not set", false, edits)
}
