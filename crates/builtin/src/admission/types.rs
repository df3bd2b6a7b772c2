//! The types of admission's variables, as CEL sees them.

use crdcheck_cel::{Kind, ShapeId, Shapes, StaticType};
use crdcheck_model::{Additional, Schema, Type};

use crdcheck_checks::expression::SchemaBacked;

// Below these numbers lie the schemas of `object`, and above them the policy's own variables.
const FIRST_DECLARED: u32 = 1 << 30;
const FIRST_VARIABLE: u32 = FIRST_DECLARED + 64;

const fn declared(number: u32) -> ShapeId {
    ShapeId(FIRST_DECLARED + number)
}

pub const DYN: ShapeId = declared(0);
pub const AUTHORIZER: ShapeId = declared(1);
pub const VARIABLES: ShapeId = declared(2);
pub const REQUEST: ShapeId = declared(3);
pub const NAMESPACE: ShapeId = declared(4);
const STRING: ShapeId = declared(5);
const INT: ShapeId = declared(6);
const BOOL: ShapeId = declared(7);
const TIME: ShapeId = declared(8);
const STRINGS: ShapeId = declared(9);
const STRING_MAP: ShapeId = declared(10);
const STRINGS_MAP: ShapeId = declared(11);
const GVK: ShapeId = declared(12);
const GVR: ShapeId = declared(13);
const USER: ShapeId = declared(14);
const NAMESPACE_METADATA: ShapeId = declared(15);
const NAMESPACE_SPEC: ShapeId = declared(16);
const NAMESPACE_STATUS: ShapeId = declared(17);
const CONDITIONS: ShapeId = declared(18);
const CONDITION: ShapeId = declared(19);
const METADATA: ShapeId = declared(20);

/// Each object type, with the names of its fields that have one type.
const FIELDS: &[(ShapeId, ShapeId, &str)] = &[
    (REQUEST, STRING, "operation name namespace subResource requestSubResource"),
    (REQUEST, GVK, "kind requestKind"),
    (REQUEST, GVR, "resource requestResource"),
    (REQUEST, USER, "userInfo"),
    (REQUEST, BOOL, "dryRun"),
    (REQUEST, DYN, "options"),
    (GVK, STRING, "group version kind"),
    (GVR, STRING, "group version resource"),
    (USER, STRING, "username uid"),
    (USER, STRINGS, "groups"),
    (USER, STRINGS_MAP, "extra"),
    (NAMESPACE, NAMESPACE_METADATA, "metadata"),
    (NAMESPACE, NAMESPACE_SPEC, "spec"),
    (NAMESPACE, NAMESPACE_STATUS, "status"),
    // The server does spell it `UID` here.
    (NAMESPACE_METADATA, STRING, "name generateName namespace UID resourceVersion"),
    (NAMESPACE_METADATA, STRING_MAP, "labels annotations"),
    (NAMESPACE_METADATA, TIME, "creationTimestamp deletionTimestamp"),
    (NAMESPACE_METADATA, INT, "generation deletionGracePeriodSeconds"),
    (NAMESPACE_METADATA, STRINGS, "finalizers"),
    (NAMESPACE_SPEC, STRINGS, "finalizers"),
    (NAMESPACE_STATUS, STRING, "phase"),
    (NAMESPACE_STATUS, CONDITIONS, "conditions"),
    (CONDITION, STRING, "type status reason message"),
    (CONDITION, TIME, "lastTransitionTime"),
    // Of `object`, whose schema may not describe it.
    (METADATA, STRING, "name generateName namespace uid resourceVersion selfLink"),
    (METADATA, STRING_MAP, "labels annotations"),
    (METADATA, STRINGS, "finalizers"),
    (METADATA, INT, "generation deletionGracePeriodSeconds"),
    (METADATA, DYN, "ownerReferences managedFields creationTimestamp deletionTimestamp"),
];

const RESOURCE_FIELDS: [(&str, ShapeId); 3] = [("apiVersion", STRING), ("kind", STRING), ("metadata", METADATA)];

#[derive(Default)]
pub struct AdmissionTypes<'a> {
    /// The schema of `object` and `oldObject`. Without one they are `dyn`.
    pub object: Option<Schema<'a>>,
    variables: Vec<(&'a str, StaticType)>,
}

impl<'a> AdmissionTypes<'a> {
    /// A later variable of the same name takes the place of an earlier one.
    pub fn declare_variable(&mut self, name: &'a str, result: StaticType) {
        self.variables.retain(|(earlier, _)| *earlier != name);
        self.variables.push((name, result));
    }

