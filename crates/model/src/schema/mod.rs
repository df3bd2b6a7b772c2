//! One schema model for CRDs, OpenAPI documents and built-in kinds.
//!
//! A [`SchemaSet`] is an arena of [`Keywords`] over the text that they were read from. Reading never fails:
//! a keyword of the wrong type counts as absent, and the checks of a CRD look at the text for the rest.

mod field_path;
mod id;
mod keywords;
mod properties;
mod read;
mod set;

pub use field_path::{FieldStep, field_names, resolve_field_path};
pub use id::SchemaId;
pub use keywords::{Additional, Junctor, Keywords, ListType, MapType, PROPERTY_NAMES, Type, VALIDATIONS};
pub use properties::{Properties, Property};
pub use read::{Reader, Resolver};
pub use set::{Mistyped, Schema, SchemaSet};
