//! Everything that changes a verdict and is not in the files.

use serde::{Deserialize, Serialize};

/// The Kubernetes release whose server is matched.
pub const KUBERNETES_VERSION: &str = "1.34";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    /// Skip nothing: whatever kubectl would refuse is an error.
    pub strict: bool,
    pub features: Features,
}

/// Behaviour that the matched server does not have yet.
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Features(u32);

impl Features {
    pub fn has(self, feature: Feature) -> bool {
        self.0 & (1 << feature as u32) != 0
    }

    #[must_use]
    pub fn with(self, feature: Feature) -> Self {
        Features(self.0 | (1 << feature as u32))
    }
}

impl FromIterator<Feature> for Features {
    fn from_iter<I: IntoIterator<Item = Feature>>(features: I) -> Self {
        features.into_iter().fold(Features::default(), Features::with)
    }
}