    pub fn object_shape(&self) -> ShapeId {
        self.object.map_or(DYN, shape_of)
    }

    /// Whether a type is that of `object` or a part of it.
    pub fn is_of_object(&self, shape: ShapeId) -> bool {
        shape.0 < FIRST_DECLARED || shape == METADATA
    }

    /// An object's fields, with their types.
    fn fields(&self, object: ShapeId) -> Vec<(&'a str, ShapeId)> {
        if object == VARIABLES {
            return self.variables.iter().zip(FIRST_VARIABLE..).map(|((name, _), id)| (*name, ShapeId(id))).collect();
        }
        let Some(schema) = self.schema_of(object) else {
            let rows = FIELDS.iter().filter(|(owner, ..)| *owner == object);
            return rows.flat_map(|&(_, shape, names)| names.split(' ').map(move |name| (name, shape))).collect();
        };
        let is_resource = schema.embedded_resource || object == self.object_shape();
        let supplied: &[_] = if is_resource { &RESOURCE_FIELDS } else { &[] };
        let own = schema.properties().filter(|(name, _)| supplied.iter().all(|(other, _)| other != name));
        supplied.iter().copied().chain(own.map(|(name, field)| (name, shape_of(field)))).collect()
    }
}

fn shape_of(schema: Schema) -> ShapeId {
    ShapeId(schema.id.index() as u32)
}

/// Whatever a schema leaves open is `dyn`.
fn kind_of(schema: Schema) -> Kind {
    match schema.ty {
        _ if schema.int_or_string || schema.preserve_unknown || schema.additional == Additional::Allowed => {
            Kind::Static
        }
        Type::String => Kind::String,
        Type::Integer => Kind::Int,
        Type::Boolean => Kind::Bool,
        Type::Array if schema.items.is_some() => Kind::List,
        Type::Object if schema.values().is_some() => Kind::Map,
        Type::Object => Kind::Object,
        _ => Kind::Static,
    }
}

impl<'a> SchemaBacked<'a> for AdmissionTypes<'a> {
    fn schema_of(&self, shape: ShapeId) -> Option<Schema<'a>> {
        self.object?.set.at(shape.0 as usize)
    }
}

impl Shapes for AdmissionTypes<'_> {
    fn kind(&self, shape: ShapeId) -> Kind {
        match shape {
            _ if let Some(schema) = self.schema_of(shape) => kind_of(schema),
            DYN | AUTHORIZER | ShapeId(FIRST_VARIABLE..) => Kind::Static,
            STRING => Kind::String,
            INT => Kind::Int,
            BOOL => Kind::Bool,
            TIME => Kind::DateTime,
            STRINGS | CONDITIONS => Kind::List,
            STRING_MAP | STRINGS_MAP => Kind::Map,
            _ => Kind::Object,
        }
    }

    fn static_type(&self, shape: ShapeId) -> StaticType {
        match shape.0.checked_sub(FIRST_VARIABLE) {
            Some(index) => self.variables[index as usize].1.clone(),
            None if shape == AUTHORIZER => StaticType::Authorizer,
            None => StaticType::Dyn,
        }
    }

    /// `object` is plain JSON when the policy runs, so its fields have no escapes either.
    fn is_named(&self, _: ShapeId) -> bool {
        true
    }

    fn field(&self, object: ShapeId, name: &str) -> Option<ShapeId> {
        self.fields(object).into_iter().find(|(known, _)| *known == name).map(|(_, shape)| shape)
    }

    fn field_names(&self, object: ShapeId) -> Vec<&str> {
        self.fields(object).into_iter().map(|(name, _)| name).collect()
    }

    fn element(&self, container: ShapeId) -> Option<ShapeId> {
        match container {
            STRINGS | STRING_MAP => Some(STRING),
            STRINGS_MAP => Some(STRINGS),
            CONDITIONS => Some(CONDITION),
            _ => self.schema_of(container).and_then(|schema| schema.values().or(schema.items())).map(shape_of),
        }
    }

    fn is_nullable(&self, _: ShapeId) -> bool {
        false
    }

    fn list_keys(&self, _: ShapeId) -> &[Box<str>] {
        &[]
    }

    /// The server estimates no cost for these expressions.
    fn max_size(&self, _: ShapeId) -> u64 {
        0
    }

    fn max_key_size(&self, _: ShapeId) -> u64 {
        0
    }
}
