//! The kinds that Kubernetes itself serves.

use crdcheck_yaml::Node;

use crate::catalog::{Definition, SharedDefinition};
use crate::manifest::Object;
use crate::{Code, Finding};

pub static CODES: &[&Code] = &[];

/// The bundled schemas, unpacked on first use.
#[derive(Default)]
pub struct Bundled {}

impl Bundled {
    pub fn find(&self, _api_version: &str, _kind: &str) -> Option<SharedDefinition> {
        None
    }

    /// Every `(apiVersion, kind)`.
    pub fn kinds(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// The error for a built-in version that is no longer served.
    pub fn removed(&self, _object: Object) -> Option<Finding> {
        None
    }
}

/// Checks an object whose definition is `Flavour::BuiltIn`, metadata included.
pub fn check(_object: Object, _definition: &Definition, _previous: Option<Node>, _findings: &mut Vec<Finding>) {}
