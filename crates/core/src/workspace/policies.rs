//! The kinds that an admission policy matches.

use crdcheck_builtin as builtin;
use crdcheck_diagnostics::Finding;
use crdcheck_model::{Manifest, Object, SharedDefinition};

use super::Workspace;
use crate::sources::Lookup;

impl Workspace {
    /// The name and the definition of each. `None` if the object is no policy, or one of them is not known.
    pub fn matched_kinds(&self, file: &Manifest, policy: Object) -> Option<Vec<(String, SharedDefinition)>> {
        let resources = builtin::matched_resources(policy)?;
        let (known, mut matched) = (self.kinds_for(file.name()), Vec::<(String, SharedDefinition)>::new());
        for (resource, api_versions) in resources {
            // A rule may list groups and resources that do not all go together.
            let mut kinds = known
                .iter()
                .filter(|(api_version, kind)| api_versions.contains(api_version) && is_plural_of(resource, kind))
                .peekable();
            kinds.peek()?;
            for (api_version, kind) in kinds {
                let Lookup::Found { definition, .. } = self.lookup(file, api_version, kind) else { return None };
                if !matched.iter().any(|(_, earlier)| SharedDefinition::ptr_eq(earlier, &definition)) {
                    matched.push((kind.clone(), definition));
                }
            }
        }
        Some(matched)
    }

    pub(super) fn check_matched_fields(&self, file: &Manifest, policy: Object) -> Vec<Finding> {
        let Some(matched) = self.matched_kinds(file, policy) else { return Vec::new() };
        let kinds: Vec<_> =
            matched.iter().map(|(kind, definition)| (kind.as_str(), definition.schemas.root())).collect();
        builtin::check_object_fields(policy, &kinds, self.options_for(file.name()).version())
    }
}

/// Not every source of schemas tells a kind's plural, so this goes by English. An irregular one is simply not found.
fn is_plural_of(resource: &str, kind: &str) -> bool {
    let singular = kind.to_ascii_lowercase();
    matches!(resource.strip_prefix(&singular), Some("" | "s" | "es"))
        || singular.strip_suffix('y').is_some_and(|stem| resource.strip_prefix(stem) == Some("ies"))
}
