//! JSON Schema (draft 7) for resources as one writes them: before nulls are dropped and defaults added.

use crdcheck_yaml::Node;
use serde_json::{Map, Value, json};

use super::keywords::{
    EMBEDDED, INT_OR_STRING, PRESERVE, default, field, fields, is_set, list, must_be_written, required, subschema,
    takes_null, text, to_json,
};
use super::kinds::KindVersion;
use super::pattern::portable;

type Schema = Map<String, Value>;

const COPIED: [&str; 6] = ["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"];

/// Each file's path in a catalog, with its text.
pub fn json_schemas(kinds: &[KindVersion]) -> Vec<(String, String)> {
    let file = |kind: &KindVersion| {
        let mut root = declared(kind.schema, false, false);
        add_identity(&mut root, kind.schema, json!({"enum": [kind.api_version()]}), json!({"enum": [kind.kind]}));
        // With the subresource, the server ignores the `status` of what is created.
        let is_needed = |name: &&str| must_be_written(kind.schema, name) && !(kind.has_status && *name == "status");
        let mut needed = vec!["apiVersion", "kind", "metadata"];
        let own: Vec<_> =
            required(kind.schema).into_iter().filter(|name| is_needed(name) && !needed.contains(name)).collect();
        needed.extend(own);
        root.insert("required".into(), json!(needed));
        root.insert("$schema".into(), json!("http://json-schema.org/draft-07/schema#"));
        let path = format!("{}/{}_{}.json", file_name(kind.group), file_name(kind.kind), file_name(kind.version));
        (path, format!("{:#}\n", Value::Object(root)))
    };
    kinds.iter().map(file).collect()
}

/// The CRD has not been checked, so a name could otherwise lead out of the folder.
fn file_name(name: &str) -> String {
    let name = name.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric() && c != '.' && c != '-', "_");
    if name.is_empty() || name.starts_with('.') { format!("_{name}") } else { name }
}

/// `null_is_coerced` says that the server drops a null here, or puts the default in its place.
fn declared(schema: Node, null_is_coerced: bool, is_preserved: bool) -> Schema {
    let preserves = is_preserved || is_set(schema, PRESERVE);
    let passes_null = if is_set(schema, "nullable") { takes_null(schema) } else { null_is_coerced };
    let mut out = Checks::default().of_value(schema, Some(schema), passes_null);
    let mut types = match text(schema, "type") {
        _ if is_set(schema, INT_OR_STRING) => vec!["integer", "string"],
        "" => Vec::new(),
        name => vec![name],
    };
    if !types.is_empty() {
        types.extend(passes_null.then_some("null"));
        out.insert("type".into(), if let [only] = types[..] { json!(only) } else { json!(types) });
    }
    for keyword in ["title", "description", "default"] {
        out.extend(schema.get(keyword).map(|value| (keyword.to_owned(), to_json(value))));
    }
    out.extend(schema.get("example").map(|value| ("examples".to_owned(), json!([to_json(value)]))));
    if let Some(items) = subschema(schema, "items") {
        out.insert("items".into(), declared(items, default(items).is_some(), preserves).into());
    }
    if matches!(text(schema, "x-kubernetes-list-type"), "set" | "map") {
        out.insert("uniqueItems".into(), json!(true));
    }
    let properties = fields(schema)
        .into_iter()
        .map(|(name, inner)| (name.to_owned(), declared(inner, !must_be_written(schema, name), false).into()));
    put(&mut out, "properties", Value::Object(properties.collect()));
    put(&mut out, "required", required(schema).into_iter().filter(|name| must_be_written(schema, name)).collect());
    if let Some(values) = subschema(schema, "additionalProperties") {
        out.insert("additionalProperties".into(), declared(values, true, false).into());
    } else if text(schema, "type") == "object" && !preserves && !is_set(schema, "additionalProperties") {
        out.insert("additionalProperties".into(), json!(false));
    }
    if is_set(schema, EMBEDDED) {
        add_identity(&mut out, schema, json!({"type": "string"}), json!({"type": "string"}));
    }
    out
}

