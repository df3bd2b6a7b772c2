//! `x-kubernetes-list-type`, its keys, and `x-kubernetes-map-type`.

use crdcheck_diagnostics::{Code, Example, Finding, Reason, Severity, wording};
use crdcheck_model::{ListType, MapType, Path, Schema, Step, Type, crd_fields};
use crdcheck_yaml::Fragment;

use super::keywords::needs_type;

pub static INVALID_LIST_TYPE: Code = Code {
    name: "invalid-list-type",
    severity: Severity::Error,
    summary: "A list type or a map type does not fit its schema.",
    explanation: "`x-kubernetes-list-type` is `atomic`, `set` or `map`, on an array; `x-kubernetes-map-type` is `granular` \
        or `atomic`, on an object. A map list has objects as items, and `x-kubernetes-list-map-keys` names scalar \
        properties of them, each once.",
    example: Example::Schema {
        bad: "type: array\nx-kubernetes-list-type: unique\nitems: {type: string}",
        good: "type: array\nx-kubernetes-list-type: set\nitems: {type: string}",
    },
};

pub static NON_ATOMIC_SET: Code = Code {
    name: "non-atomic-set",
    severity: Severity::Error,
    summary: "The items of a set are objects or lists that are not atomic.",
    explanation: "A set's items are compared and merged whole, so an object needs `x-kubernetes-map-type: atomic`, and a \
        list cannot be a set or a map itself.",
    example: Example::Schema {
        bad: "type: array\nx-kubernetes-list-type: set\nitems: {type: object}",
        good: "type: array\nx-kubernetes-list-type: set\nitems: {type: object, x-kubernetes-map-type: atomic}",
    },
};

pub static OPTIONAL_LIST_KEY: Code = Code {
    name: "optional-list-key",
    severity: Severity::Error,
    summary: "An item of a set or a map list, or one of its keys, could be absent or null.",
    explanation: "Each key of a map list must be required or have a default. Neither the keys nor the items can be nullable.",
    example: Example::Schema {
        bad: "type: array\nx-kubernetes-list-type: map\nx-kubernetes-list-map-keys: [name]\nitems:\n  type: object\n  properties:\n    name: {type: string}",
        good: "type: array\nx-kubernetes-list-type: map\nx-kubernetes-list-map-keys: [name]\nitems:\n  type: object\n  required: [name]\n  properties:\n    name: {type: string}",
    },
};

const LIST_TYPE: &str = "x-kubernetes-list-type";
const MAP_TYPE: &str = "x-kubernetes-map-type";
const KEYS: &str = "x-kubernetes-list-map-keys";

pub fn check(schema: Schema, path: &Path, findings: &mut Vec<Finding>) {
    let topologies = [
        (
            MAP_TYPE,
            schema.map_type != MapType::Unset,
            schema.map_type == MapType::Invalid,
            Type::Object,
            crd_fields::MAP_TYPES,
        ),
        (
            LIST_TYPE,
            schema.list_type != ListType::Unset,
            schema.list_type == ListType::Invalid,
            Type::Array,
            crd_fields::LIST_TYPES,
        ),
    ];
    for (keyword, is_set, is_invalid, wanted, allowed) in topologies {
        if is_set && schema.ty != wanted {
            findings.push(needs_type(path, wanted, &format!("`{keyword}`"), &INVALID_LIST_TYPE));
        }
        if is_invalid {
            findings.push(path.get(keyword).not_one_of(&INVALID_LIST_TYPE, Reason::NotSupported, allowed));
        }
    }
    if !schema.list_map_keys.is_empty() && schema.list_type != ListType::Map {
        let (keyword, message) = (path.get(LIST_TYPE), format!("`{KEYS}` needs `{LIST_TYPE}: map`"));
        let finding = match schema.list_type {
            ListType::Unset => keyword.missing(&INVALID_LIST_TYPE, message),
            _ => keyword.error(&INVALID_LIST_TYPE, Reason::Invalid, message),
        };
        findings.push(keyword.offer(finding, "Make it a map list", &Fragment::Str("map".to_owned())));
    }
    match schema.list_type {
        ListType::Set => check_set(schema, &path.get("items"), findings),
        ListType::Map => check_map(schema, path, findings),
        _ => return,
    }
    if schema.items().is_some_and(|items| items.nullable) {
        findings.push(not_nullable(&path.get("items"), "the items of a set or a map list"));
    }
}

