//! Checks files whose verdicts are out of date, and publishes what has changed.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use crdcheck_core::config::ConfigError;
use crdcheck_core::{Code, Finding, Manifest, Severity, TEMPLATE};
use crdcheck_project::{finish_findings, log_schemas};
use lsp_types::{
    CodeDescription, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Position,
    PublishDiagnosticsNotification, PublishDiagnosticsParams, Range, Uri,
};

use crate::needs::{Access, Need, Purpose};
use crate::protocol::{DocumentTextParams, NoParams, SchemasChangedNotification};
use crate::server::{Server, Shown};
use crate::uri;

const BYTES_PER_STEP: usize = 256 << 10;
const VIRTUAL_EXPLANATIONS: &str = "crdcheck:/rules/";
const SOURCE: &str = "crdcheck";

fn explanation(code: &Code) -> String {
    format!("# {}\n\n{}", code.name, code.markdown())
}

/// The answer to `crdcheck/documentText`.
pub fn document_text(params: &DocumentTextParams) -> Option<String> {
    let name = params.uri.0.strip_prefix(VIRTUAL_EXPLANATIONS)?.strip_suffix(".md")?;
    Code::named(name).map(explanation)
}

impl Server {
    pub(crate) fn recheck_open_documents(&mut self) {
        self.documents.values_mut().for_each(|document| document.findings = None);
        // Another schema may govern a document whose diagnostics stay the same.
        self.announce_new_status();
    }

    pub(crate) fn announce_new_status(&mut self) {
        if std::mem::take(&mut self.verdicts.has_named_a_schema) {
            self.outbox.notify::<SchemasChangedNotification>(NoParams {});
        }
    }

    pub(crate) fn recheck_everything(&mut self) {
        self.recheck_open_documents();
        self.documents.values_mut().for_each(|document| document.is_logged = false);
        if self.project.keeps_all_files() {
            self.verdicts.stale_closed.extend(self.project.workspace().files().map(|file| file.name().to_owned()));
        }
    }

    pub(crate) fn check_open_document(&mut self) -> bool {
        if self.awaited_settings > 0 {
            return false;
        }
        let stale = self.documents.iter().filter(|(_, document)| document.findings.is_none());
        let ready = stale.filter(|(name, _)| self.project.knows_what_is_above(name));
        // The one that is being edited goes first.
        let Some((name, _)) = ready.min_by_key(|(_, document)| document.is_published) else { return false };
        self.check(&name.clone());
        true
    }

    pub(crate) fn check_closed_files(&mut self) -> bool {
        let mut bytes = 0;
        while bytes < BYTES_PER_STEP
            && !self.project.is_busy()
            && let Some(name) = self.next_closed_file()
        {
            bytes += 1 + self.project.workspace().file(&name).map_or(0, |file| file.source.text().len());
            if !self.documents.contains_key(&name) {
                self.check(&name);
            }
        }
        bytes > 0
    }

    fn next_closed_file(&mut self) -> Option<String> {
        self.verdicts.stale_closed.pop_first().or_else(|| self.verdicts.repeats.stale_speakers.pop_first())
    }

    /// An open document's findings, checked now if they are out of date.
    pub(crate) fn findings(&mut self, name: &str) -> Arc<[Finding]> {
        let known = self.documents.get(name).and_then(|document| document.findings.clone());
        known.unwrap_or_else(|| self.check(name))
    }

    fn check(&mut self, name: &str) -> Arc<[Finding]> {
        let (mut findings, mut diagnostics) = (Vec::new(), Vec::new());
        if let Some(file) = self.file_to_check(name) {
            findings = self.find(&file);
            self.add_breaks(&file, &mut findings);
            let open = Vec::from_iter(self.documents.keys().map(String::as_str));
            self.verdicts.repeats.thin_out(&file, &mut findings, &open);
            diagnostics = findings.iter().map(|finding| self.diagnostic(&file, finding)).collect();
        } else {
            self.verdicts.repeats.forget(name);
        }
        diagnostics.extend(self.project.config_error(name).map(config_diagnostic));
        self.publish(name, diagnostics);
        let findings: Arc<[Finding]> = findings.into();
        if let Some(document) = self.documents.get_mut(name) {
            document.findings = Some(findings.clone());
        }
        findings
    }

    fn file_to_check(&self, name: &str) -> Option<Arc<Manifest>> {
        let is_shown = self.documents.contains_key(name)
            || (self.project.keeps_all_files() && self.project.is_listed(name))
            || self.project.traced_for(name).is_some();
        if !is_shown || self.project.workspace().is_excluded(name) {
            return None;
        }
        self.project.workspace().named_file(name).cloned()
    }

