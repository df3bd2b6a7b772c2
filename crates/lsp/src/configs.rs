//! `.crdcheck.yaml`, the editor's settings that mirror it, and the schema files that they name.

use std::collections::{BTreeMap, BTreeSet};

use crdcheck_core::config::{Config, Level};
use crdcheck_core::{Feature, words};
use serde_json::Value;

use crate::needs::Purpose;
use crate::rpc::{Loudness, items, object};
use crate::{Server, uri};

#[derive(Default)]
pub struct Configs {
    /// By folder. While a file is broken, its last good content stays.
    files: BTreeMap<String, Config>,
    /// By the name of the broken file.
    pub errors: BTreeMap<String, String>,
    /// By workspace folder; those of `""` apply outside them all.
    settings: BTreeMap<String, Config>,
    pub awaited_settings: usize,
    /// The folders that have a config in the workspace.
    applied: Vec<String>,
    /// Each schema path, with the files that it stands for.
    schemas: BTreeMap<String, BTreeSet<String>>,
    pub to_list: BTreeSet<String>,
    /// Each is shown once.
    complaints: BTreeSet<String>,
}

impl Configs {
    pub fn is_schema(&self, name: &str) -> bool {
        self.schemas.values().any(|files| files.contains(name))
    }

    pub fn file_changed(&mut self, name: &str, came_or_went: bool) {
        let touches = |path: &&String| came_or_went && (uri::is_within(name, path) || uri::is_within(path, name));
        self.to_list.extend(self.schemas.keys().filter(touches).cloned());
    }

    /// The nearest file's config, with the nearest settings added to it.
    fn merged(&self, folder: &str) -> Config {
        let nearest = |configs: &BTreeMap<String, Config>| {
            let mut above = configs.iter().rev();
            let (at, config) = above.find(|(at, _)| at.is_empty() || uri::is_within(folder, at))?;
            let mut config = config.clone();
            let below = folder[at.len()..].trim_start_matches('/');
            config.exclude = config.exclude.iter().filter_map(|glob| rebase(glob, below)).collect();
            Some(config)
        };
        let mut config = nearest(&self.files).unwrap_or_default();
        let settings = nearest(&self.settings).unwrap_or_default();
        config.exclude.extend(settings.exclude);
        config.features.extend(settings.features);
        config.placeholders |= settings.placeholders;
        for (code, level) in settings.severity {
            config.severity.entry(code).or_insert(level);
        }
        config
    }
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

/// Editors check a setting's type; anything else that is wrong is in the error.
fn read_settings(settings: &Value) -> Result<Config, String> {
    let strings = |key: &str| items(&settings[key]).iter().filter_map(Value::as_str).map(str::to_owned);
    let mut config =
        Config { schemas: strings("schemas").collect(), exclude: strings("exclude").collect(), ..Config::default() };
    config.placeholders = settings["placeholders"] == true;
    for name in strings("features") {
        config.features.push(Feature::named(&name).ok_or_else(|| format!("{} is not a feature", words::code(&name)))?);
    }
    for (code, level) in settings["severity"].as_object().into_iter().flatten() {
        let level = match level.as_str() {
            Some("error") => Level::Error,
            Some("warning") => Level::Warning,
            Some("note") => Level::Note,
            Some("off") => Level::Off,
            _ => return Err(format!("the severity of {} must be error, warning, note or off", words::code(code))),
        };
        config.severity.insert(code.clone(), level);
    }
    config.validate().map(|()| config)
}

impl Server {
    pub(crate) fn ask_for_settings(&mut self) {
        if !self.client.gives_settings {
            let shared = self.configs.settings.get("").cloned().unwrap_or_default();
            return self.share_settings(&shared);
        }
        let roots: Vec<_> = std::iter::once(String::new()).chain(self.index.roots.clone()).collect();
        let scope = |root: &String| (!root.is_empty()).then(|| uri::from_name(root));
        let items: Value = roots.iter().map(|root| object! {"section": "crdcheck", "scopeUri": scope(root)}).collect();
        self.configs.awaited_settings += 1;
        self.outbox.request("workspace/configuration", object! {"items": items}, Purpose::Settings { roots });
    }

    pub(crate) fn settings_arrived(&mut self, roots: &[String], settings: &[Value]) {
        self.configs.awaited_settings -= 1;
        self.configs.settings.clear();
        for (root, settings) in roots.iter().zip(settings) {
            let config = self.settings_or_default(settings);
            self.configs.settings.insert(root.clone(), config);
        }
        self.apply_configs();
    }

