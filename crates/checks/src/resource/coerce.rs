//! From text to the value that the server validates: unknown fields pruned, nulls dropped, defaults added.

use bumpalo::Bump;
use bumpalo::collections::Vec as ArenaVec;
use crdcheck_diagnostics::{Cause, Reason};
use crdcheck_model::{
    Additional, Data, Features, Field, FieldIndex, GoType, OBJECT_META, Path, Schema, Step, Value, coerce_metadata,
};
use crdcheck_yaml::{Entry, Kind, Node, NodeId};

use crate::decode::{self, KnownFields};
use crate::report::Decoded;

/// Defaults can multiply: each item of a long list gets them, and so does each default. No object that the server
/// could store has this many values.
const MAX_DEFAULTED_VALUES: usize = 1_000_000;
/// A schema from an OpenAPI document can contain itself.
const MAX_DEFAULT_NESTING: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Complete,
    /// A patch: nothing is added.
    Partial,
    /// A CRD's default: nothing is added, and `metadata` may have unknown fields.
    Default,
    /// An object that is read from storage: nothing is reported, and what cannot be decoded is dropped.
    Stored,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pruning {
    On,
    /// Undeclared fields stay; pruning resumes in declared ones.
    Paused,
    Off,
    /// In a resource's `metadata`, where only empty fields go.
    OfEmptyFields,
}

pub struct Coercer<'a> {
    arena: &'a Bump,
    mode: Mode,
    known_fields: KnownFields<'a>,
    pub decoded: Decoded,
    /// How many defaults enclose the current value; above zero, nodes are the schema's and not the object's.
    default_depth: usize,
    defaulted_values: usize,
}

impl<'a> Coercer<'a> {
    pub fn new(arena: &'a Bump, mode: Mode, known_fields: KnownFields<'a>) -> Self {
        Coercer { arena, mode, known_fields, decoded: Decoded::default(), default_depth: 0, defaulted_values: 0 }
    }

