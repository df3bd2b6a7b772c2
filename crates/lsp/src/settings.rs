//! The editor's settings, which mirror `.crdcheck.yaml`.

use crdcheck_core::config::{Config, ConfigFile, Level};
use crdcheck_core::{Feature, wording};
use lsp_types::{ConfigurationItem, ConfigurationParams, ConfigurationRequest};
use serde_json::Value;

use crate::needs::Purpose;
use crate::protocol::SECTION;
use crate::server::Server;
use crate::uri;

/// Where the settings apply that belong to no workspace folder.
const OUTSIDE: &str = "";

impl Server {
    pub(crate) fn ask_for_settings(&mut self) {
        let roots: Vec<_> = [OUTSIDE.to_owned()].into_iter().chain(self.project.roots().to_vec()).collect();
        if !self.client.gives_settings {
            let shared = roots.into_iter().map(|root| (root, self.pushed_settings.clone())).collect();
            return self.project.set_settings(shared);
        }
        let item = |root: &String| ConfigurationItem {
            section: Some(SECTION.to_owned()),
            scope_uri: (root != OUTSIDE).then(|| uri::from_name(root)),
        };
        let items = roots.iter().map(item).collect();
        self.awaited_settings += 1;
        self.outbox.request::<ConfigurationRequest>(ConfigurationParams { items }, Purpose::Settings { roots });
    }

    pub(crate) fn settings_arrived(&mut self, roots: Vec<String>, settings: Vec<Value>) {
        self.awaited_settings -= 1;
        let settings = roots.into_iter().zip(settings.iter().map(|settings| self.read_settings(settings))).collect();
        self.project.set_settings(settings);
    }

    pub(crate) fn settings_changed(&mut self, pushed: &Value) {
        if !self.client.gives_settings {
            self.pushed_settings = self.read_settings(pushed);
        }
        self.ask_for_settings();
    }

    fn read_settings(&mut self, settings: &Value) -> ConfigFile {
        to_config_file(settings).unwrap_or_else(|error| {
            self.outbox.complain(format!("the settings are ignored: {error}"));
            ConfigFile::default()
        })
    }
}

fn to_config_file(settings: &Value) -> Result<ConfigFile, String> {
    let mut file = ConfigFile::default();
    file.config = to_config(settings)?;
    file.kubernetes_version = match &settings["kubernetesVersion"] {
        Value::Null => None,
        Value::String(text) if text.is_empty() => None,
        Value::String(text) => Some(text.parse()?),
        _ => return Err("`kubernetesVersion` must be a string, such as \"1.31\"".to_owned()),
    };
    Ok(file)
}

/// Editors check a setting's type; anything else that is wrong is in the error.
fn to_config(settings: &Value) -> Result<Config, String> {
    let strings =
        |key: &str| settings[key].as_array().into_iter().flatten().filter_map(Value::as_str).map(str::to_owned);
    let mut config =
        Config { schemas: strings("schemas").collect(), exclude: strings("exclude").collect(), ..Config::default() };
    config.placeholders = settings["placeholders"] == true;
    for name in strings("features") {
        config
            .features
            .push(Feature::named(&name).ok_or_else(|| format!("{} is not a feature", wording::code(&name)))?);
    }
    for (code, level) in settings["severity"].as_object().into_iter().flatten() {
        let Some(level) = level.as_str().and_then(Level::named) else {
            return Err(format!("the severity of {} must be error, warning, note or off", wording::code(code)));
        };
        config.severity.insert(code.clone(), level);
    }
    config.validate().map(|()| config)
}
