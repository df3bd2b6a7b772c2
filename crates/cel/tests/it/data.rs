//! The least that a host has to supply: the types and the value of `self`, read from `tables/self.json`.

use std::sync::LazyLock;

use crdcheck_cel::{Json, Kind, ShapeId, Shapes, View};
use serde_json::Value;

pub const ROOT: ShapeId = ShapeId(0);

pub static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let root: Value = serde_json::from_str(include_str!("../tables/self.json")).unwrap();
    let mut schema = Schema { shapes: Vec::new(), value: Data::new(&root["default"]) };
    schema.add(&root);
    schema
});

pub struct Schema {
    shapes: Vec<Shape>,
    pub value: Data,
}

#[derive(Default)]
struct Shape {
    keywords: Value,
    fields: Vec<(String, ShapeId)>,
    element: Option<ShapeId>,
}

impl Schema {
    fn add(&mut self, keywords: &Value) -> ShapeId {
        let index = self.shapes.len();
        self.shapes.push(Shape::default());
        let properties = keywords["properties"].as_object().into_iter().flatten();
        let fields = properties.map(|(name, field)| (name.clone(), self.add(field))).collect();
        let element = keywords.get("items").or(keywords.get("additionalProperties")).map(|element| self.add(element));
        self.shapes[index] = Shape { keywords: keywords.clone(), fields, element };
        ShapeId(index as u32)
    }

    fn shape(&self, id: ShapeId) -> &Shape {
        &self.shapes[id.0 as usize]
    }
}

impl Shapes for Schema {
    fn kind(&self, id: ShapeId) -> Kind {
        let Shape { keywords, element, .. } = self.shape(id);
        match (keywords["type"].as_str(), keywords["format"].as_str()) {
            (Some("boolean"), _) => Kind::Bool,
            (Some("integer"), _) => Kind::Int,
            (Some("number"), _) => Kind::Double,
            (Some("string"), Some("byte")) => Kind::Bytes,
            (Some("string"), Some("duration")) => Kind::Duration,
            (Some("string"), Some("date")) => Kind::Date,
            (Some("string"), Some("date-time")) => Kind::DateTime,
            (Some("string"), _) => Kind::String,
            (Some("array"), _) if keywords["x-kubernetes-list-type"] == "set" => Kind::Set,
            (Some("array"), _) => Kind::List,
            (Some("object"), _) if element.is_some() => Kind::Map,
            (Some("object"), _) => Kind::Object,
            _ => Kind::IntOrString,
        }
    }

    fn field(&self, object: ShapeId, name: &str) -> Option<ShapeId> {
        self.shape(object).fields.iter().find(|(own, _)| own == name).map(|&(_, id)| id)
    }

    fn field_names(&self, object: ShapeId) -> Vec<&str> {
        self.shape(object).fields.iter().map(|(name, _)| name.as_str()).collect()
    }

    fn element(&self, container: ShapeId) -> Option<ShapeId> {
        self.shape(container).element
    }

    fn is_nullable(&self, id: ShapeId) -> bool {
        self.shape(id).keywords["nullable"] == true
    }

    fn list_keys(&self, _: ShapeId) -> &[Box<str>] {
        &[]
    }

    fn max_size(&self, id: ShapeId) -> u64 {
        let limit = |keyword| self.shape(id).keywords[keyword].as_u64().unwrap_or(0);
        match self.kind(id) {
            Kind::String | Kind::IntOrString => 4 * limit("maxLength"),
            Kind::List | Kind::Set => limit("maxItems"),
            Kind::Map => limit("maxProperties"),
            _ => limit("maxLength"),
        }
    }

    fn max_key_size(&self, _: ShapeId) -> u64 {
        0
    }
}

pub struct Data {
    value: Value,
    /// A list's items have empty names.
    children: Vec<(String, Data)>,
}

impl Data {
    fn new(value: &Value) -> Data {
        let children = match value {
            Value::Array(items) => items.iter().map(|item| (String::new(), Data::new(item))).collect(),
            Value::Object(entries) => entries.iter().map(|(name, entry)| (name.clone(), Data::new(entry))).collect(),
            _ => Vec::new(),
        };
        Data { value: value.clone(), children }
    }
}

impl Json for Data {
    fn view(&self) -> View<'_> {
        match &self.value {
            Value::Null => View::Null,
            Value::Bool(value) => View::Bool(*value),
            Value::Number(number) => number.as_i64().map_or_else(|| View::Float(number.as_f64().unwrap()), View::Int),
            Value::String(text) => View::Str(text),
            Value::Array(items) => View::List(items.len()),
            Value::Object(entries) => View::Object(entries.len()),
        }
    }

    fn child(&self, index: usize) -> (&str, &dyn Json) {
        let (name, child) = &self.children[index];
        (name, child)
    }

    fn field(&self, name: &str) -> Option<&dyn Json> {
        self.children.iter().find(|(own, _)| own == name).map(|(_, child)| child as &dyn Json)
    }
}
