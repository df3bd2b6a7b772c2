//! `.crdcheck.yaml`. It can name no program and cannot turn on cluster access, since it comes with a repository.

mod read;

use std::collections::BTreeMap;

use crdcheck_diagnostics::{Code, Severity, wording};
use crdcheck_model::{Feature, VersionRange};
use serde::Deserialize;

pub use read::ConfigError;

pub const FILE_NAME: &str = ".crdcheck.yaml";
const FORMAT_VERSION: i64 = 1;
/// Wildcards can backtrack, so their number is bounded.
const MAX_WILDCARDS: usize = 12;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The format of the file; absent means 1.
    pub version: Option<u32>,
    /// Files and folders of CRDs or OpenAPI documents, from the config's folder. Hosts read them.
    pub schemas: Vec<String>,
    /// Globs, from the config's folder. One without a slash matches a name at any depth.
    pub exclude: Vec<String>,
    pub features: Vec<Feature>,
    pub severity: BTreeMap<String, Level>,
    /// `${VAR}` is substituted before the files are applied.
    pub placeholders: bool,
}

/// All that a config file holds. Programs build [`Config`] as a literal, so newer keys are kept beside it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ConfigFile {
    pub config: Config,
    /// Folders of schema files or templates of their paths, from the config's folder. Hosts read them.
    pub catalogs: Vec<String>,
    pub kubernetes_version: Option<VersionRange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Error,
    Warning,
    Note,
    Off,
}

impl Level {
    pub fn named(name: &str) -> Option<Level> {
        match name {
            "error" => Some(Level::Error),
            "warning" => Some(Level::Warning),
            "note" => Some(Level::Note),
            "off" => Some(Level::Off),
            _ => None,
        }
    }

    pub fn severity(self) -> Option<Severity> {
        match self {
            Level::Error => Some(Severity::Error),
            Level::Warning => Some(Severity::Warning),
            Level::Note => Some(Severity::Note),
            Level::Off => None,
        }
    }
}

impl Config {
    /// For a config that was not read from a file. The error is one line.
    pub fn validate(&self) -> Result<(), String> {
        self.version.map_or(Ok(()), |version| check_version(version.into()))?;
        self.exclude.iter().try_for_each(|glob| check_glob(glob))?;
        self.severity.keys().try_for_each(|name| check_code(name))
    }

    /// Whether a file or a folder above it is excluded. `path` starts at the config's folder and uses `/`.
    pub fn excludes(&self, path: &str) -> bool {
        let folders = path.match_indices('/').map(|(at, _)| &path[..at]);
        folders.chain([path]).any(|candidate| {
            self.exclude.iter().map(|glob| glob.trim_end_matches('/')).any(|glob| {
                if glob.contains('/') {
                    fast_glob::glob_match(anchored(glob), candidate)
                } else {
                    fast_glob::glob_match(glob, candidate.rsplit('/').next().unwrap_or(candidate))
                }
            })
        })
    }
}

fn check_version(version: i64) -> Result<(), String> {
    if version == FORMAT_VERSION {
        return Ok(());
    }
    Err(format!("version {version} needs a newer crdcheck; this one reads version {FORMAT_VERSION}"))
}

fn check_glob(glob: &str) -> Result<(), String> {
    if glob.matches(['*', '{']).count() > MAX_WILDCARDS {
        Err(format!("exclude: {} has more than {MAX_WILDCARDS} wildcards", wording::code(glob)))
    } else if anchored(glob).starts_with('!') {
        Err(format!("exclude: {} starts with `!`, but nothing can be included again", wording::code(glob)))
    } else {
        Ok(())
    }
}

fn check_code(name: &str) -> Result<(), String> {
    if Code::named(name).is_some() {
        return Ok(());
    }
    let hint = wording::nearest(name, Code::all().map(|code| code.name));
    let hint = hint.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
    Err(format!("severity: {} is not a diagnostic code{hint}", wording::code(name)))
}

fn anchored(glob: &str) -> &str {
    glob.trim_start_matches("./").trim_start_matches('/')
}
