//! The answer to "which schema governs this kind?".

use std::sync::Arc;

use crdcheck_diagnostics::Source;
use crdcheck_model::{Crd, SharedDefinition};
use crdcheck_yaml::Span;

/// A span of some file.
#[derive(Clone)]
pub struct Location {
    pub source: Arc<Source>,
    pub span: Span,
}

impl Location {
    pub fn of(crd: &Crd) -> Location {
        Location { source: crd.source.clone(), span: crd.span() }
    }
}

#[derive(Clone)]
pub enum Lookup {
    Found {
        definition: SharedDefinition,
        /// The CRD that was taken, and another for the same kind that differs from it.
        rivals: Option<Box<[Location; 2]>>,
    },
    /// The CRD has faults that would show up as faults of the resource.
    Broken(Location),
    /// There is a CRD for the kind, and it serves only these versions.
    Unserved {
        crd: Location,
        served: Vec<String>,
    },
    /// An OpenAPI document has the kind, and this is the limit that it is over.
    OverLimit(String),
    Missing,
}

impl From<SharedDefinition> for Lookup {
    fn from(definition: SharedDefinition) -> Lookup {
        Lookup::Found { definition, rivals: None }
    }
}
