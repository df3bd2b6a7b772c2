//! Everything that changes a verdict and is not in the files.

use serde::{Deserialize, Serialize};

use crate::kubernetes_version::{Change, KubernetesVersion};

/// The version of Kubernetes that judges, unless another is chosen.
pub const KUBERNETES_VERSION: &str = "1.34";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    /// Skip nothing: whatever kubectl would refuse is an error.
    pub strict: bool,
    pub features: Features,
}

impl Options {
    pub fn version(self) -> KubernetesVersion {
        self.features.version
    }

    #[must_use]
    pub fn at(self, version: KubernetesVersion) -> Options {
        Options { features: Features { version, ..self.features }, ..self }
    }

    pub fn has(self, change: Change) -> bool {
        self.version().has(change)
    }
}

/// Behaviour that no release of Kubernetes has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Feature {
    /// `x-kubernetes-property-names`, a schema for a map's keys (KEP-5667).
    PropertyNames,
}

impl Feature {
    pub const ALL: [Feature; 1] = [Feature::PropertyNames];

    pub fn name(self) -> &'static str {
        match self {
            Feature::PropertyNames => "property-names",
        }
    }

    pub fn named(name: &str) -> Option<Feature> {
        Self::ALL.into_iter().find(|feature| feature.name() == name)
    }
}

/// What the server can do: all that its version has, and any [`Feature`] on top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Features {
    version: KubernetesVersion,
    extra: u32,
}

impl Features {
    pub fn version(self) -> KubernetesVersion {
        self.version
    }

    pub fn has(self, feature: Feature) -> bool {
        self.extra & (1 << feature as u32) != 0
    }

    #[must_use]
    pub fn with(self, feature: Feature) -> Self {
        Features { extra: self.extra | (1 << feature as u32), ..self }
    }
}

impl FromIterator<Feature> for Features {
    fn from_iter<I: IntoIterator<Item = Feature>>(features: I) -> Self {
        features.into_iter().fold(Features::default(), Features::with)
    }
}
