//! A schema as CEL sees it.

use crdcheck_cel::{Kind, ShapeId, Shapes};
use crdcheck_formats::Format;
use crdcheck_model::{Feature, Features, ListType, Schema, SchemaSet, Type, changes};
use crdcheck_order::Order;
use crdcheck_yaml::NodeId;

use crate::expression::SchemaBacked;

/// The estimate assumes that whatever has no limit fills a whole request.
pub const REQUEST_BYTES: u64 = 3 << 20;

/// Rules see every resource with `apiVersion`, `kind` and this `metadata`, which has a name and a `generateName`.
pub const METADATA: ShapeId = ShapeId(u32::MAX - 1);
/// Any of those four strings.
pub const IDENTITY: ShapeId = ShapeId(u32::MAX - 2);
const RESOURCE_FIELDS: [(&str, ShapeId); 3] = [("apiVersion", IDENTITY), ("kind", IDENTITY), ("metadata", METADATA)];
const METADATA_FIELDS: [&str; 2] = ["name", "generateName"];

/// A limit to suppose for a schema that has none. It goes by the text, which aliases may share.
pub type Supposed = (NodeId, u64);

#[derive(Clone, Copy)]
pub struct SchemaShapes<'a> {
    pub set: &'a SchemaSet,
    pub features: Features,
    pub supposed: &'a [Supposed],
}

/// The low bit says that the schema is that of a resource.
pub fn shape_of(schema: Schema) -> ShapeId {
    let is_resource = schema.embedded_resource || schema.id == schema.set.root().id;
    ShapeId((schema.id.index() as u32) << 1 | u32::from(is_resource))
}

/// The keyword that limits a schema's size, and its value.
pub fn limit_of(schema: Schema) -> Option<(&'static str, Option<i64>)> {
    match schema.ty {
        Type::Array => Some(("maxItems", schema.max_items)),
        _ if is_container(schema) => Some(("maxProperties", schema.max_properties)),
        _ if schema.int_or_string => Some(("maxLength", schema.max_length)),
        Type::String if matches!(string_kind(schema), Kind::String | Kind::Bytes) => {
            Some(("maxLength", schema.max_length))
        }
        _ => None,
    }
}

/// Whether the rules below a schema run once for each member. Its `type` decides, even beside the int-or-string marker.
pub fn is_container(schema: Schema) -> bool {
    schema.ty == Type::Array || (schema.ty == Type::Object && schema.additional != Default::default())
}

/// Here the format's spelling counts: `datetime` is validated as `date-time` is, but stays a string.
#[inline]
fn string_kind(schema: Schema) -> Kind {
    if schema.format == Format::Unset {
        return Kind::String;
    }
    match schema.keyword("format").and_then(|format| format.as_str()) {
        Some("byte") => Kind::Bytes,
        Some("duration") => Kind::Duration,
        Some("date") => Kind::Date,
        Some("date-time") => Kind::DateTime,
        _ => Kind::String,
    }
}

/// A resource's own schemas for its identity count only if it declares all of it.
fn declares_identity(resource: Schema) -> bool {
    let has_string = |object: Schema, name| object.property(name).is_some_and(|field| field.ty == Type::String);
    let metadata = resource.property("metadata").filter(|metadata| metadata.ty == Type::Object);
    metadata.is_some_and(|metadata| METADATA_FIELDS.iter().all(|name| has_string(metadata, name)))
        && has_string(resource, "apiVersion")
        && has_string(resource, "kind")
}

impl<'a> SchemaShapes<'a> {
    pub fn new(set: &'a SchemaSet, features: Features) -> SchemaShapes<'a> {
        SchemaShapes { set, features, supposed: &[] }
    }

    /// `None` for the shapes that the server supplies.
    #[inline]
    pub fn schema(&self, shape: ShapeId) -> Option<Schema<'a>> {
        self.set.at(shape.0 as usize >> 1)
    }

    /// `maxItems`, `maxProperties` or `maxLength`, declared or supposed.
    pub fn limit(&self, schema: Schema) -> Option<u64> {
        let declared = limit_of(schema)?.1.map(|limit| limit.max(0) as u64);
        declared.or_else(|| {
            let text = schema.node()?.resolved().id();
            self.supposed.iter().find(|supposed| supposed.0 == text).map(|supposed| supposed.1)
        })
    }

