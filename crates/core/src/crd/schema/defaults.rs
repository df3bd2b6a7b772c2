//! Each `default`, against its own schema, by the code that checks resources.

use bumpalo::Bump;
use crdcheck_yaml::Node;

use super::UNKNOWN_TYPE;
use crate::code::Example;
use crate::decode::{self, Layout, Scope, Shape};
use crate::finding::has_errors;
use crate::path::{Path, Step};
use crate::resource::{Admission, Mode, embedded, validate};
use crate::schema::{Schema, Type};
use crate::value::{Data, Field, Value};
use crate::{Cause, Code, Finding, Reason, Severity, metadata, rules};

pub static UNPRUNED_DEFAULT: Code = Code {
    name: "unknown-field-in-default",
    severity: Severity::Error,
    summary: "A default has a field that its schema does not declare.",
    explanation: "A default must pass its own schema; any other fault in it is reported under the code that a resource would \
        get. It is checked as written, without the defaults of its fields, so `default: {}` fails if one of them is required. \
        The server does not check defaults at or below `additionalProperties`.",
    example: Example::Schema {
        bad: "type: object\ndefault: {size: 1}\nproperties:\n  replicas: {type: integer}",
        good: "type: object\ndefault: {replicas: 1}\nproperties:\n  replicas: {type: integer}",
    },
};

pub static INVALID_DEFAULT: Code = Code {
    name: "invalid-metadata-default",
    severity: Severity::Error,
    summary: "A default would give an embedded resource a malformed `apiVersion`, `kind` or `metadata`.",
    explanation: "The server puts the default into an otherwise empty resource and checks that.",
    example: Example::Schema {
        bad: "type: object\nx-kubernetes-embedded-resource: true\nproperties:\n  kind: {type: string, default: Config Map}",
        good: "type: object\nx-kubernetes-embedded-resource: true\nproperties:\n  kind: {type: string, default: ConfigMap}",
    },
};

pub fn check(root: Schema, path: &Path, context: rules::Context, findings: &mut Vec<Finding>) {
    Defaults { arena: &Bump::new(), context, findings, within_identity: Vec::new() }.visit(root, path, true);
}

/// Whether pruning would change a default anywhere, even where the server does not look on create.
pub fn has_unpruned(root: Schema) -> bool {
    let arena = Bump::new();
    root.set.iter().any(|schema| {
        let found = schema.default_value().map(|node| decode_default(schema, node, &Path::root(node), false, &arena));
        found.is_some_and(|found| found.iter().any(|finding| finding.code == &UNPRUNED_DEFAULT))
    })
}

struct Defaults<'a, 'f> {
    arena: &'a Bump,
    context: rules::Context<'f>,
    findings: &'f mut Vec<Finding>,
    /// The way from the nearest resource to here, if it starts with `apiVersion`, `kind` or `metadata`.
    /// `None` is a list's item.
    within_identity: Vec<Option<&'a str>>,
}

