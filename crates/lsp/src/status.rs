//! `crdcheck/status`: what was checked in a document, against what, and what was not.

use crdcheck_core::config::{ConfigFile, Level};
use crdcheck_core::{Manifest, Summary, UncheckedKind, wording};
use crdcheck_project::paths;
use lsp_types::TextDocumentPositionParams;

use crate::protocol::{Activity, Status};
use crate::server::Server;
use crate::uri;

const MAX_KINDS: usize = 8;

impl Server {
    pub(crate) fn status(&mut self, params: TextDocumentPositionParams) -> Option<Status> {
        let name = uri::to_name(&params.text_document.uri);
        let file = self.project.workspace().file(&name).filter(|_| self.documents.contains_key(&name))?.clone();
        let (workspace, activity) = (self.project.workspace(), self.activity());
        let is_excluded = workspace.is_excluded(&name);
        let is_rendered = self.project.traced_for(&name).is_some_and(|traced| traced.covers(&name));
        let summary = if is_rendered { Summary::default() } else { workspace.summary(&file) };
        let kubernetes_version = workspace.versions_for(&name).to_string();
        let mut lines = if is_excluded {
            vec!["Not checked, because `exclude` in a config or a setting matches this file".to_owned()]
        } else if is_rendered {
            vec![format!("Checked as it is rendered, for Kubernetes {kubernetes_version}")]
        } else {
            counts(&summary, &kubernetes_version)
        };
        if is_rendered || summary.checked > 0 {
            lines.extend(self.silenced(&file));
        }
        let mut is_version_in_config = false;
        if let Some((config_name, text)) = self.project.config_above(&name) {
            match ConfigFile::read(text) {
                Ok(config) => is_version_in_config = config.kubernetes_version.is_some(),
                Err(_) => lines.push(format!("{config_name} has an error, so it may not be in force")),
            }
        }
        (self.verdicts.has_named_a_schema, self.verdicts.has_said_it_is_busy) = (true, activity.is_some());
        Some(Status {
            schema: if is_excluded { None } else { self.governing_schema(&file, params) },
            kubernetes_version,
            is_version_in_config,
            checked: summary.checked,
            unchecked: summary.unchecked,
            is_excluded,
            is_rendered,
            lines,
            activity,
            cluster_failure: self.cluster.failure.clone(),
            render_failures: self.project.render_failures(&name),
        })
    }

    pub(crate) fn activity(&self) -> Option<Activity> {
        if self.project.is_loading() || self.project.is_indexing() || self.awaited_settings > 0 {
            Some(Activity::Loading)
        } else if !self.cluster.under_way.is_empty() {
            Some(Activity::Fetching)
        } else if self.project.is_rendering() {
            Some(Activity::Rendering)
        } else {
            None
        }
    }

    fn silenced(&self, file: &Manifest) -> Vec<String> {
        let mut lines = Vec::new();
        if file.source.text().contains("crdcheck: ignore") {
            lines.push(format!("Comments in {} ignore some problems", paths::file_name(file.name())));
        }
        if let Some((config, _)) = self.project.workspace().config_for(file.name()) {
            let off = config.severity.iter().filter(|(_, level)| **level == Level::Off);
            let codes: Vec<_> = off.map(|(code, _)| wording::code(code)).collect();
            if !codes.is_empty() {
                lines.push(format!("Turned off: {}", wording::all(codes)));
            }
        }
        lines
    }
}

fn counts(summary: &Summary, version: &str) -> Vec<String> {
    let objects = wording::count(summary.objects, "object");
    let mut lines = vec![match (summary.checked, summary.unchecked) {
        (0, 0) => "Not checked, because it holds no object that is sent to a server".to_owned(),
        (_, 0) => format!("Checked {objects} for Kubernetes {version}"),
        (checked, _) => format!("Checked {checked} of {objects} for Kubernetes {version}"),
    }];
    lines.extend(summary.unchecked_kinds.iter().take(MAX_KINDS).map(not_checked));
    if summary.unchecked_kinds.len() > MAX_KINDS {
        lines.push(format!("Not checked: {}", wording::count(summary.unchecked_kinds.len() - MAX_KINDS, "more kind")));
    }
    lines
}

fn not_checked(UncheckedKind { reason, kind, api_version, count, .. }: &UncheckedKind) -> String {
    let what = match (wording::shorten(kind, 80), wording::shorten(api_version, 120)) {
        (kind, _) if kind.is_empty() => wording::count(*count, "object"),
        (kind, api_version) if api_version.is_empty() => format!("{count} {kind}"),
        (kind, api_version) => format!("{count} {kind} ({api_version})"),
    };
    format!("Not checked: {what}, because {}", reason.because())
}
