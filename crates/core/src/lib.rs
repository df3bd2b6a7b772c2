//! crdcheck's Rust API: hand texts to a [`Workspace`], and get diagnostics back. It does no I/O and reads no clock.
//!
//! What this crate exports is the API that stays compatible. The crates beneath it may change at any time.

pub mod cluster;
mod codes;
pub mod comparison;
pub mod config;
pub mod convert;
mod coverage;
mod pipeline;
mod released;
mod sources;
mod summary;
mod testing;
pub mod types;
pub mod workspace;

pub use config::Config;
pub use coverage::Coverage;
pub use crdcheck_checks::documents::{ENCODING, LIMIT, NOT_AN_OBJECT};
pub use crdcheck_diagnostics::{
    Cause, Code, Diagnostic, Finding, PathStep, Position, Range, Reason, Severity, Source, wording,
};
pub use crdcheck_formats as formats;
pub use crdcheck_model::{
    Feature, Features, KUBERNETES_VERSION, KubernetesVersion, Manifest, Object, Options, Origin, SchemaCatalog,
    VersionRange,
};
pub use crdcheck_yaml::{self as yaml, Span};
pub use pipeline::versions::spell as spell_versions;
pub use pipeline::{TEMPLATE, UNUSED_IGNORE};
pub use released::*;
pub use sources::{
    AMBIGUOUS_CRD, CODES as SCHEMA_SOURCE_CODES, Location, Lookup, MAX_REFERENCED_BYTES, NO_SCHEMA, Reference,
    Referrer, Retrieved, SUPPLY_A_SCHEMA, SchemaSources, UNDOWNLOADED_MODELINE, UNKNOWN_KIND,
};
pub use summary::{Summary, UncheckedKind, UncheckedReason};
pub use workspace::{CHART_FILE, Fixed, KUSTOMIZATION_FILES, Needs, OUTPUT_FILE, OldestVersion, Safety, Workspace};
