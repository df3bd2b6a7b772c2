//! The module paths under which programs name the types in the root's signatures.

pub use crdcheck_diagnostics::wording as words;

pub mod catalog {
    pub use crdcheck_model::Origin;

    pub use crate::cluster;
    pub use crate::sources::{CODES, Location as Place, Lookup, NO_SCHEMA, SchemaSources as Catalog};
}

pub mod code {
    pub use crdcheck_diagnostics::{Code, Example};
}

pub mod diagnostic {
    pub use crdcheck_diagnostics::diagnostic::{Diagnostic, Fix, Related, TextEdit};
    pub use crdcheck_diagnostics::{Position, Range};
}

pub mod finding {
    pub use crdcheck_diagnostics::{Absence, Cause, Finding, Fix, NO_FIELD, Reason, Related, Severity, has_errors};
}

pub mod manifest {
    pub use crdcheck_model::{Manifest, Object, Stray, split_api_version, text_of};
}

pub mod options {
    pub use crdcheck_model::{Feature, Features, KUBERNETES_VERSION, Options};
}

pub mod source {
    pub use crdcheck_diagnostics::Source;
}
