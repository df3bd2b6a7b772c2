//! An object that shows a break, and the one test that makes it so.

use serde::Serialize;

use crate::data::{self, Json};
use crate::server::{Endpoint, Fault, Verdict};
use crate::shape;

/// A whole resource that the old CRD accepts, and the new one refuses or stores differently.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Witness {
    #[serde(rename = "witness")]
    pub object: Json,
    /// The stored object, if it takes an update to show the break.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub previous: Option<Json>,
}

impl Witness {
    pub fn yaml(&self) -> String {
        data::to_yaml(&self.object)
    }

    pub fn previous_yaml(&self) -> Option<String> {
        self.previous.as_ref().map(data::to_yaml)
    }
}

/// What each CRD makes of a witness.
pub struct Evidence {
    pub witness: Witness,
    pub before: Verdict,
    pub after: Verdict,
}

impl Evidence {
    /// `None` unless the old CRD accepts it.
    pub fn gather(witness: Witness, old: Endpoint, new: Endpoint) -> Option<Evidence> {
        let api_version = format!("{}/{}", old.crd.group, old.version.name);
        let name = |object: &Json| object.pointer("/metadata/name").cloned();
        let is_ours = |object: &Json| {
            object.get("apiVersion").is_some_and(|it| *it == api_version)
                && object.get("kind").is_some_and(|it| *it == old.crd.kind)
                && name(object).is_some()
                && name(object) == name(&witness.object)
        };
        if !is_ours(&witness.object) || !witness.previous.iter().all(is_ours) {
            return None;
        }
        let created = witness.previous.as_ref().map(|previous| old.submit(previous, None));
        if !created.iter().all(Verdict::is_accepted) {
            return None;
        }
        let stored = created.as_ref().map(|created| &created.stored);
        let (before, after) = (old.submit(&witness.object, stored), new.submit(&witness.object, stored));
        before.is_accepted().then_some(Evidence { witness, before, after })
    }

    pub fn shows_a_break(&self, old: Endpoint) -> bool {
        let is_changed =
            || !shape::is_stored_alike(Some(old.root()), Some(&self.before.stored), Some(&self.after.stored));
        !self.after.faults.is_empty() || (self.witness.previous.is_none() && is_changed())
    }

    /// What the change does to the objects that are already stored.
    pub fn effect_on_stored(&self, fault: Option<&Fault>, new: Endpoint) -> &'static str {
        let Some(fault) = fault else { return "nothing is refused, so clients will not be told" };
        if self.witness.previous.is_some() {
            return "ratcheting never forgives a transition rule";
        } else if fault.code == "unknown-field" {
            return "ratcheting does not help: stored objects lose the field when they are next read";
        }
        let untouched = new.submit(&self.before.stored, Some(&self.before.stored));
        if untouched.faults.iter().any(|other| other.code == fault.code) {
            "ratcheting does not spare stored objects: every update of one fails until it is mended"
        } else {
            "ratcheting spares stored objects until that value changes, but new ones are refused"
        }
    }
}
