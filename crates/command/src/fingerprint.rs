//! What tells one diagnostic from another when lines move and messages are reworded.

use crdcheck_core::{Finding, Manifest};
use crdcheck_model::text_of;
use crdcheck_model::trail::{Turn, trail};
use crdcheck_project::render::object_at;
use serde::{Deserialize, Serialize};

/// Baselines store this, so what goes into each field must not change.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fingerprint {
    pub code: String,
    /// `KIND/NAME` or `KIND/NAMESPACE/NAME`.
    pub object: String,
    /// The keys that lead to the mark. An item of a list goes by its name, and not by its place.
    pub field: String,
    /// A digest of the marked text, which may be a secret.
    pub digest: String,
}

impl Fingerprint {
    pub fn of(file: &Manifest, finding: &Finding) -> Fingerprint {
        let (tree, code) = (&file.source.tree, finding.code.name.to_owned());
        let marked = tree.text().get(finding.span.range()).unwrap_or_default().trim_matches(['"', '\'']);
        // Several fields may be missing from one map.
        let absent = finding.absence.as_ref().map_or("", |absence| absence.name());
        let digest = sha1_smol::Sha1::from(format!("{marked}\n{absent}")).digest().to_string()[..8].to_owned();
        let Some(object) = object_at(file, finding.span.start).filter(|object| !object.is_broken) else {
            return Fingerprint { code, object: String::new(), field: String::new(), digest };
        };
        let mut field = String::new();
        for turn in tree.node_at(finding.span.start).map(|node| trail(object.node, node)).unwrap_or_default() {
            match turn {
                Turn::Field(name) => field.extend([if field.is_empty() { "" } else { "." }, name]),
                Turn::Item(item) => field.extend(["[", text_of(item, "name"), "]"]),
            }
        }
        let parts = [object.kind, object.meta("namespace"), object.meta("name")];
        let object = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("/");
        Fingerprint { code, object, field, digest }
    }
}
