//! Schemas from catalogs on the web. Only a command or the editor's own start-up options turn this on, never a setting.

use crdcheck_core::{Reference, Retrieved, SchemaCatalog, wording};
use crdcheck_model::file_names::is_url;
use serde_json::Value;

use crate::needs::{Access, Need, Purpose};
use crate::protocol::{Download, DownloadParams, DownloadRequest};
use crate::server::Server;

pub const PUBLIC: &str = "public";

impl Server {
    /// Each is a URL or [`PUBLIC`]. With none, downloads stop.
    pub(crate) fn use_catalogs(&mut self, locations: &[String]) -> Result<(), String> {
        let catalog_at = |location: &String| match location.as_str() {
            PUBLIC => Ok(SchemaCatalog::public()),
            url if is_url(url) => SchemaCatalog::at(url),
            other => Err(format!("the catalog {} is neither `public` nor an http or https URL", wording::code(other))),
        };
        self.catalogs = locations.iter().map(catalog_at).collect::<Result<_, _>>()?;
        self.project.set_remote_catalogs(self.catalogs.clone());
        Ok(())
    }

    pub(crate) fn start_downloads(&mut self) {
        let wanted = self.project.take_downloads();
        if wanted.is_empty() {
            return;
        }
        match self.access {
            Access::Host { .. } => self.outbox.need(Need::Download(wanted.clone()), Purpose::Downloading(wanted)),
            Access::Client => {
                let urls = wanted.iter().map(|reference| reference.address.clone()).collect();
                self.outbox.request::<DownloadRequest>(DownloadParams { urls }, Purpose::Downloading(wanted));
            }
        }
    }

    pub(crate) fn client_downloaded(&mut self, wanted: Vec<Reference>, result: Value) {
        let mut downloads = serde_json::from_value::<Vec<Download>>(result).unwrap_or_default().into_iter();
        let mut retrieved = || -> Retrieved {
            let Download { text, error } = downloads.next().ok_or("the editor gave no answer")?;
            error.map_or(Ok(text), Err)
        };
        self.project.downloaded(wanted.into_iter().map(|reference| (reference, retrieved())).collect());
    }
}
