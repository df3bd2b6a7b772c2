//! Root causes: JSON Schema that generators write and a CRD cannot hold, each with its rewrite.
//!
//! The plain checks have already said what the server refuses. A root cause only takes over their findings, with
//! their severity and causes, so it can never add an error of its own.

mod bounds;
mod claims;
mod codes;
mod conflict;
mod constant;
mod draft;
mod enumeration;
mod hoist;
mod infer;
mod keys;
mod keywords;
mod members;
mod merge;
mod null;
mod objects;
mod references;
mod subschema;
mod tagged;
mod types;
mod unique;
mod walk;
mod wrapper;

pub use codes::CODES;
pub use walk::explain;
