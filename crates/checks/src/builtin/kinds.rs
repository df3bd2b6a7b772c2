//! The kinds whose rules are known.

use crdcheck_model::Object;

use super::vocabulary::Field;

/// Judges a whole object, apart from what all kinds share in `metadata`.
pub type Rules = fn(Field);

/// By `apiVersion` and `kind`.
const KINDS: &[(&str, &str, Rules)] = &[];

pub fn rules_of(object: Object) -> Option<Rules> {
    let found = KINDS.iter().find(|(api_version, kind, _)| (*kind, *api_version) == (object.kind, object.api_version));
    found.map(|(.., rules)| *rules)
}
