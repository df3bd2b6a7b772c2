//! Which config applies to a file: the nearest `.crdcheck.yaml`, with an editor's nearest settings added to it.

use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;

use crdcheck_core::Config;
use crdcheck_core::VersionRange;
use crdcheck_core::config::{self, ConfigError, ConfigFile};
use rustc_hash::FxHashMap;

use crate::encoding::{UNKNOWN_ENCODING, read_text};
use crate::layout::{Problem, ProblemKind, Scope};
use crate::paths::{self, FilePath};

pub struct Configs<'a> {
    scope: &'a Scope,
    /// Every config file that has been seen, by folder.
    files: FxHashMap<String, SeenConfig>,
    /// Those that apply to something, by the folder that their globs start at.
    pub in_use: BTreeMap<String, ConfigInUse>,
    /// Those of the files that were read, by folder.
    pub texts: BTreeMap<String, Rc<str>>,
    /// A broken file is a problem only once it applies to something.
    pub problems: Vec<(Problem, ConfigError)>,
}

struct SeenConfig {
    content: ConfigFile,
    problem: Option<(Problem, ConfigError)>,
}

pub struct ConfigInUse {
    pub config: Config,
    pub versions: Option<VersionRange>,
    /// The folder of the file that it was made from, and what that file holds.
    pub file: Option<(String, ConfigFile)>,
}

impl<'a> Configs<'a> {
    pub fn new(scope: &'a Scope) -> Configs<'a> {
        let open = scope.open_configs.iter();
        let files =
            open.map(|(folder, content)| (folder.clone(), SeenConfig { content: content.clone(), problem: None }));
        Configs { scope, files: files.collect(), in_use: BTreeMap::new(), texts: BTreeMap::new(), problems: Vec::new() }
    }

    pub fn add_file(&mut self, path: &FilePath, read: io::Result<Vec<u8>>) {
        let folder = paths::parent(&path.name).unwrap_or_default();
        let is_gone = read.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotFound);
        if is_gone || self.files.contains_key(folder) {
            return;
        }
        let text = read_text(path, read).map(|(text, _)| text);
        // An editor does not count a byte order mark among the columns.
        self.texts.insert(folder.to_owned(), text.as_deref().unwrap_or_default().trim_start_matches('\u{feff}').into());
        let file = match parse(path, text) {
            Ok(content) => SeenConfig { content, problem: None },
            Err(problem) => {
                let content = self.scope.last_good_configs.get(folder).cloned().unwrap_or_default();
                SeenConfig { content, problem: Some(problem) }
            }
        };
        self.files.insert(folder.to_owned(), file);
    }

    /// Puts the config of a file or a folder to use. If it excludes the name, this returns how to call that config.
    pub fn excluding(&mut self, name: &str) -> Option<String> {
        let has_config = |folder: &&str| self.files.contains_key(*folder) || self.scope.settings.contains_key(*folder);
        let folder = paths::ancestors(name).chain([""]).find(has_config)?;
        if !self.in_use.contains_key(folder) {
            let merged = self.merge(folder);
            self.in_use.insert(folder.to_owned(), merged);
        }
        let ConfigInUse { config, file, .. } = &self.in_use[folder];
        if !config.excludes(paths::below(folder, name).unwrap_or(name)) {
            return None;
        }
        Some(match file {
            Some((folder, _)) if self.scope.settings.is_empty() => shown_config(self.scope, folder),
            Some((folder, _)) => format!("{} or the settings", shown_config(self.scope, folder)),
            None => "the settings".to_owned(),
        })
    }

    fn merge(&mut self, folder: &str) -> ConfigInUse {
        let upward = || [folder].into_iter().chain(paths::ancestors(folder)).chain([""]);
        let mut merged = ConfigInUse { config: Config::default(), versions: None, file: None };
        if let Some(at) = upward().find(|at| self.files.contains_key(*at))
            && let Some(file) = self.files.get_mut(at)
        {
            log::info!("using {}, the nearest config above some files", shown_config(self.scope, at));
            self.problems.extend(file.problem.take());
            merged.config = moved_down(&file.content.config, at, folder);
            merged.versions = file.content.kubernetes_version;
            merged.file = Some((at.to_owned(), file.content.clone()));
        }
        if let Some((at, settings)) = upward().find_map(|at| self.scope.settings.get_key_value(at)) {
            merged.versions = merged.versions.or(settings.kubernetes_version);
            let settings = moved_down(&settings.config, at, folder);
            merged.config.exclude.extend(settings.exclude);
            merged.config.features.extend(settings.features);
            merged.config.placeholders |= settings.placeholders;
            for (code, level) in settings.severity {
                merged.config.severity.entry(code).or_insert(level);
            }
        }
        merged
    }
}

/// The config file of a folder, as it is shown.
pub fn shown_config(scope: &Scope, folder: &str) -> String {
    scope.path_of(&format!("{folder}/{}", config::FILE_NAME)).shown
}

fn parse(path: &FilePath, text: Result<String, String>) -> Result<ConfigFile, (Problem, ConfigError)> {
    let problem = |message| Problem::new(ProblemKind::BadConfig, path, message);
    let unreadable = |message: String| (problem(message.clone()), ConfigError { line: 1, message });
    let text = text.map_err(unreadable)?;
    if text.contains('\0') {
        return Err(unreadable(format!("cannot read {}: {UNKNOWN_ENCODING}", path.shown)));
    }
    ConfigFile::read(&text).map_err(|error| (problem(format!("{}: {error}", path.shown)), error))
}

/// A config of the folder `from`, with its globs as they read in `to`, which is that folder or one below it.
fn moved_down(config: &Config, from: &str, to: &str) -> Config {
    let below = to[from.len()..].trim_start_matches('/');
    Config { exclude: config.exclude.iter().filter_map(|glob| rebase(glob, below)).collect(), ..config.clone() }
}

/// A glob as seen from a folder `below` its own, unless it can match nothing there.
fn rebase(glob: &str, below: &str) -> Option<String> {
    if below.is_empty() || !glob.trim_end_matches('/').contains('/') {
        return Some(glob.to_owned());
    }
    let mut segments = glob.trim_start_matches("./").trim_matches('/').split('/').peekable();
    for folder in below.split('/') {
        match segments.peek() {
            Some(&"**") | None => break,
            Some(segment) if *segment == folder || *segment == "*" => segments.next(),
            Some(_) => return None,
        };
    }
    let rest = segments.collect::<Vec<_>>().join("/");
    Some(if rest.is_empty() { "*".to_owned() } else { format!("/{rest}") })
}

#[cfg(test)]
mod tests {
    use super::rebase;

    #[test]
    fn a_glob_keeps_its_meaning_in_a_folder_below() {
        let from_app = |glob| rebase(glob, "apps/web");
        assert_eq!(from_app("*.gen.yaml").as_deref(), Some("*.gen.yaml"));
        assert_eq!(from_app("apps/*/old/").as_deref(), Some("/old"));
        assert_eq!(from_app("./apps/**/old").as_deref(), Some("/**/old"));
        assert_eq!(from_app("apps/web").as_deref(), Some("*"));
        assert_eq!(from_app("charts/old"), None);
    }
}
