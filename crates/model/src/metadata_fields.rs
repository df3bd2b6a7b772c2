//! The fields of `metadata`.

use bumpalo::Bump;

use crate::go_type::GoType::{self, Any, Bool, Choice, Int64, List, Map, Optional, Str, Struct, Time};
use crate::value::{Data, Field, Value};

pub static OBJECT_META: GoType = Struct(&[
    ("name", &Str),
    ("namespace", &Str),
    ("labels", &Map(&Str)),
    ("annotations", &Map(&Str)),
    ("generateName", &Str),
    ("finalizers", &List(&Str)),
    ("ownerReferences", &List(&OWNER)),
    ("creationTimestamp", &Time),
    ("deletionTimestamp", &Time),
    ("deletionGracePeriodSeconds", &Optional(&Int64)),
    ("generation", &Int64),
    ("resourceVersion", &Str),
    ("selfLink", &Str),
    ("uid", &Str),
    ("managedFields", &List(&MANAGER)),
]);

static OWNER: GoType = Struct(&[
    ("apiVersion", &Str),
    ("kind", &Str),
    ("name", &Str),
    ("uid", &Str),
    ("controller", &Optional(&Bool)),
    ("blockOwnerDeletion", &Optional(&Bool)),
]);

static MANAGER: GoType = Struct(&[
    ("manager", &Str),
    ("operation", &Choice(&["Apply", "Update"])),
    ("apiVersion", &Str),
    ("time", &Time),
    ("fieldsType", &Choice(&["FieldsV1"])),
    ("fieldsV1", &Any),
    ("subresource", &Str),
]);

/// Metadata after a round trip through the server's type: unknown and empty fields are gone, and a null label is `""`.
pub fn coerce_metadata<'a>(meta: Value<'a>, arena: &'a Bump) -> Value<'a> {
    let mut fields = bumpalo::collections::Vec::with_capacity_in(meta.fields().len(), arena);
    for &Field { name, value } in meta.fields() {
        let data = match (OBJECT_META.field(name), value.data) {
            (None, _)
            | (_, Data::Null | Data::Str("") | Data::List([]) | Data::Object([]))
            | (Some(Int64), Data::Int(0)) => continue,
            (Some(Map(_)), Data::Object(entries)) if entries.iter().any(|entry| entry.value.is_null()) => {
                let filled = |entry: &Field<'a>| match entry.value.data {
                    Data::Null => Field { value: Value { data: Data::Str(""), ..entry.value }, ..*entry },
                    _ => *entry,
                };
                Data::Object(arena.alloc_slice_fill_iter(entries.iter().map(filled)))
            }
            (Some(List(Struct(_))), Data::List(entries)) => {
                Data::List(arena.alloc_slice_fill_iter(entries.iter().map(|&entry| without_blanks(entry, arena))))
            }
            (_, data) => data,
        };
        fields.push(Field { name, value: Value { data, ..value } });
    }
    Value { data: Data::Object(fields.into_bump_slice()), ..meta }
}

/// An owner reference or a managed-fields entry, whose empty fields the server does not keep either.
fn without_blanks<'a>(entry: Value<'a>, arena: &'a Bump) -> Value<'a> {
    let is_blank = |field: &&Field| matches!(field.value.data, Data::Null | Data::Str(""));
    entry.fields().iter().filter(is_blank).fold(entry, |entry, field| entry.with(field.name, None, arena))
}