    pub(crate) fn settings_changed(&mut self, pushed: &Value) {
        if self.client.gives_settings {
            self.ask_for_settings();
        } else {
            let config = self.settings_or_default(pushed);
            self.share_settings(&config);
        }
    }

    fn share_settings(&mut self, config: &Config) {
        self.configs.settings.clear();
        for root in self.index.roots.iter().map(String::as_str).chain([""]) {
            self.configs.settings.insert(root.to_owned(), config.clone());
        }
        self.apply_configs();
    }

    fn settings_or_default(&mut self, settings: &Value) -> Config {
        read_settings(settings).unwrap_or_else(|error| {
            self.complain(format!("the settings are ignored: {error}"));
            Config::default()
        })
    }

    pub(crate) fn load_config(&mut self, name: &str, text: Option<&str>) {
        let Some(folder) = uri::ancestors(name).next() else { return };
        self.configs.errors.remove(name);
        match text.map(Config::parse) {
            Some(Ok(config)) => drop(self.configs.files.insert(folder.to_owned(), config)),
            Some(Err(error)) => drop(self.configs.errors.insert(name.to_owned(), error)),
            None => drop(self.configs.files.remove(folder)),
        }
        self.apply_configs();
    }

    fn apply_configs(&mut self) {
        for folder in std::mem::take(&mut self.configs.applied) {
            self.workspace.set_config(&folder, None);
        }
        let mut paths = BTreeSet::new();
        for (folder, config) in self.configs.files.iter().chain(&self.configs.settings) {
            self.workspace.set_config(folder, Some(self.configs.merged(folder)));
            self.configs.applied.push(folder.clone());
            // Outside every folder a relative path starts nowhere.
            let usable =
                config.schemas.iter().filter(|path| !folder.is_empty() || path.starts_with('/') || path.contains(':'));
            paths.extend(usable.map(|path| uri::resolve(folder, path)));
        }
        let unwanted: Vec<_> = self.configs.schemas.keys().filter(|path| !paths.contains(*path)).cloned().collect();
        for path in unwanted {
            let files = self.configs.schemas.remove(&path);
            self.drop_schemas(files.unwrap_or_default());
        }
        for path in paths {
            if !self.configs.schemas.contains_key(&path) {
                self.configs.schemas.insert(path.clone(), BTreeSet::new());
                self.configs.to_list.insert(path);
            }
        }
        self.index.has_news = true;
        if self.client.refreshes_hints && !self.documents.is_empty() {
            self.outbox.request("workspace/inlayHint/refresh", Value::Null, Purpose::Nothing);
        }
    }

    pub(crate) fn schemas_listed(&mut self, path: &str, names: Vec<String>) {
        let Some(files) = self.configs.schemas.get_mut(path) else { return };
        let is_empty = names.is_empty();
        let old = std::mem::replace(files, names.into_iter().collect());
        files.difference(&old).for_each(|name| self.index.read_later(name));
        self.drop_schemas(old);
        // A path that is being typed passes through many wrong ones.
        let is_being_typed = self.documents.keys().any(|name| uri::file_name(name) == crdcheck_core::config::FILE_NAME);
        if is_empty && !is_being_typed {
            self.complain(format!("no schema file was found at {}", words::shorten(path, 200)));
        }
    }

    fn drop_schemas(&mut self, names: BTreeSet<String>) {
        for name in names.iter().filter(|name| !self.configs.is_schema(name)) {
            self.workspace.remove_schema(name);
            self.index.has_news = true;
        }
    }

    /// Returns whether the file is one that a config names.
    pub(crate) fn load_schema(&mut self, name: &str, text: Option<&str>) -> bool {
        if !self.configs.is_schema(name) {
            return false;
        }
        self.workspace.remove_schema(name);
        let result =
            text.map_or(Err("it cannot be read".to_owned()), |text| self.workspace.set_schema(name, text.to_owned()));
        // A folder may hold other files, and an open file may be half typed.
        if let Err(error) = result
            && self.configs.schemas.contains_key(name)
            && !self.documents.contains_key(name)
        {
            self.complain(format!("{} gives no schema: {error}", words::shorten(name, 200)));
        }
        true
    }

    pub(crate) fn complain(&mut self, message: String) {
        if self.configs.complaints.insert(message.clone()) {
            self.outbox.show(Loudness::Warning, &message);
        }
    }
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
