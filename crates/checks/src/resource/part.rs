//! One value of a resource, judged alone by the schema at its place. A search for examples asks this many times.

use bumpalo::Bump;
use crdcheck_diagnostics::Finding;
use crdcheck_model::{Definition, Path, Schema, SharedDefinition, Value};
use crdcheck_yaml::Node;

use super::coerce::{Coercer, Mode};
use super::{lists, validate};
use crate::context::Context;
use crate::decode::{Declared, KnownFields};
use crate::rules;

pub struct Part<'a> {
    /// Pruned and defaulted.
    pub value: Value<'a>,
    /// Unlike the server, this runs the rules whatever else is wrong.
    pub findings: Vec<Finding>,
    pub passes_junctors: bool,
}

/// `schema` is one of the definition's, or has no rules. `previous` is the value that an update replaces.
pub fn check_part<'a>(
    node: Node<'a>,
    previous: Option<Node<'a>>,
    schema: Schema<'a>,
    definition: &'a SharedDefinition,
    context: Context,
    arena: &'a Bump,
) -> Part<'a> {
    let is_root = std::ptr::eq(schema.keywords, definition.schemas.root().keywords);
    let coerce = |node: Node<'a>, mode| {
        let path = Path::root(node);
        let mut coercer = Coercer::new(arena, mode, KnownFields::new(Declared::Resource(schema), &path));
        let value = if is_root { coercer.object(node, schema, &path) } else { coercer.part(node, schema, &path) };
        (value, coercer.decoded.into_findings())
    };
    let (value, mut findings) = coerce(node, Mode::Complete);
    let old = previous.map(|previous| coerce(previous, Mode::Stored).0);
    let (path, features) = (Path::root(node), context.options.features);
    findings.extend(validate::resource(schema, value, old, &path, features));
    findings.extend(lists::duplicates(schema, value, &path));
    if schema.has_rules_within {
        findings.extend(rules::check_part(definition, schema, value, old, &path, context));
    }
    Part { value, findings, passes_junctors: validate::passes_junctors(schema, value, &path, features) }
}

/// A whole object as one version holds it. A conversion to that version prunes it too, but adds no defaults.
pub fn coerced<'a>(node: Node<'a>, definition: &'a Definition, adds_defaults: bool, arena: &'a Bump) -> Value<'a> {
    let (root, path) = (definition.schemas.root(), Path::root(node));
    let mode = if adds_defaults { Mode::Stored } else { Mode::Partial };
    Coercer::new(arena, mode, KnownFields::new(Declared::Resource(root), &path)).object(node, root, &path)
}
