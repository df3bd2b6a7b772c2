//! A whole CRD around a bare JSON Schema.

use crdcheck_yaml::{Fragment, Kind, Node, edit};

use crate::convert::{Converter, Loosening, Refusal, owned};
use crate::draft::{Draft, string};
use crate::keywords::is_foreign;

pub struct CrdNames {
    pub group: String,
    pub kind: String,
    pub version: String,
    /// Made from the kind if it is not given.
    pub plural: Option<String>,
    pub is_namespaced: bool,
}

/// The structural schema of `spec` or `status`.
pub struct Part {
    schema: Fragment<'static>,
    pub loosened: Vec<Loosening>,
}

impl Part {
    pub fn convert(name: &str, schema: Node) -> Result<Part, Refusal> {
        if schema.get("apiVersion").is_some() && schema.get("kind").is_some() {
            return Err(Refusal::new(schema, "this is a Kubernetes object, not a JSON Schema".to_owned()));
        }
        let structural = Converter::new(schema).convert(schema, name, 1)?;
        Ok(Part { schema: owned(&structural.schema.into()), loosened: structural.loosened })
    }
}

/// Whether a document that is no manifest looks like a JSON Schema.
pub fn is_bare_schema(root: Node) -> bool {
    let has_map = |name| root.get(name).is_some_and(|value| value.kind() == Kind::Map);
    let has_list = |name| root.get(name).is_some_and(|value| value.kind() == Kind::List);
    let names_draft = root.get("$schema").and_then(Node::as_str).is_some_and(|url| url.contains("json-schema.org"));
    let is_object = root.get("type").and_then(Node::as_str) == Some("object");
    let has_structure =
        has_map("properties") || has_map("additionalProperties") || root.entries().any(|it| is_foreign(it.name));
    let is_reference = root.get("$ref").is_some() && (has_map("$defs") || has_map("definitions"));
    let is_union = ["allOf", "anyOf", "oneOf"].into_iter().any(has_list);
    root.get("apiVersion").is_none() && (names_draft || (is_object && has_structure) || is_reference || is_union)
}

/// As YAML.
pub fn new_crd(names: &CrdNames, spec: &Part, status: Option<&Part>) -> String {
    let plural = names.plural.clone().unwrap_or_else(|| plural_of(&names.kind.to_ascii_lowercase()));
    let mut properties = Draft::single("spec", spec.schema.clone());
    properties.entries.extend(status.map(|status| ("status".to_owned(), status.schema.clone())));
    let mut root = Draft::single("type", string("object"));
    // Without `spec`, a resource would get past the fields that it requires.
    let spec = Draft::of(&spec.schema);
    if !spec.has("default") && ["required", "oneOf", "anyOf"].iter().any(|keyword| spec.has(keyword)) {
        root.set("required", Fragment::List(vec![string("spec")]));
    }
    root.set("properties", properties.into());
    let mut version =
        vec![("name", string(&names.version)), ("served", Fragment::Bool(true)), ("storage", Fragment::Bool(true))];
    if status.is_some() {
        version.push(("subresources", map(vec![("status", map(Vec::new()))])));
    }
    version.push(("schema", map(vec![("openAPIV3Schema", root.into())])));
    let spec = map(vec![
        ("group", string(&names.group)),
        ("scope", string(if names.is_namespaced { "Namespaced" } else { "Cluster" })),
        ("names", map(vec![("kind", string(&names.kind)), ("plural", string(&plural))])),
        ("versions", Fragment::List(vec![map(version)])),
    ]);
    edit::to_yaml(&map(vec![
        ("apiVersion", string("apiextensions.k8s.io/v1")),
        ("kind", string("CustomResourceDefinition")),
        ("metadata", map(vec![("name", string(&format!("{plural}.{}", names.group)))])),
        ("spec", spec),
    ]))
}

fn map<'a>(entries: Vec<(&str, Fragment<'a>)>) -> Fragment<'a> {
    Fragment::Map(entries.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
}

fn plural_of(singular: &str) -> String {
    match singular.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'i', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "z", "ch", "sh"].iter().any(|end| singular.ends_with(end)) => format!("{singular}es"),
        _ => format!("{singular}s"),
    }
}
