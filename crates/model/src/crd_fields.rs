//! The fields of a CRD. Common ones come first, since lookups scan.

use crate::changes;
use crate::go_type::GoType::{
    self, Any, Bool, Bytes, Choice, Float, Int32, Int64, List, Map, Optional, Str, Struct, Time, Union,
};
use crate::go_type::Otherwise;
use crate::kubernetes_version::Change;
use crate::metadata_fields::OBJECT_META;
use crate::schema::{PROPERTY_NAMES, Type};

pub const SCOPES: &[&str] = &["Namespaced", "Cluster"];
pub const STRATEGIES: &[&str] = &["None", "Webhook"];
pub const REVIEW_VERSIONS: &[&str] = &["v1", "v1beta1"];
pub const COLUMN_TYPES: &[&str] = &["string", "integer", "number", "boolean", "date"];
pub const COLUMN_FORMATS: &[&str] = &["int32", "int64", "float", "double", "byte", "date", "date-time", "password"];
pub const LIST_TYPES: &[&str] = &["atomic", "set", "map"];
pub const MAP_TYPES: &[&str] = &["granular", "atomic"];
pub const RULE_REASONS: &[&str] =
    &["FieldValueInvalid", "FieldValueForbidden", "FieldValueRequired", "FieldValueDuplicate"];

pub static CRD: GoType =
    Struct(&[("apiVersion", &Str), ("kind", &Str), ("metadata", &OBJECT_META), ("spec", &SPEC), ("status", &STATUS)]);

pub static SPEC: GoType = Struct(&[
    ("group", &Str),
    ("scope", &Choice(SCOPES)),
    ("names", &NAMES),
    ("versions", &List(&VERSION)),
    ("conversion", &Optional(&CONVERSION)),
    ("preserveUnknownFields", &Bool),
]);

pub static NAMES: GoType = Struct(&[
    ("kind", &Str),
    ("plural", &Str),
    ("singular", &Str),
    ("listKind", &Str),
    ("shortNames", &List(&Str)),
    ("categories", &List(&Str)),
]);

pub static VERSION: GoType = Struct(&[
    ("name", &Str),
    ("served", &Bool),
    ("storage", &Bool),
    ("schema", &Optional(&Struct(&[("openAPIV3Schema", &Optional(&SCHEMA))]))),
    ("subresources", &Optional(&SUBRESOURCES)),
    ("additionalPrinterColumns", &List(&COLUMN)),
    ("selectableFields", &List(&Struct(&[("jsonPath", &Str)]))),
    ("deprecated", &Bool),
    ("deprecationWarning", &Optional(&Str)),
]);

pub static SUBRESOURCES: GoType = Struct(&[("status", &Optional(&Struct(&[]))), ("scale", &Optional(&SCALE))]);

pub static SCALE: GoType =
    Struct(&[("specReplicasPath", &Str), ("statusReplicasPath", &Str), ("labelSelectorPath", &Optional(&Str))]);

pub static COLUMN: GoType = Struct(&[
    ("name", &Str),
    ("type", &Choice(COLUMN_TYPES)),
    ("jsonPath", &Str),
    ("description", &Str),
    ("format", &Choice(COLUMN_FORMATS)),
    ("priority", &Int32),
]);

pub static CONVERSION: GoType = Struct(&[("strategy", &Choice(STRATEGIES)), ("webhook", &Optional(&WEBHOOK))]);

pub static WEBHOOK: GoType =
    Struct(&[("clientConfig", &Optional(&CLIENT)), ("conversionReviewVersions", &List(&Choice(REVIEW_VERSIONS)))]);

pub static CLIENT: GoType = Struct(&[("service", &Optional(&SERVICE)), ("url", &Optional(&Str)), ("caBundle", &Bytes)]);

pub static SERVICE: GoType =
    Struct(&[("namespace", &Str), ("name", &Str), ("path", &Optional(&Str)), ("port", &Optional(&Int32))]);

pub static STATUS: GoType = Struct(&[
    ("acceptedNames", &NAMES),
    ("conditions", &List(&CONDITION)),
    ("storedVersions", &List(&Str)),
    ("observedGeneration", &Int64),
]);