    pub fn key_schema(&self, map: Schema<'a>) -> Option<Schema<'a>> {
        if self.features.has(Feature::PropertyNames) { map.property_names() } else { None }
    }

    /// The fewest bytes of JSON that a value takes.
    pub fn min_bytes(&self, shape: ShapeId) -> u64 {
        let (mut bytes, mut next, mut pending) = (0, Some(shape), Vec::new());
        // References in an OpenAPI document may go round in circles. A CRD's schemas are each visited once at most.
        for _ in 0..4 * self.set.count() + 4 {
            let Some(shape) = next.take().or_else(|| pending.pop()) else { break };
            let kind = self.kind(shape);
            bytes += match kind {
                Kind::Int | Kind::Double | Kind::IntOrString => 1,
                Kind::Duration => 3,
                Kind::Bool => 4,
                Kind::Date => 12,
                Kind::DateTime => 21,
                _ => 2,
            };
            let (Some(object), Kind::Object) = (self.schema(shape), kind) else { continue };
            let mut required: Vec<&str> = object.required.iter().map(|name| &**name).collect();
            required.order();
            required.dedup();
            for name in required {
                let field = self.field(shape, name).filter(|&field| self.is_visible(field));
                if let Some(field) = field.filter(|&field| self.schema(field).is_none_or(|it| it.default.is_none())) {
                    bytes += name.len() as u64 + 4;
                    pending.push(field);
                }
            }
        }
        bytes
    }
}

impl Shapes for SchemaShapes<'_> {
    fn kind(&self, shape: ShapeId) -> Kind {
        let Some(schema) = self.schema(shape) else {
            return if shape == METADATA { Kind::Object } else { Kind::String };
        };
        match schema.ty {
            _ if schema.int_or_string => Kind::IntOrString,
            Type::String => string_kind(schema),
            Type::Integer => Kind::Int,
            Type::Number => Kind::Double,
            Type::Boolean => Kind::Bool,
            Type::Array if schema.list_type == ListType::Set => Kind::Set,
            Type::Array if schema.list_type == ListType::Map => Kind::KeyedList,
            Type::Array => Kind::List,
            Type::Object if schema.values().is_some() => Kind::Map,
            Type::Object => Kind::Object,
            Type::Unset | Type::Invalid => Kind::Untyped,
        }
    }

    fn field(&self, object: ShapeId, name: &str) -> Option<ShapeId> {
        let Some(schema) = self.schema(object) else {
            return (object == METADATA && METADATA_FIELDS.contains(&name)).then_some(IDENTITY);
        };
        if object.0 & 1 == 1
            && let Some((_, supplied)) = RESOURCE_FIELDS.iter().find(|field| field.0 == name)
            && !declares_identity(schema)
        {
            return Some(*supplied);
        }
        schema.property(name).map(shape_of)
    }

    fn field_names(&self, object: ShapeId) -> Vec<&str> {
        let Some(schema) = self.schema(object) else { return METADATA_FIELDS.to_vec() };
        let supplied = RESOURCE_FIELDS.iter().map(|field| field.0);
        let supplied = supplied.filter(|name| object.0 & 1 == 1 && schema.property(name).is_none());
        schema.properties().map(|(name, _)| name).chain(supplied).collect()
    }

    fn element(&self, container: ShapeId) -> Option<ShapeId> {
        let schema = self.schema(container)?;
        if schema.ty == Type::Array { schema.items() } else { schema.values() }.map(shape_of)
    }

    fn is_nullable(&self, shape: ShapeId) -> bool {
        self.schema(shape).is_some_and(|schema| schema.nullable)
    }

    fn list_keys(&self, list: ShapeId) -> &[Box<str>] {
        self.schema(list).map_or(&[], |schema| &schema.keywords.list_map_keys)
    }

    fn max_size(&self, shape: ShapeId) -> u64 {
        const CONTENT: u64 = REQUEST_BYTES - 2;
        let schema = self.schema(shape);
        let limit = match schema {
            Some(schema) if schema.int_or_string && is_container(schema) => {
                schema.max_length.map(|length| length.max(0) as u64)
            }
            _ => schema.and_then(|schema| self.limit(schema)),
        };
        let each = |overhead| CONTENT / (self.element(shape).map_or(2, |element| self.min_bytes(element)) + overhead);
        match (self.kind(shape), limit) {
            (Kind::Bool | Kind::Int | Kind::Double | Kind::Object | Kind::Untyped | Kind::Static, _) => 0,
            (Kind::Duration | Kind::DateTime, _) => 32,
            (Kind::Date, _) => 12,
            (Kind::IntOrString, _) if !self.features.version().has(changes::CEL_SIZES_INT_OR_STRING) => CONTENT,
            // A character takes up to four bytes. The server lets this wrap around.
            (Kind::String | Kind::IntOrString, Some(characters)) => characters.wrapping_mul(4),
            (_, Some(limit)) => limit,
            (Kind::String, None) if let Some(schema) = schema.filter(|schema| schema.allowed.is_some()) => {
                schema.enum_values().filter_map(|value| value.as_str()).map(str::len).max().unwrap_or(0) as u64
            }
            (Kind::String | Kind::IntOrString | Kind::Bytes, None) => CONTENT,
            (Kind::Map, None) => each(6),
            (Kind::List | Kind::Set | Kind::KeyedList, None) => each(1),
        }
    }

    /// The server takes keys to be empty.
    fn max_key_size(&self, map: ShapeId) -> u64 {
        let keys = self.schema(map).and_then(|map| self.key_schema(map));
        let keys = keys.filter(|keys| self.limit(*keys).is_some() || keys.allowed.is_some());
        keys.map_or(0, |keys| self.max_size(shape_of(keys)))
    }
}

impl<'a> SchemaBacked<'a> for SchemaShapes<'a> {
    fn schema_of(&self, shape: ShapeId) -> Option<Schema<'a>> {
        self.schema(shape)
    }
}