fn check_set(schema: Schema, path: &Path, findings: &mut Vec<Finding>) {
    let keyword = match schema.items() {
        _ if schema.ty != Type::Array => return,
        Some(items) if items.ty == Type::Object && items.map_type != MapType::Atomic => path.get(MAP_TYPE),
        Some(items) if items.ty == Type::Array && !matches!(items.list_type, ListType::Unset | ListType::Atomic) => {
            path.get(LIST_TYPE)
        }
        _ => return,
    };
    let finding = keyword.error(
        &NON_ATOMIC_SET,
        Reason::Invalid,
        format!("the items of a set need {} to be `atomic`", keyword.label()),
    );
    findings.push(keyword.offer(
        keyword.lacking(finding),
        "Make the items atomic",
        &Fragment::Str("atomic".to_owned()),
    ));
}

fn check_map(schema: Schema, path: &Path, findings: &mut Vec<Finding>) {
    let (keys, items_path) = (path.get(KEYS), path.get("items"));
    if schema.list_map_keys.is_empty() {
        findings.push(keys.missing(&INVALID_LIST_TYPE, format!("a map list needs `{KEYS}`")));
    }
    let Some(items) = schema.items() else {
        return findings.push(match items_path.present() {
            Some(_) => {
                items_path.error(&INVALID_LIST_TYPE, Reason::Invalid, "a map list needs one schema for its `items`")
            }
            None => items_path.missing(&INVALID_LIST_TYPE, "a map list needs a schema for its `items`"),
        });
    };
    if items.ty != Type::Object {
        let mut finding = needs_type(&items_path, Type::Object, "an item of a map list", &INVALID_LIST_TYPE);
        finding.causes[0].reason = Reason::Invalid;
        findings.push(finding);
    }

    let properties = items_path.get("properties");
    let mut seen = rustc_hash::FxHashSet::default();
    for (key, name) in keys.items().zip(&schema.list_map_keys) {
        let bad_key = |problem: &str| {
            key.finding(&INVALID_LIST_TYPE, format!("the key {} {problem}", wording::code(name)))
                .cause(keys.field(), Reason::Invalid)
        };
        let (property, is_new) = (items.property(name), seen.insert(name));
        if items.ty == Type::Object && !is_new {
            findings.push(bad_key("is already listed"));
        } else if items.ty == Type::Object && property.is_none() {
            findings.push(key.offer_nearest(
                bad_key("is not a property of the items").needs_whole(),
                items.properties().map(|(name, _)| name),
            ));
        }
        let (Some(property), true) = (property, is_new) else { continue };
        let path = properties.child(Step::Key(name), property.node);
        if items.ty == Type::Object && matches!(property.ty, Type::Array | Type::Object) {
            findings.push(path.get("type").error(
                &INVALID_LIST_TYPE,
                Reason::Invalid,
                format!("the list key {} must be a scalar", path.label()),
            ));
        }
        if !items.requires(name) && property.default.is_none() {
            let finding = path.get("default").missing(
                &OPTIONAL_LIST_KEY,
                format!("the list key {} must be required or have a default", path.label()),
            );
            let required = items.required.iter().chain([name]).map(|name| Fragment::Str(name.to_string()));
            findings.push(items_path.get("required").offer(
                finding,
                format!("Require {}", path.label()),
                &Fragment::List(required.collect()),
            ));
        }
        if property.nullable {
            findings.push(not_nullable(&path, &format!("the list key {}", path.label())));
        }
    }
}

fn not_nullable(path: &Path, subject: &str) -> Finding {
    let keyword = path.get("nullable");
    keyword.offer_removal(keyword.key_error(
        &OPTIONAL_LIST_KEY,
        Reason::Forbidden,
        format!("{subject} cannot be nullable"),
    ))
}
