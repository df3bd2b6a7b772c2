//! From a schema's text to its [`Keywords`].

use std::sync::Arc;

use crdcheck_diagnostics::Source;
use crdcheck_formats::Format;
use crdcheck_regex::Regex;
use crdcheck_yaml::{Kind, Node};
use rustc_hash::FxHashMap;

use super::id::SchemaId;
use super::keywords::{Additional, Junctors, Keywords, ListType, MapType, PROPERTY_NAMES, Pattern, Type};
use super::properties::{Properties, Property};
use super::set::SchemaSet;

const LONG_ENUM: usize = 64;

impl SchemaSet {
    /// Reads a schema that has no references, as in a CRD.
    pub fn read(source: &Arc<Source>, node: Node) -> SchemaSet {
        let mut reader = Reader::new(source, None);
        let root = reader.read(source.tree.node(node.id()));
        reader.finish(root)
    }
}

/// Reads every schema below the root in the reader's place, to follow references.
pub trait Resolver<'a> {
    fn read(&self, reader: &mut Reader<'a>, node: Node<'a>) -> SchemaId;
}

pub struct Reader<'a> {
    source: &'a Arc<Source>,
    resolver: Option<&'a dyn Resolver<'a>>,
    schemas: Vec<Keywords>,
    /// Large CRDs repeat a few patterns hundreds of times.
    patterns: FxHashMap<&'a str, Arc<Pattern>>,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Arc<Source>, resolver: Option<&'a dyn Resolver<'a>>) -> Reader<'a> {
        Reader { source, resolver, schemas: Vec::new(), patterns: FxHashMap::default() }
    }

    pub fn finish(self, root: SchemaId) -> SchemaSet {
        SchemaSet::new(self.source.clone(), self.schemas, root)
    }

    /// An empty schema, to be filled later.
    pub fn reserve(&mut self) -> SchemaId {
        self.schemas.push(Keywords::default());
        SchemaId(self.schemas.len() as u32 - 1)
    }

    pub fn keywords(&mut self, id: SchemaId) -> &mut Keywords {
        &mut self.schemas[id.index()]
    }

    pub fn read(&mut self, node: Node<'a>) -> SchemaId {
        let id = self.reserve();
        self.fill(id, node);
        id
    }

    pub fn fill(&mut self, id: SchemaId, node: Node<'a>) {
        self.keywords(id).node = Some(node.id());
        if !matches!(node.kind(), Kind::Map | Kind::Null) {
            self.keywords(id).ty = Type::Invalid;
        }
        for entry in node.entries().filter(|entry| !entry.value.is_null()) {
            if !self.read_plain(id, entry.name, entry.value) && !self.read_nested(id, entry.name, entry.value) {
                self.keywords(id).has_other_keywords = true;
            }
        }
    }

    /// Reads a keyword that holds no schema, or says that it is none.
    fn read_plain(&mut self, id: SchemaId, keyword: &str, value: Node<'a>) -> bool {
        let schema = &mut self.schemas[id.index()];
        let flag = || value.as_bool() == Some(true);
        let list = || (value.kind() == Kind::List && !value.is_empty()).then(|| value.id());
        let names = || value.items().map(|item| item.as_str().unwrap_or_default().into()).collect();
        match keyword {
            "description" => schema.description = (!value.is_empty_str()).then(|| value.id()),
            "type" => schema.ty = value.as_str().map_or(Type::Invalid, Type::named),
            "format" => schema.format = Format::named(value.as_str().unwrap_or_default()),
            "required" => schema.required = names(),
            "default" => schema.default = Some(value.id()),
            "enum" => {
                let strings = || value.items().filter_map(|member| member.as_str()).map(Box::from).collect();
                schema.allowed = list();
                schema.allowed_strings = (value.len() > LONG_ENUM).then(|| Box::new(strings()));
            }
            "nullable" => schema.nullable = flag(),
            "minimum" => schema.minimum = value.as_f64(),
            "maximum" => schema.maximum = value.as_f64(),
            "exclusiveMinimum" => schema.exclusive_minimum = flag(),
            "exclusiveMaximum" => schema.exclusive_maximum = flag(),
            "multipleOf" => schema.multiple_of = value.as_f64(),
            "minLength" => schema.min_length = value.as_i64(),
            "maxLength" => schema.max_length = value.as_i64(),
            "minItems" => schema.min_items = value.as_i64(),
            "maxItems" => schema.max_items = value.as_i64(),
            "minProperties" => schema.min_properties = value.as_i64(),
            "maxProperties" => schema.max_properties = value.as_i64(),
            "pattern" => {
                let text = value.as_str().filter(|text| !text.is_empty());
                schema.pattern =
                    text.map(|text| self.patterns.entry(text).or_insert_with(|| Arc::new(Regex::new(text))).clone());
            }
            "x-kubernetes-int-or-string" => schema.int_or_string = flag(),
            "x-kubernetes-embedded-resource" => {
                schema.embedded_resource = flag();
                schema.has_embedded_within |= flag();
            }
            "x-kubernetes-preserve-unknown-fields" => {
                schema.preserve_unknown = flag();
                return flag();
            }
            "x-kubernetes-list-map-keys" => schema.list_map_keys = names(),
            "x-kubernetes-list-type" => {
                schema.list_type = match value.as_str() {
                    Some("atomic") => ListType::Atomic,
                    Some("set") => ListType::Set,
                    Some("map") => ListType::Map,
                    _ => ListType::Invalid,
                };
                schema.has_unique_lists_within |= matches!(schema.list_type, ListType::Set | ListType::Map);
            }
            "x-kubernetes-map-type" => {
                schema.map_type = match value.as_str() {
                    Some("atomic") => MapType::Atomic,
                    Some("granular") => MapType::Granular,
                    _ => MapType::Invalid,
                }
            }
            "x-kubernetes-validations" => {
                schema.rules = list();
                schema.has_rules_within |= schema.rules.is_some();
            }
            _ => return false,
        }
        true
    }

    /// Reads a keyword that holds schemas, or says that it is none.
    fn read_nested(&mut self, id: SchemaId, keyword: &str, value: Node<'a>) -> bool {
        match (keyword, value.kind()) {
            ("properties", _) => {
                let read = |entry: crdcheck_yaml::Entry<'a>| Property {
                    name: entry.name.into(),
                    schema: self.part_of(id, entry.value),
                };
                let list = value.entries().map(read).collect();
                self.keywords(id).properties = Properties::new(list, |id| self.schemas[id.index()].default.is_some());
            }
            ("items", Kind::Map) => self.keywords(id).items = Some(self.part_of(id, value)),
            ("additionalProperties", kind) => {
                self.keywords(id).additional = match (kind, value.as_bool()) {
                    (Kind::Map, _) => Additional::Schema(self.part_of(id, value)),
                    (_, Some(true)) => Additional::Allowed,
                    (_, Some(false)) => Additional::Refused,
                    _ => Additional::Unset,
                }
            }
            (PROPERTY_NAMES, Kind::Map) => self.keywords(id).property_names = Some(self.part_of(id, value)),
            ("not", Kind::Map) => self.junctors(id).not = Some(self.child(value)),
            ("allOf", _) => self.junctors(id).all_of = self.branches(value),
            ("anyOf", _) => self.junctors(id).any_of = self.branches(value),
            ("oneOf", _) => self.junctors(id).one_of = self.branches(value),
            _ => return false,
        }
        true
    }

    fn child(&mut self, node: Node<'a>) -> SchemaId {
        match self.resolver {
            Some(resolver) => resolver.read(self, node),
            None => self.read(node),
        }
    }

    fn part_of(&mut self, parent: SchemaId, node: Node<'a>) -> SchemaId {
        let id = self.child(node);
        if let Ok([parent, child]) = self.schemas.get_disjoint_mut([parent.index(), id.index()]) {
            parent.has_rules_within |= child.has_rules_within;
            parent.has_unique_lists_within |= child.has_unique_lists_within;
            parent.has_embedded_within |= child.has_embedded_within;
        }
        id
    }

    fn branches(&mut self, list: Node<'a>) -> Vec<SchemaId> {
        list.items().map(|branch| self.child(branch)).collect()
    }

    fn junctors(&mut self, id: SchemaId) -> &mut Junctors {
        self.keywords(id).junctors.get_or_insert_default()
    }
}
