//! What is expected of a value: one view over schemas and over the Go types of a CRD and of metadata.

use crdcheck_model::crd_fields::{self, CRD, SCHEMA};
use crdcheck_model::{Change, GoType, Junctor, KubernetesVersion, OBJECT_META, Schema, Type};
use crdcheck_yaml::{Fragment, Node};

use crate::glossary::Topic;

#[derive(Clone, Copy)]
pub enum Model<'a> {
    /// `is_object` is true of a whole Kubernetes object, which has `apiVersion`, `kind` and `metadata` unasked.
    Schema {
        schema: Schema<'a>,
        is_object: bool,
    },
    GoType {
        go_type: &'static GoType,
        topic: Topic,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// An object or a map.
    Fields,
    List,
    Scalar,
    Any,
}

const IDENTITY: [&str; 3] = ["apiVersion", "kind", "metadata"];

impl<'a> Model<'a> {
    pub fn of(schema: Schema<'a>) -> Model<'a> {
        Model::Schema { schema, is_object: schema.embedded_resource }
    }

    pub fn of_root(schema: Schema<'a>) -> Model<'a> {
        Model::Schema { schema, is_object: true }
    }

    pub fn of_crd() -> Model<'a> {
        Model::GoType { go_type: &CRD, topic: Topic::Crd }
    }

    pub fn schema(self) -> Option<Schema<'a>> {
        if let Model::Schema { schema, .. } = self { Some(schema) } else { None }
    }

    pub fn is_object(self) -> bool {
        match self {
            Model::Schema { is_object, .. } => is_object,
            Model::GoType { go_type, .. } => std::ptr::eq(go_type, &CRD),
        }
    }

    /// This is a schema as a CRD writes it.
    pub fn is_keywords(self) -> bool {
        matches!(self, Model::GoType { go_type, .. } if is_keywords(go_type))
    }

