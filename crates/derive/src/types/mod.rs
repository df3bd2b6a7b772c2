//! A CRD for other tools: as TypeScript types, as JSON Schema, and as an API reference.

mod json_schema;
mod keywords;
mod kinds;
mod markdown;
mod pattern;
mod typescript;

pub use json_schema::json_schemas;
pub use kinds::{KindVersion, kind_versions};
pub use markdown::markdown;
pub use typescript::typescript;
