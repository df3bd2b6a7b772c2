//! Root causes: JSON Schema that generators write and a CRD cannot hold, each with its rewrite.
//!
//! The plain checks have already said what the server refuses. A root cause only takes over their findings, with
//! their severity and causes, so it can never add an error of its own. Where a small edit is exact, it is the safe
//! fix. Every other fix, and a whole new CRD, comes from the rewriter in `convert`.

mod bounds;
mod claims;
mod codes;
mod conflict;
mod constant;
mod convert;
mod draft;
mod enumeration;
mod generated;
mod hoist;
mod infer;
mod keys;
mod keywords;
mod meaning;
mod members;
mod merge;
mod new_crd;
mod null;
mod objects;
mod offer;
mod references;
mod subschema;
mod tagged;
mod types;
mod unique;
mod walk;
mod wrapper;

pub use codes::CODES;
pub use convert::{Loosening, Refusal};
pub use generated::rewrite_generated;
pub use meaning::JSON_SCHEMA_MEANING;
pub use new_crd::{CrdNames, Part, is_bare_schema, new_crd};
pub use walk::explain;
