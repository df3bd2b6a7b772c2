//! How many objects were checked, and why the rest were not.

use serde::Serialize;

/// Settings that only look like objects, such as a kustomization, are not counted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Summary {
    pub objects: u32,
    /// A CRD counts, and so does a patch that was held against its schema.
    pub checked: u32,
    pub unchecked: u32,
    /// In order of reason, then of kind.
    pub unchecked_kinds: Vec<UncheckedKind>,
    /// Each version that judged some object, such as `1.34`. The oldest is first.
    pub kubernetes_versions: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct UncheckedKind {
    pub reason: UncheckedReason,
    /// Empty where the file does not tell.
    pub kind: String,
    pub api_version: String,
    pub count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum UncheckedReason {
    NoSchema,
    /// Its schema has errors, is over a limit or could not be read.
    UnusableSchema,
    Template,
    /// Even its kind is encrypted.
    Encrypted,
    /// A patch whose `target` is of another kind than itself.
    PatchOfOtherKind,
    /// It has a syntax error, or lacks `apiVersion` or `kind`.
    Malformed,
}

impl UncheckedReason {
    /// Goes after "not checked, because".
    pub fn because(self) -> &'static str {
        match self {
            UncheckedReason::NoSchema => "there is no schema",
            UncheckedReason::UnusableSchema => "the schema cannot be used",
            UncheckedReason::Template => "of a template that was not rendered",
            UncheckedReason::Encrypted => "the kind is encrypted",
            UncheckedReason::PatchOfOtherKind => "the patch is aimed at another kind",
            UncheckedReason::Malformed => "the text is malformed",
        }
    }
}

impl Summary {
    pub fn add(&mut self, other: &Summary) {
        self.add_checked(other.checked);
        self.add_versions(other.kubernetes_versions.iter().cloned());
        for entry in &other.unchecked_kinds {
            self.add_unchecked(entry.reason, &entry.api_version, &entry.kind, entry.count);
        }
    }

    pub(crate) fn add_versions(&mut self, versions: impl Iterator<Item = String>) {
        for version in versions {
            if let Err(at) = self.kubernetes_versions.binary_search(&version) {
                self.kubernetes_versions.insert(at, version);
            }
        }
    }

    pub(crate) fn add_checked(&mut self, count: u32) {
        self.objects += count;
        self.checked += count;
    }

    pub(crate) fn add_unchecked(&mut self, reason: UncheckedReason, api_version: &str, kind: &str, count: u32) {
        self.objects += count;
        self.unchecked += count;
        let entries = &mut self.unchecked_kinds;
        let key = (reason, kind, api_version);
        match entries.binary_search_by(|entry| (entry.reason, &*entry.kind, &*entry.api_version).cmp(&key)) {
            Ok(at) => entries[at].count += count,
            Err(at) => {
                entries.insert(at, UncheckedKind { reason, kind: kind.into(), api_version: api_version.into(), count })
            }
        }
    }
}