impl<'a> Defaults<'a, '_> {
    fn visit(&mut self, schema: Schema<'a>, path: &Path, is_root: bool) {
        if let Some(node) = schema.default_value() {
            self.check(schema, node, &path.child(Step::Field("default"), Some(node.id())), is_root);
        }
        if let Some(items) = schema.items() {
            self.descend(None, false, items, &path.child(Step::Field("items"), items.node));
        }
        if !schema.properties.is_empty() {
            let properties = path.get("properties");
            for (name, child) in schema.properties() {
                let is_identity =
                    (is_root || schema.embedded_resource) && matches!(name, "apiVersion" | "kind" | "metadata");
                self.descend(Some(name), is_identity, child, &properties.child(Step::Key(name), child.node));
            }
        }
    }

    fn descend(&mut self, step: Option<&'a str>, is_identity: bool, schema: Schema<'a>, path: &Path) {
        let depth = self.within_identity.len();
        if is_identity || depth > 0 {
            self.within_identity.push(step);
        }
        self.visit(schema, path, false);
        self.within_identity.truncate(depth);
    }

    #[inline(never)]
    fn check(&mut self, schema: Schema<'a>, node: Node<'a>, path: &Path, is_root: bool) {
        let value = Value::read(node, self.arena);
        let mut found = Vec::new();
        if self.within_identity.is_empty() || schema.embedded_resource {
            found = decode_default(schema, node, path, is_root, self.arena);
            if !found.iter().any(|finding| finding.code == &decode::WRONG_TYPE) {
                if is_root && !schema.embedded_resource {
                    embedded::check(value, path, &mut found);
                }
                embedded::check_below(schema, value, path, &mut found);
            }
        } else {
            found.extend(self.identity_fault(value, path));
        }
        let value = embedded::coerced(schema, value, self.arena);
        let may_go_on =
            |found: &[Finding]| found.iter().all(|finding| !finding.is_error() || finding.code == &UNPRUNED_DEFAULT);
        if may_go_on(&found) {
            validate::default(schema, value, path, self.context.options.features, &mut found);
        }
        if may_go_on(&found) && schema.has_rules_within {
            rules::check_default(schema, value, path, self.context, &mut found);
        }
        self.findings.append(&mut found);
        if self.findings.iter().any(|finding| finding.code == &UNKNOWN_TYPE) {
            self.blame_unknown_types(schema, node, &path.field());
        }
    }

    /// No value has an unknown type. The server says so of a default, but the type is what needs mending.
    fn blame_unknown_types(&mut self, schema: Schema, value: Node, field: &str) {
        if let Some(written) = schema.keyword("type").filter(|_| schema.ty == Type::Invalid && !value.is_null()) {
            let is_about_it = |found: &&mut Finding| found.code == &UNKNOWN_TYPE && found.node == Some(written.id());
            if let Some(finding) = self.findings.iter_mut().find(is_about_it) {
                finding.causes.push(Cause { field: field.to_owned(), reason: Reason::TypeInvalid });
            }
        }
        for (child, entry) in value.entries().filter_map(|entry| Some((schema.field(entry.name)?, entry))) {
            self.blame_unknown_types(child, entry.value, &format!("{field}.{}", entry.name));
        }
        let dot = if field.ends_with(".default") { "." } else { "" };
        for (index, (items, item)) in value.items().filter_map(|item| Some((schema.items()?, item))).enumerate() {
            self.blame_unknown_types(items, item, &format!("{field}{dot}[{index}]"));
        }
    }

    fn identity_fault(&self, value: Value<'a>, path: &Path) -> Option<Finding> {
        let mut found = Vec::new();
        let (first, rest) = self.within_identity.split_first()?;
        let top: &Shape = if *first == Some("metadata") { &metadata::SHAPE } else { &Shape::Str };
        let mut shape = Some(top);
        for step in rest {
            let Some(outer) = shape else { break };
            shape = step.map_or_else(|| outer.items(), |name| outer.field(name));
            let is_tolerant = matches!(outer.plain(), Shape::Any) || (step.is_some() && !outer.fields().is_empty());
            if shape.is_none() && !is_tolerant {
                found.push(path.finding(&INVALID_DEFAULT, "that field has another type in a resource"));
            }
        }
        if let Some(shape) = shape {
            decode::check(
                path,
                shape,
                Scope::new(Layout::Shape(shape), path),
                self.context.options.features,
                &mut found,
            );
            found.retain(|finding| finding.code != &decode::UNKNOWN_FIELD);
        }
        if !has_errors(&found) {
            embedded::check(self.in_resource(value), &path.child(Step::Root, None), &mut found);
        }
        let problem = found.into_iter().find(Finding::is_error)?.message;
        Some(path.error(&INVALID_DEFAULT, Reason::Invalid, format!("the default does not suit a resource: {problem}")))
    }

    /// A minimal resource that has the value at the current place.
    fn in_resource(&self, value: Value<'a>) -> Value<'a> {
        let wrap = |value, step: &Option<&'a str>| {
            Value::unwritten(match *step {
                Some(name) => Data::Object(self.arena.alloc([Field { name, value }])),
                None => Data::List(self.arena.alloc([value])),
            })
        };
        let resource = self.within_identity.iter().rev().fold(value.detached(self.arena), wrap);
        [("apiVersion", "v1"), ("kind", "Kind")].into_iter().fold(resource, |resource, (name, text)| {
            resource.with(name, resource.get(name).or(Some(Value::unwritten(Data::Str(text)))), self.arena)
        })
    }
}

/// What the decoder would say of a default, with the causes that the server gives for one.
fn decode_default<'a>(schema: Schema<'a>, node: Node<'a>, path: &Path, is_root: bool, arena: &'a Bump) -> Vec<Finding> {
    let mut found = Vec::new();
    let layout = if is_root || schema.embedded_resource { Layout::Resource(schema) } else { Layout::Schema(schema) };
    let mut admission = Admission::new(arena, Mode::Default, Scope::new(layout, path), Some(&mut found));
    if is_root {
        admission.object(node, schema, path)
    } else {
        admission.part(node, schema, path)
    };
    for finding in &mut found {
        if finding.code == &decode::UNKNOWN_FIELD {
            (finding.code, finding.causes) =
                (&UNPRUNED_DEFAULT, vec![Cause { field: path.field(), reason: Reason::Invalid }]);
        }
    }
    found
}