fn add_identity(out: &mut Schema, schema: Node, api_version: Value, kind: Value) {
    let strings = json!({"type": ["object", "null"], "additionalProperties": {"type": ["string", "null"]}});
    let mut metadata = json!({"labels": strings, "annotations": strings, "finalizers": {"type": ["array", "null"]}});
    for name in [
        "name",
        "generateName",
        "namespace",
        "uid",
        "resourceVersion",
        "selfLink",
        "creationTimestamp",
        "deletionTimestamp",
    ] {
        let own = field(schema, "metadata").and_then(|metadata| field(metadata, name));
        metadata[name] =
            own.map_or_else(|| json!({"type": ["string", "null"]}), |own| declared(own, true, false).into());
    }
    for name in ["generation", "deletionGracePeriodSeconds", "ownerReferences", "managedFields"] {
        metadata[name] = json!({});
    }
    let properties = out.entry("properties").or_insert(json!({}));
    properties["metadata"] = json!({"type": ["object", "null"], "properties": metadata, "additionalProperties": false});
    for (name, identity) in [("apiVersion", api_version), ("kind", kind)] {
        if identity.get("enum").is_some() || properties.get(name).is_none() {
            properties[name] = identity;
        }
    }
}

/// Leaves out an empty list or map.
fn put(out: &mut Schema, keyword: &str, value: Value) {
    if value != json!([]) && value != json!({}) {
        out.insert(keyword.into(), value);
    }
}

/// Translates the keywords that constrain a value.
#[derive(Default)]
struct Checks {
    /// The result passes values that the server refuses, so it must not be negated.
    is_loose: bool,
}

impl Checks {
    /// `outer` is the schema that declares the value.
    fn of_value(&mut self, schema: Node, outer: Option<Node>, passes_null: bool) -> Schema {
        let mut out = Schema::new();
        for keyword in COPIED {
            out.extend(
                schema.get(keyword).and_then(Node::as_i64).map(|count| (keyword.to_owned(), json!(count.max(0)))),
            );
        }
        let mut members: Vec<Value> = Vec::new();
        for member in list(schema, "enum").into_iter().filter(|member| !member.is_null()).map(to_json) {
            if !members.contains(&member) {
                members.push(member);
            }
        }
        members.extend((passes_null && !members.is_empty()).then_some(Value::Null));
        put(&mut out, "enum", members.into());
        let mut all = self.of_string(schema, &mut out);
        all.extend(self.of_number(schema, &mut out));
        let junctors = self.of_junctors(schema, outer);
        if passes_null && !junctors.is_empty() {
            // The server tries no branch on null.
            all.push(json!({"if": {"type": "null"}, "else": junctors}));
        } else if !junctors.is_empty() {
            all.push(junctors.into());
        }
        put(&mut out, "allOf", all.into());
        out
    }

    fn of_string(&mut self, schema: Node, out: &mut Schema) -> Vec<Value> {
        if let Some(pattern) = schema.get("pattern").and_then(Node::as_str) {
            let portable = portable(pattern);
            self.is_loose |= portable.is_none();
            out.extend(portable.map(|pattern| ("pattern".to_owned(), json!(pattern))));
        }
        // Validators disagree with the server about every format, so the commonest become patterns that it implies.
        self.is_loose |= schema.get("format").is_some();
        let shape = match &*text(schema, "format").replace('-', "") {
            "date" => r"^\d{4}-\d{2}-\d{2}$",
            "datetime" => r"^\d{4}-\d{2}-\d{2}[Tt]\d{2}:\d{2}:\d{2}",
            "uuid" | "uuid3" | "uuid4" | "uuid5" => "^[0-9A-Fa-f]{8}(-?[0-9A-Fa-f]{4}){3}-?[0-9A-Fa-f]{12}$",
            "byte" => "^[A-Za-z0-9+/]*={0,2}$",
            "ipv4" => r"(^|:)\d+\.\d+\.\d+\.\d+$",
            "ipv6" => "^[0-9A-Fa-f.]*:[0-9A-Fa-f:.]+$",
            "cidr" => r"^[0-9A-Fa-f:.]+/\d+$",
            "email" => "@",
            _ => return Vec::new(),
        };
        vec![json!({"pattern": shape})]
    }