    pub fn field(self, name: &str) -> Option<Model<'a>> {
        if self.is_object() && IDENTITY.contains(&name) {
            let go_type = if name == "metadata" { &OBJECT_META } else { &GoType::Str };
            return Some(Model::GoType { go_type, topic: Topic::Object });
        }
        match self {
            Model::Schema { schema, .. } => schema.field(name).map(Model::of),
            Model::GoType { go_type, topic } => go_type.field(name).map(|go_type| Model::below(go_type, topic)),
        }
    }

    pub fn items(self) -> Option<Model<'a>> {
        match self {
            Model::Schema { schema, .. } => schema.items().map(Model::of),
            Model::GoType { go_type, topic } => go_type.items().map(|go_type| Model::below(go_type, topic)),
        }
    }

    fn below(go_type: &'static GoType, topic: Topic) -> Model<'a> {
        Model::GoType { go_type, topic: if is_keywords(go_type) { Topic::Schema } else { topic } }
    }

    /// The declared fields, in their order.
    pub fn field_names(self) -> Vec<&'a str> {
        let declared: Vec<&str> = match self {
            Model::Schema { schema, .. } => schema.properties().map(|(name, _)| name).collect(),
            Model::GoType { go_type, .. } => go_type.fields().iter().map(|(name, _)| *name).collect(),
        };
        let implied = if self.is_object() { IDENTITY.as_slice() } else { &[] };
        implied.iter().copied().chain(declared.into_iter().filter(|name| !implied.contains(name))).collect()
    }

    /// The change that a field of a CRD needs, if this version lacks or drops the field.
    pub fn lacks(self, name: &str, version: KubernetesVersion) -> Option<Change> {
        let Model::GoType { go_type, .. } = self else { return None };
        let change = crd_fields::enabled_by(go_type, name).or(crd_fields::added_by(go_type, name))?;
        (!version.has(change)).then_some(change)
    }

    /// The glossary explains a Go type's own fields, not the keys that a user gives to a map.
    pub fn explains(self, name: &str) -> bool {
        self.schema().is_some() || self.field_names().contains(&name)
    }

    /// Whether a field has to be written. `own_name` is that of the nearest field around it.
    pub fn requires(self, own_name: &str, name: &str) -> bool {
        match self {
            _ if self.is_object() && IDENTITY.contains(&name) => true,
            Model::Schema { schema, .. } => {
                with_all_of(schema).any(|schema| schema.requires(name))
                    && schema.property(name).is_none_or(|field| field.default.is_none())
            }
            Model::GoType { go_type, .. } if is_keywords(go_type) => name == "type",
            Model::GoType { topic, .. } => required_by_server(topic, own_name).contains(&name),
        }
    }

    pub fn required_names(self, own_name: &str) -> Vec<&'a str> {
        self.field_names().into_iter().filter(|name| self.requires(own_name, name)).collect()
    }

    pub fn form(self) -> Form {
        match self {
            Model::Schema { schema, .. } => match schema.ty {
                Type::Object => Form::Fields,
                Type::Array => Form::List,
                Type::Unset | Type::Invalid if !schema.properties.is_empty() => Form::Fields,
                Type::Unset | Type::Invalid if !schema.int_or_string && schema.junctors.is_none() => Form::Any,
                _ => Form::Scalar,
            },
            Model::GoType { go_type, .. } => match go_type.plain() {
                GoType::Struct(_) | GoType::Map(_) => Form::Fields,
                GoType::List(_) => Form::List,
                GoType::Any => Form::Any,
                _ => Form::Scalar,
            },
        }
    }

    /// The values worth offering, the default first.
    pub fn values(self) -> Vec<Fragment<'a>> {
        let booleans = || vec![Fragment::Bool(true), Fragment::Bool(false)];
        match self {
            Model::Schema { schema, .. } => {
                let mut nodes: Vec<Node> = schema.default_value().into_iter().collect();
                let is_default =
                    |node: &Node| schema.default_value().is_some_and(|default| json(default) == json(*node));
                nodes.extend(enum_values(schema).into_iter().filter(|node| !is_default(node)));
                match schema.ty {
                    Type::Boolean if schema.allowed.is_none() => booleans(),
                    _ => nodes.into_iter().map(Fragment::Copy).collect(),
                }
            }
            Model::GoType { go_type, .. } => match go_type.plain() {
                GoType::Choice(choices) => choices.iter().map(|choice| Fragment::Str((*choice).to_owned())).collect(),
                GoType::Bool => booleans(),
                _ => Vec::new(),
            },
        }
    }

    /// It takes none but its [`Model::values`].
    pub fn is_closed(self) -> bool {
        match self {
            Model::Schema { schema, .. } => {
                let has_enum = |schema: Schema| schema.allowed.is_some();
                let is_enum_of_branches =
                    |junctor| schema.branches(junctor).len() > 0 && schema.branches(junctor).all(has_enum);
                schema.ty == Type::Boolean
                    || with_all_of(schema).any(has_enum)
                    || [Junctor::AnyOf, Junctor::OneOf].into_iter().any(is_enum_of_branches)
            }
            Model::GoType { go_type, .. } => matches!(go_type.plain(), GoType::Choice(_) | GoType::Bool),
        }
    }

    pub fn type_name(self) -> String {
        let (mut name, mut model) = (String::new(), self);
        // A built-in kind may hold itself.
        for depth in 0..4 {
            let (single, inner) = model.kind_and_content();
            name += single;
            if depth > 0 && single != "any" && single != "int-or-string" {
                name += "s";
            }
            let (Some(inner), 0..3) = (inner, depth) else { break };
            name += " of ";
            model = inner;
        }
        name
    }

    fn kind_and_content(self) -> (&'static str, Option<Model<'a>>) {
        match self {
            Model::Schema { schema, .. } if schema.int_or_string => ("int-or-string", None),
            Model::Schema { schema, .. } => match (schema.ty, schema.values()) {
                (Type::Array, _) => ("list", self.items()),
                (Type::Object, Some(values)) => ("map", Some(Model::of(values))),
                (Type::Unset | Type::Invalid, _) => ("any", None),
                (ty, _) => (ty.name(), None),
            },
            Model::GoType { go_type, .. } => match go_type.plain() {
                _ if is_keywords(go_type) => ("schema", None),
                GoType::List(_) => ("list", self.items()),
                GoType::Map(_) => ("map", self.field("")),
                GoType::Struct(_) => ("object", None),
                GoType::Str | GoType::Choice(_) | GoType::Time | GoType::Bytes => ("string", None),
                GoType::Bool => ("boolean", None),
                GoType::Int32 | GoType::Int64 => ("integer", None),
                GoType::Float => ("number", None),
                GoType::Any | GoType::Optional(_) | GoType::Union(..) => ("any", None),
            },
        }
    }

    /// What lies inside the lists and maps around it.
    pub fn element(self) -> Model<'a> {
        std::iter::successors(Some(self), |model| model.kind_and_content().1).take(16).last().unwrap_or(self)
    }
}