pub static CONDITION: GoType = Struct(&[
    ("type", &Str),
    ("status", &Str),
    ("lastTransitionTime", &Time),
    ("reason", &Str),
    ("message", &Str),
    ("observedGeneration", &Int64),
]);

pub static SCHEMA: GoType = Struct(&[
    ("type", &Choice(&Type::NAMES)),
    ("description", &Str),
    ("properties", &Map(&SCHEMA)),
    ("items", &Union(&SCHEMA, Otherwise::ListOf(&SCHEMA))),
    ("required", &List(&Str)),
    ("format", &Str),
    ("default", &Any),
    ("enum", &List(&Any)),
    ("pattern", &Str),
    ("maxLength", &Optional(&Int64)),
    ("minLength", &Optional(&Int64)),
    ("x-kubernetes-list-type", &Optional(&Choice(LIST_TYPES))),
    ("x-kubernetes-map-type", &Optional(&Choice(MAP_TYPES))),
    ("x-kubernetes-validations", &List(&RULE)),
    ("additionalProperties", &Union(&SCHEMA, Otherwise::Bool)),
    ("maxItems", &Optional(&Int64)),
    ("minItems", &Optional(&Int64)),
    ("maximum", &Optional(&Float)),
    ("minimum", &Optional(&Float)),
    ("nullable", &Bool),
    ("x-kubernetes-list-map-keys", &List(&Str)),
    ("x-kubernetes-int-or-string", &Bool),
    ("x-kubernetes-preserve-unknown-fields", &Optional(&Bool)),
    ("x-kubernetes-embedded-resource", &Bool),
    (PROPERTY_NAMES, &Optional(&SCHEMA)),
    ("anyOf", &List(&SCHEMA)),
    ("oneOf", &List(&SCHEMA)),
    ("allOf", &List(&SCHEMA)),
    ("not", &Optional(&SCHEMA)),
    ("maxProperties", &Optional(&Int64)),
    ("minProperties", &Optional(&Int64)),
    ("exclusiveMaximum", &Bool),
    ("exclusiveMinimum", &Bool),
    ("multipleOf", &Optional(&Float)),
    ("title", &Str),
    ("example", &Any),
    ("externalDocs", &Optional(&Struct(&[("description", &Str), ("url", &Str)]))),
    // The decoder knows these, and the checks refuse them.
    ("uniqueItems", &Bool),
    ("$ref", &Optional(&Str)),
    ("$schema", &Str),
    ("id", &Str),
    ("definitions", &Map(&SCHEMA)),
    ("patternProperties", &Map(&SCHEMA)),
    ("dependencies", &Map(&Union(&SCHEMA, Otherwise::ListOf(&Str)))),
    ("additionalItems", &Union(&SCHEMA, Otherwise::Bool)),
]);

pub static RULE: GoType = Struct(&[
    ("rule", &Str),
    ("message", &Str),
    ("messageExpression", &Str),
    ("reason", &Optional(&Choice(RULE_REASONS))),
    ("fieldPath", &Str),
    ("optionalOldSelf", &Optional(&Bool)),
]);

/// The change that gave a struct this field, unless every version has it.
#[inline]
pub fn added_by(owner: &'static GoType, name: &str) -> Option<Change> {
    let is_in = |go_type: &GoType| std::ptr::eq(owner.plain(), go_type);
    match name {
        "selectableFields" if is_in(&VERSION) => Some(changes::SELECTABLE_FIELDS_KNOWN),
        "observedGeneration" if is_in(&STATUS) || is_in(&CONDITION) => Some(changes::CRD_OBSERVED_GENERATION),
        _ => None,
    }
}

/// The change from which the server keeps this field, if it once knew the field and dropped it.
pub fn enabled_by(owner: &'static GoType, name: &str) -> Option<Change> {
    let is_in = |go_type: &GoType| std::ptr::eq(owner.plain(), go_type);
    match name {
        "selectableFields" if is_in(&VERSION) => Some(changes::SELECTABLE_FIELDS),
        "optionalOldSelf" if is_in(&RULE) => Some(changes::RATCHETING),
        _ => None,
    }
}
