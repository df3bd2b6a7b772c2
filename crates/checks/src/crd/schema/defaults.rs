//! Each `default`, against its own schema, by the code that checks resources.

use bumpalo::Bump;
use crdcheck_diagnostics::{Cause, Code, Example, Finding, Reason, Severity, has_errors};
use crdcheck_model::{Data, Field, GoType, OBJECT_META, Path, Schema, Step, Type, Value};
use crdcheck_yaml::Node;

use super::keywords::UNKNOWN_TYPE;
use crate::context::Context;
use crate::decode::{self, Declared, KnownFields};
use crate::memo::Programs;
use crate::report::{Decoded, Echo, Report};
use crate::resource::{Coercer, Mode, embedded, validate};
use crate::rules;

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

pub fn check(root: Schema, path: &Path, context: Context) -> Report {
    let mut defaults = Defaults {
        arena: &Bump::new(),
        context,
        programs: Programs::default(),
        has_unknown_types: root.set.iter().any(|schema| schema.ty == Type::Invalid),
        within_identity: Vec::new(),
        report: Report::default(),
    };
    defaults.visit(root, path, true);
    defaults.report
}

/// Whether pruning would change a default anywhere, even where the server does not look on create.
pub fn has_unpruned(root: Schema) -> bool {
    let arena = Bump::new();
    root.set.iter().any(|schema| {
        let decoded = schema.default_value().map(|node| decode_default(schema, node, &Path::root(node), false, &arena));
        decoded.is_some_and(|decoded| !decoded.unknown.is_empty())
    })
}

struct Defaults<'a, 'f> {
    arena: &'a Bump,
    context: Context<'f>,
    programs: Programs,
    has_unknown_types: bool,
    report: Report,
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
        // The server goes on after unknown fields, but stops at any other fault.
        let mut faults = Vec::new();
        if self.within_identity.is_empty() || schema.embedded_resource {
            let decoded = decode_default(schema, node, path, is_root, self.arena);
            self.report.findings.extend(decoded.unknown.into_iter().map(|field| as_unpruned(field, path)));
            faults = decoded.mistyped;
            if faults.is_empty() {
                if is_root && !schema.embedded_resource {
                    embedded::check(value, path, &mut faults);
                }
                embedded::check_below(schema, value, path, &mut faults);
            }
        } else {
            faults.extend(self.identity_fault(value, path));
        }
        let value = embedded::coerced(schema, value, self.arena);
        if !has_errors(&faults) {
            faults.extend(validate::default(schema, value, path, self.context.options.features));
        }
        if !has_errors(&faults) && schema.has_rules_within {
            faults.extend(rules::check_default(schema, value, path, &self.programs, self.context));
        }
        self.report.findings.append(&mut faults);
        if self.has_unknown_types {
            self.echo_unknown_types(schema, node, &path.field());
        }
    }

    /// No value has an unknown type. The server says so of a default, but the type is what needs mending.
    fn echo_unknown_types(&mut self, schema: Schema, value: Node, field: &str) {
        if schema.ty == Type::Invalid && !value.is_null() {
            let cause = Cause { field: field.to_owned(), reason: Reason::TypeInvalid };
            let node = schema.keyword("type").map(|written| written.id());
            self.report.echoes.push(Echo { code: &UNKNOWN_TYPE, node, cause });
        }
        for (child, entry) in value.entries().filter_map(|entry| Some((schema.field(entry.name)?, entry))) {
            self.echo_unknown_types(child, entry.value, &format!("{field}.{}", entry.name));
        }
        let dot = if field.ends_with(".default") { "." } else { "" };
        for (index, (items, item)) in value.items().filter_map(|item| Some((schema.items()?, item))).enumerate() {
            self.echo_unknown_types(items, item, &format!("{field}{dot}[{index}]"));
        }
    }

    fn identity_fault(&self, value: Value<'a>, path: &Path) -> Option<Finding> {
        let mut found = Vec::new();
        let (first, rest) = self.within_identity.split_first()?;
        let top: &GoType = if *first == Some("metadata") { &OBJECT_META } else { &GoType::Str };
        let mut go_type = Some(top);
        for step in rest {
            let Some(outer) = go_type else { break };
            go_type = step.map_or_else(|| outer.items(), |name| outer.field(name));
            let is_tolerant = matches!(outer.plain(), GoType::Any) || (step.is_some() && !outer.fields().is_empty());
            if go_type.is_none() && !is_tolerant {
                found.push(path.finding(&INVALID_DEFAULT, "that field has another type in a resource"));
            }
        }
        if let Some(go_type) = go_type {
            found.extend(decode::mistyped_values(path, go_type));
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

fn decode_default<'a>(schema: Schema<'a>, node: Node<'a>, path: &Path, is_root: bool, arena: &'a Bump) -> Decoded {
    let layout =
        if is_root || schema.embedded_resource { Declared::Resource(schema) } else { Declared::Schema(schema) };
    let mut coercer = Coercer::new(arena, Mode::Default, KnownFields::new(layout, path));
    if is_root {
        coercer.object(node, schema, path);
    } else {
        coercer.part(node, schema, path);
    }
    coercer.decoded
}

/// The server reports an unknown field on the default at `path` as a whole.
fn as_unpruned(unknown_field: Finding, path: &Path) -> Finding {
    Finding { code: &UNPRUNED_DEFAULT, causes: Vec::new(), ..unknown_field }.cause(path.field(), Reason::Invalid)
}