fn is_keywords(go_type: &'static GoType) -> bool {
    std::ptr::eq(go_type.plain(), &SCHEMA)
}

pub fn with_all_of(schema: Schema) -> impl Iterator<Item = Schema> {
    std::iter::once(schema).chain(schema.branches(Junctor::AllOf))
}

/// A nullable field keeps its `enum` in a branch.
pub fn enum_values(schema: Schema) -> Vec<Node> {
    match with_all_of(schema).find(|schema| schema.allowed.is_some()) {
        Some(schema) => schema.enum_values().collect(),
        None => schema
            .branches(Junctor::AnyOf)
            .chain(schema.branches(Junctor::OneOf))
            .flat_map(Schema::enum_values)
            .collect(),
    }
}

/// A value on one line, as both JSON and YAML read it.
pub fn json(node: Node) -> String {
    use crdcheck_core::yaml::Kind;
    let joined = |parts: Vec<String>| parts.join(", ");
    match node.kind() {
        Kind::Null => "null".to_owned(),
        Kind::Bool => (node.as_bool() == Some(true)).to_string(),
        Kind::Int => node.as_i64().unwrap_or_default().to_string(),
        Kind::Float => node.source().to_owned(),
        Kind::String => quoted(node.as_str().unwrap_or_default()),
        Kind::List => format!("[{}]", joined(node.items().map(json).collect())),
        Kind::Map => {
            let entries = node.entries().map(|entry| format!("{}: {}", quoted(entry.name), json(entry.value)));
            format!("{{{}}}", joined(entries.collect()))
        }
    }
}

pub fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            '\n' => quoted += "\\n",
            _ if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') => quoted += &format!("\\u{:04x}", c as u32),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}

/// The Go types do not say which fields the server insists on.
fn required_by_server(topic: Topic, own_name: &str) -> &'static [&'static str] {
    match (topic, own_name) {
        (Topic::Object, "metadata") => &["name"],
        (Topic::Object, "ownerReferences") => &["apiVersion", "kind", "name", "uid"],
        (Topic::Crd, "") => &["spec"],
        (Topic::Crd, "spec") => &["group", "names", "scope", "versions"],
        (Topic::Crd, "names") => &["kind", "plural"],
        (Topic::Crd, "versions") => &["name", "served", "storage", "schema"],
        (Topic::Crd, "schema") => &["openAPIV3Schema"],
        (Topic::Crd, "additionalPrinterColumns") => &["name", "type", "jsonPath"],
        (Topic::Crd, "selectableFields") => &["jsonPath"],
        (Topic::Crd, "scale") => &["specReplicasPath", "statusReplicasPath"],
        (Topic::Crd, "conversion") => &["strategy"],
        (Topic::Crd, "webhook") => &["conversionReviewVersions", "clientConfig"],
        (Topic::Crd, "service") => &["name", "namespace"],
        (Topic::Schema, "x-kubernetes-validations") => &["rule"],
        _ => &[],
    }
}
