//! The value that a rule reads as `self`.

use crdcheck_cel::ShapeId;
use crdcheck_model::{Schema, Value};

use crate::ratchet::unchanged;

/// A value with its schema.
#[derive(Clone, Copy)]
pub struct SelfValue<'a> {
    pub schema: Schema<'a>,
    /// Its type, which within a resource's metadata may not be that of its schema.
    pub shape: ShapeId,
    pub value: Value<'a>,
    /// Its partner in the stored object.
    pub old: Option<Value<'a>>,
    /// The nearest value around it that has a partner. If this one has none, that decides whether it has changed.
    pub anchor: Option<&'a SelfValue<'a>>,
    /// It is the key of a map's entry.
    pub is_key: bool,
}

impl SelfValue<'_> {
    pub fn is_unchanged(&self) -> bool {
        let paired = if self.old.is_some() { Some(self) } else { self.anchor };
        paired.is_some_and(|this| this.old.is_some_and(|old| unchanged(this.schema, this.value, old)))
    }
}
