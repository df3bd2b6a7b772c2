//! `.crdcheck.yaml`. It can name no program and cannot turn on cluster access, since it comes with a repository.

use std::collections::BTreeMap;

use crdcheck_diagnostics::{Code, Severity, wording};
use crdcheck_model::Feature;
use serde::Deserialize;

pub const FILE_NAME: &str = ".crdcheck.yaml";
const FORMAT_VERSION: u32 = 1;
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Error,
    Warning,
    Note,
    Off,
}

impl Level {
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
    /// The error is one line.
    pub fn parse(text: &str) -> Result<Config, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<u32>,
        }
        let text = text.trim_start_matches('\u{feff}');
        let parsed: Option<Config> = yaml_serde::from_str(text).map_err(|error| {
            // A newer format has keys that this one would call unknown.
            let version = yaml_serde::from_str(text).ok().and_then(|Versioned { version }| version);
            version_fault(version).unwrap_or_else(|| wording::shorten(&error.to_string(), 240))
        })?;
        let config = parsed.unwrap_or_default();
        config.validate().map(|()| config)
    }

    pub fn validate(&self) -> Result<(), String> {
        if let Some(fault) = version_fault(self.version) {
            return Err(fault);
        }
        if let Some(glob) = self.exclude.iter().find(|glob| glob.matches(['*', '{']).count() > MAX_WILDCARDS) {
            return Err(format!("exclude: {} has more than {MAX_WILDCARDS} wildcards", wording::code(glob)));
        }
        if let Some(glob) = self.exclude.iter().find(|glob| anchored(glob).starts_with('!')) {
            return Err(format!("exclude: {} starts with `!`, but nothing can be included again", wording::code(glob)));
        }
        let Some(unknown) = self.severity.keys().find(|name| Code::named(name).is_none()) else { return Ok(()) };
        let hint = wording::nearest(unknown, Code::all().map(|code| code.name));
        let hint = hint.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
        Err(format!("severity: {} is not a diagnostic code{hint}", wording::code(unknown)))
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

fn version_fault(version: Option<u32>) -> Option<String> {
    let version = version.filter(|&version| version != FORMAT_VERSION)?;
    Some(format!("version {version} needs a newer crdcheck; this one reads version {FORMAT_VERSION}"))
}

fn anchored(glob: &str) -> &str {
    glob.trim_start_matches("./").trim_start_matches('/')
}