    /// A whole object, whose `apiVersion`, `kind` and `metadata` need no declaring.
    pub fn object(&mut self, node: Node<'a>, schema: Schema<'a>, path: &Path) -> Value<'a> {
        if node.kind() != Kind::Map {
            return self.part(node, schema, path);
        }
        let pruning = if schema.preserve_unknown { Pruning::Paused } else { Pruning::On };
        Value { data: self.fields(node, Some(schema), true, pruning, path), node: Some(node.id()) }
    }

    pub fn part(&mut self, node: Node<'a>, schema: Schema<'a>, path: &Path) -> Value<'a> {
        self.value(node, Some(schema), Pruning::On, path)
    }

    fn value(&mut self, node: Node<'a>, schema: Option<Schema<'a>>, pruning: Pruning, path: &Path) -> Value<'a> {
        let data = Data::scalar(node).unwrap_or_else(|| {
            let preserves = pruning == Pruning::On && schema.is_some_and(|schema| schema.preserve_unknown);
            let pruning = if preserves { Pruning::Paused } else { pruning };
            match node.kind() {
                Kind::List => self.items(node, schema.and_then(Schema::items), pruning, path),
                _ => self.fields(node, schema, schema.is_some_and(|schema| schema.embedded_resource), pruning, path),
            }
        });
        self.defaulted_values += usize::from(self.default_depth > 0);
        Value { data, node: self.written_id(node) }
    }

    /// A default is written in the schema's file, so it has no place in the object's.
    fn written_id(&self, node: Node) -> Option<NodeId> {
        (self.default_depth == 0).then(|| node.id())
    }

    fn items(&mut self, list: Node<'a>, schema: Option<Schema<'a>>, pruning: Pruning, path: &Path) -> Data<'a> {
        let arena = self.arena;
        Data::List(arena.alloc_slice_fill_iter(list.items().enumerate().map(|(index, item)| {
            let path = path.child(Step::Index(index), self.written_id(item));
            let default = schema
                .filter(|schema| item.is_null() && !schema.nullable)
                .and_then(|schema| self.default(schema, pruning, &path));
            default.unwrap_or_else(|| self.value(item, schema, pruning, &path))
        })))
    }

    fn fields(
        &mut self,
        map: Node<'a>,
        schema: Option<Schema<'a>>,
        is_resource: bool,
        pruning: Pruning,
        path: &Path,
    ) -> Data<'a> {
        let defaulted = schema.map_or(0, |schema| schema.properties.defaulted().len());
        let mut fields = ArenaVec::with_capacity_in(map.len() + defaulted, self.arena);
        let is_identity = |name: &str| is_resource && matches!(name, "apiVersion" | "kind" | "metadata");
        let below = |name: &str| match pruning {
            _ if is_resource && name == "metadata" => Pruning::OfEmptyFields,
            Pruning::On | Pruning::Paused if !is_identity(name) => Pruning::On,
            _ => Pruning::Off,
        };

        for entry in map.entries() {
            let (name, path) = (entry.name, path.child(Step::Field(entry.name), self.written_id(entry.value)));
            let child = schema.and_then(|schema| schema.field(name));
            let is_declared = child.is_some() || schema.is_some_and(|schema| schema.additional != Additional::Unset);
            if !is_declared && pruning == Pruning::On && !is_identity(name) {
                if self.reports() {
                    self.decoded.unknown.push(decode::unknown_field(&path, self.known_fields));
                }
                continue;
            }
            // The server drops it before it adds defaults, so one may take its place.
            if pruning == Pruning::OfEmptyFields && self.default_depth == 0 && is_empty_metadata(entry) {
                continue;
            }
            let pruning = if is_declared { below(name) } else { Pruning::Off };
            let value = match child.filter(|child| entry.value.is_null() && !child.nullable) {
                // A resource's identity is decoded while the null is still there.
                Some(child) if child.default.is_some() && is_identity(name) && self.default_depth == 0 => {
                    Value { data: Data::Null, node: path.id }
                }
                Some(child) if let Some(default) = self.default(child, pruning, &path) => default,
                // Nulls are dropped before defaults are applied, so those in a default stay.
                Some(_) if self.default_depth == 0 => continue,
                _ => self.value(entry.value, child, pruning, &path),
            };
            let kept = if is_identity(name) { self.identity(name, value, &path) } else { Some(value) };
            if let Some(value) = kept {
                fields.push(Field { name, value });
            }
        }

        if let Some(schema) = schema
            && defaulted > 0
        {
            let mut added = ArenaVec::new_in(self.arena);
            let written = FieldIndex::new(&fields);
            for property in
                schema.keywords.properties.defaulted().filter(|property| written.get(&property.name).is_none())
            {
                let default = self.default(schema.set.get(property.schema), below(&property.name), path);
                added.extend(default.map(|value| Field { name: &property.name, value }));
            }
            fields.extend_from_slice_copy(&added);
        }
        Data::Object(fields.into_bump_slice())
    }

    /// Decodes a resource's `apiVersion`, `kind` or `metadata`. Reading from storage drops what cannot be decoded.
    fn identity(&mut self, name: &str, value: Value<'a>, path: &Path) -> Option<Value<'a>> {
        if self.reports() {
            self.decode_identity(name, value, path);
        }
        match (name, self.mode) {
            ("metadata", Mode::Stored) => Some(coerce_metadata(self.well_formed(value, path), self.arena)),
            ("metadata", _) => Some(coerce_metadata(value, self.arena)),
            (_, Mode::Stored) if value.as_str().is_none() => None,
            _ => Some(value),
        }
    }

    fn decode_identity(&mut self, name: &str, value: Value<'a>, path: &Path) {
        let mut decoded = Decoded::default();
        if name == "metadata" {
            decode::check(path, &OBJECT_META, self.known_fields, Features::default(), &mut decoded);
        } else if value.as_str().is_none() {
            decoded.mistyped.extend(path.node().and_then(|node| decode::scalar_fault(node, path, &GoType::Str)));
        }
        // Inside an object, the server reports a decoding fault on the whole field.
        let is_embedded = path.parent.is_some_and(|resource| resource.parent.is_some());
        for mut finding in decoded.mistyped {
            if is_embedded {
                finding.causes = vec![Cause { field: path.field(), reason: Reason::Invalid }];
            }
            self.decoded.mistyped.push(finding);
        }
        if self.mode != Mode::Default {
            self.decoded.unknown.extend(decoded.unknown);
        }
    }

    fn well_formed(&self, meta: Value<'a>, path: &Path) -> Value<'a> {
        let mut kept = meta;
        for field in meta.fields() {
            let Some(go_type) = OBJECT_META.field(field.name) else { continue };
            let path = path.child(Step::Field(field.name), field.value.node);
            if !decode::mistyped_values(&path, go_type).is_empty() {
                kept = kept.with(field.name, None, self.arena);
            }
        }
        kept
    }

    fn default(&mut self, schema: Schema<'a>, pruning: Pruning, path: &Path) -> Option<Value<'a>> {
        let has_room = self.default_depth < MAX_DEFAULT_NESTING && self.defaulted_values < MAX_DEFAULTED_VALUES;
        if !matches!(self.mode, Mode::Complete | Mode::Stored) || !has_room {
            return None;
        }
        let default = schema.default_value()?;
        self.default_depth += 1;
        let value = self.value(default, Some(schema), pruning, path);
        self.default_depth -= 1;
        // A null that it replaces is still the place to point at.
        let null = path.node().filter(|node| node.is_null() && self.default_depth == 0);
        Some(Value { node: null.map(|node| node.id()), ..value })
    }

    /// A schema's default is not the object's fault.
    fn reports(&self) -> bool {
        self.default_depth == 0 && self.mode != Mode::Stored
    }
}

fn is_empty_metadata(Entry { name, value, .. }: Entry) -> bool {
    match value.kind() {
        Kind::Null | Kind::List | Kind::Map => value.is_empty(),
        Kind::String => value.is_empty_str(),
        _ => name == "generation" && value.as_i64() == Some(0),
    }
}