    fn of_number(&mut self, schema: Node, out: &mut Schema) -> Vec<Value> {
        let mut all = Vec::new();
        for (bound, flag) in [("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")] {
            let Some((value, number)) = schema.get(bound).and_then(|it| Some((to_json(it), it.as_f64()?))) else {
                continue;
            };
            let keyword = if is_set(schema, flag) { flag } else { bound };
            if number.fract() == 0.0 {
                out.insert(keyword.into(), value);
            } else {
                // For a whole number, the server drops the bound's fraction.
                all.push(
                    json!({"if": {"type": "integer"}, "then": {keyword: number as i64}, "else": {keyword: value}}),
                );
            }
        }
        match schema.get("multipleOf").map(Node::as_i64) {
            Some(Some(factor)) if factor > 0 => drop(out.insert("multipleOf".into(), json!(factor))),
            // Validators round a quotient differently.
            Some(_) => self.is_loose = true,
            None => {}
        }
        all
    }

    fn of_junctors(&mut self, schema: Node, outer: Option<Node>) -> Schema {
        let mut out = Schema::new();
        for junctor in ["allOf", "anyOf", "oneOf", "not"] {
            let mut inner = Checks::default();
            let branches =
                if junctor == "not" { Vec::from_iter(subschema(schema, "not")) } else { list(schema, junctor) };
            let mut branches: Vec<Value> =
                branches.into_iter().map(|it| inner.of_branch(it, outer, false).into()).collect();
            self.is_loose |= inner.is_loose;
            match junctor {
                _ if branches.is_empty() => {}
                "not" if inner.is_loose => {}
                "not" => drop(out.insert("not".into(), branches.remove(0))),
                "oneOf" if inner.is_loose => drop(out.entry("anyOf").or_insert(branches.into())),
                _ => put(&mut out, junctor, branches.into()),
            }
        }
        out
    }

    fn of_branch(&mut self, branch: Node, outer: Option<Node>, passes_null: bool) -> Schema {
        let mut out = self.of_value(branch, outer, passes_null);
        out.extend(branch.get("type").map(|name| ("type".to_owned(), to_json(name))));
        if let Some(items) = subschema(branch, "items") {
            let items =
                self.of_branch(items, outer.and_then(|outer| subschema(outer, "items")), items.get("enum").is_none());
            out.insert("items".into(), items.into());
        }
        let declaration =
            |name| outer.and_then(|outer| field(outer, name).or(subschema(outer, "additionalProperties")));
        let is_dropped = |name| declaration(name).is_some_and(|it| !is_set(it, "nullable"));
        let mut needed: Vec<&str> =
            required(branch).into_iter().filter(|name| declaration(name).and_then(default).is_none()).collect();
        let mut properties = Schema::new();
        for (name, inner) in fields(branch) {
            if let Some(default) = declaration(name).and_then(default) {
                let members = list(inner, "enum");
                self.is_loose |= inner.len() > 1 || members.is_empty();
                if !members.is_empty() && !members.iter().any(|member| to_json(*member) == to_json(default)) {
                    needed.push(name);
                }
            }
            let passes_null = is_dropped(name) || inner.get("enum").is_none();
            properties.insert(name.into(), self.of_branch(inner, declaration(name), passes_null).into());
        }
        for name in needed.iter().filter(|name| is_dropped(name)) {
            properties.entry(*name).or_insert(json!({}))["not"] = json!({"type": "null"});
        }
        put(&mut out, "properties", properties.into());
        put(&mut out, "required", needed.into());
        out
    }
}
