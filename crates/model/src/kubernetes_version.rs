//! A minor version of Kubernetes, and a range of them.

use std::fmt;
use std::str::FromStr;

use crdcheck_diagnostics::wording;

/// Such as 1.31. Patch releases give the same verdicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KubernetesVersion {
    minor: u8,
}

impl KubernetesVersion {
    pub const OLDEST: KubernetesVersion = KubernetesVersion::minor(29);
    pub const DEFAULT: KubernetesVersion = KubernetesVersion::minor(34);
    pub const NEWEST: KubernetesVersion = KubernetesVersion::minor(36);

    pub const fn minor(minor: u8) -> KubernetesVersion {
        KubernetesVersion { minor }
    }

    /// Reads `1.31`, `v1.31.4` and a vendor's `v1.31.4-eks-2d5f260`, whether or not we know that version.
    pub fn read(text: &str) -> Option<KubernetesVersion> {
        let after_major = text.strip_prefix('v').unwrap_or(text).strip_prefix("1.")?;
        let (minor, patch) = after_major.split_once('.').unwrap_or((after_major, "0"));
        let starts_with_digit = |part: &str| part.starts_with(|first: char| first.is_ascii_digit());
        if !starts_with_digit(minor) || !starts_with_digit(patch) {
            return None;
        }
        minor.parse().ok().map(KubernetesVersion::minor)
    }

    /// The nearest version that we know.
    #[must_use]
    pub fn nearest_known(self) -> KubernetesVersion {
        self.clamp(KubernetesVersion::OLDEST, KubernetesVersion::NEWEST)
    }

    /// Whether a row of [`crate::changes`] holds in this version.
    pub fn has(self, change: Change) -> bool {
        self >= change.since
    }

    #[must_use]
    pub fn next(self) -> KubernetesVersion {
        KubernetesVersion::minor(self.minor.saturating_add(1))
    }
}

impl Default for KubernetesVersion {
    fn default() -> KubernetesVersion {
        KubernetesVersion::DEFAULT
    }
}

impl fmt::Display for KubernetesVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", self.minor)
    }
}

/// Something that the server does from one version on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub since: KubernetesVersion,
}

/// One version that we know, or several in a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct VersionRange {
    oldest: KubernetesVersion,
    newest: KubernetesVersion,
}

impl VersionRange {
    pub const KNOWN: VersionRange =
        VersionRange { oldest: KubernetesVersion::OLDEST, newest: KubernetesVersion::NEWEST };

    pub fn oldest(self) -> KubernetesVersion {
        self.oldest
    }

    pub fn newest(self) -> KubernetesVersion {
        self.newest
    }

    pub const fn count(self) -> usize {
        (self.newest.minor - self.oldest.minor) as usize + 1
    }

    /// Oldest first.
    pub fn versions(self) -> impl DoubleEndedIterator<Item = KubernetesVersion> + Clone {
        (self.oldest.minor..=self.newest.minor).map(KubernetesVersion::minor)
    }
}

impl From<KubernetesVersion> for VersionRange {
    fn from(version: KubernetesVersion) -> VersionRange {
        let known = version.nearest_known();
        VersionRange { oldest: known, newest: known }
    }
}

/// `1.31` or `1.30-1.34`, as it is read.
impl fmt::Display for VersionRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.oldest == self.newest { self.oldest.fmt(f) } else { write!(f, "{}-{}", self.oldest, self.newest) }
    }
}

impl FromStr for VersionRange {
    type Err = String;

    fn from_str(text: &str) -> Result<VersionRange, String> {
        let read = |part: &str| KubernetesVersion::read(part.trim());
        // A vendor's suffix has hyphens too, so the text is a range only if both sides are versions.
        let ends = text.split_once('-').and_then(|(first, last)| read(first).zip(read(last)));
        let Some((oldest, newest)) = ends.or_else(|| read(text).map(|version| (version, version))) else {
            return Err(format!(
                "{} is neither a version such as 1.31 nor a range such as 1.30-1.34",
                wording::code(text)
            ));
        };
        if let Some(unknown) = [oldest, newest].into_iter().find(|&version| version != version.nearest_known()) {
            let (oldest, newest) = (KubernetesVersion::OLDEST, KubernetesVersion::NEWEST);
            return Err(format!("crdcheck knows Kubernetes {oldest} to {newest}, not {unknown}"));
        }
        if oldest > newest {
            return Err(format!("a range starts with its oldest version, as in {newest}-{oldest}"));
        }
        Ok(VersionRange { oldest, newest })
    }
}