    fn find(&mut self, file: &Manifest) -> Vec<Finding> {
        let workspace = self.project.workspace();
        let mut found = workspace.check_objects(file, 0..file.objects().len());
        let traced = self.project.traced_for(file.name());
        if let Some(traced) = traced {
            found = traced.overrule(file.name(), found);
        }
        let mut findings = finish_findings(workspace, file, self.project.encoding(file.name()), found);
        if traced.is_some_and(|traced| traced.covers(file.name())) {
            findings.retain(|finding| finding.code != &TEMPLATE);
        }
        if !self.withhold_doubtful(file, &mut findings) {
            return findings;
        }
        let document = self.documents.get_mut(file.name());
        if !document.is_some_and(|document| std::mem::replace(&mut document.is_logged, true)) {
            log_schemas(self.project.workspace(), file, &str::to_owned);
        }
        findings
    }

    fn publish(&mut self, name: &str, diagnostics: Vec<Diagnostic>) {
        let count = |severity| diagnostics.iter().filter(|diagnostic| diagnostic.severity == Some(severity)).count();
        let (errors, warnings) = (count(DiagnosticSeverity::Error), count(DiagnosticSeverity::Warning));
        let mut hasher = DefaultHasher::new();
        diagnostics.hash(&mut hasher);
        let digest = (!diagnostics.is_empty()).then(|| hasher.finish());
        let before = match digest {
            Some(digest) => self.verdicts.shown.insert(name.to_owned(), Shown { digest, errors, warnings }),
            None => self.verdicts.shown.remove(name),
        };
        let document = self.documents.get_mut(name);
        let version =
            if self.client.versioned_diagnostics { document.as_ref().map(|document| document.version) } else { None };
        let is_new_version = document.is_some_and(|document| !std::mem::replace(&mut document.is_published, true));
        if is_new_version || before.map(|shown| shown.digest) != digest {
            let params = PublishDiagnosticsParams { uri: self.uri_of(name), version, diagnostics };
            self.outbox.notify::<PublishDiagnosticsNotification>(params);
        }
    }

    pub(crate) fn withdraw(&mut self, name: &str, uri: Uri) {
        self.verdicts.shown.remove(name);
        let params = PublishDiagnosticsParams { uri, version: None, diagnostics: Vec::new() };
        self.outbox.notify::<PublishDiagnosticsNotification>(params);
    }

    pub(crate) fn diagnostic(&mut self, file: &Manifest, finding: &Finding) -> Diagnostic {
        let related = finding.related.iter().filter_map(|related| {
            let location = self.location(related.source.as_deref().unwrap_or(&file.source), related.span)?;
            Some(DiagnosticRelatedInformation { location, message: related.message.clone() })
        });
        let related: Vec<_> = if self.client.related_information { related.collect() } else { Vec::new() };
        let severity = match finding.severity {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            Severity::Note => DiagnosticSeverity::Information,
        };
        let help = finding.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
        Diagnostic {
            range: self.client.encoding.range(&file.source, finding.span),
            severity: Some(severity),
            source: Some(SOURCE.to_owned()),
            code: Some(finding.code.name.to_owned().into()),
            code_description: self.explanation_uri(finding.code).map(|href| CodeDescription { href }),
            message: format!("{}{help}", finding.message).into(),
            related_information: (!related.is_empty()).then_some(related),
            ..Default::default()
        }
    }

    fn explanation_uri(&mut self, code: &'static Code) -> Option<Uri> {
        if !self.client.code_descriptions {
            return None;
        }
        let Access::Host { documents } = &self.access else {
            return Some(format!("{VIRTUAL_EXPLANATIONS}{}.md", code.name).into());
        };
        let path = format!("{}/{}.md", documents.as_ref()?, code.name);
        let uri = uri::from_name(&path);
        if self.verdicts.explained.insert(code.name) {
            self.outbox.need(Need::WriteFile { path, text: explanation(code) }, Purpose::Nothing);
        }
        Some(uri)
    }
}

/// It marks the whole line.
fn config_diagnostic(error: &ConfigError) -> Diagnostic {
    Diagnostic {
        range: Range::new(Position::new(error.line - 1, 0), Position::new(error.line, 0)),
        severity: Some(DiagnosticSeverity::Error),
        source: Some(SOURCE.to_owned()),
        message: error.message.clone().into(),
        ..Default::default()
    }
}
