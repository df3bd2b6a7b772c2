//! Checks files whose verdicts are out of date, and publishes what has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use crdcheck_core::{Code, Finding, Manifest, Severity, catalog};
use serde_json::Value;

use crate::needs::{Access, Need, Purpose};
use crate::rpc::object;
use crate::{Server, uri};

const BYTES_PER_STEP: usize = 256 << 10;
const VIRTUAL_EXPLANATIONS: &str = "crdcheck:/rules/";

#[derive(Default)]
pub struct Verdicts {
    /// The files that have diagnostics in the client.
    pub shown: BTreeMap<String, Shown>,
    pub stale_closed: BTreeSet<String>,
    /// Codes whose explanations the host has written.
    explained: BTreeSet<&'static str>,
    /// Requests that wait for the check of the whole workspace.
    pub waiting: Vec<Value>,
    /// The client holds an answer to `crdcheck/governingSchema`.
    pub has_named_a_schema: bool,
}

pub struct Shown {
    digest: u64,
    pub errors: usize,
    pub warnings: usize,
}

fn explanation(code: &Code) -> String {
    format!("# {}\n\n{}", code.name, code.markdown())
}

/// The answer to `crdcheck/documentText`.
pub fn document_text(params: &Value) -> Option<String> {
    let name = params["uri"].as_str()?.strip_prefix(VIRTUAL_EXPLANATIONS)?.strip_suffix(".md")?;
    Code::named(name).map(explanation)
}

impl Server {
    pub(crate) fn recheck_open_documents(&mut self) {
        self.documents.values_mut().for_each(|document| document.findings = None);
        // Another schema may govern a document whose diagnostics stay the same.
        if std::mem::take(&mut self.verdicts.has_named_a_schema) {
            self.outbox.notify("crdcheck/schemasChanged", object! {});
        }
    }

    pub(crate) fn recheck_everything(&mut self) {
        self.recheck_open_documents();
        if self.index.checks_all {
            self.verdicts.stale_closed.extend(self.workspace.files().map(|file| file.name().to_owned()));
        }
    }

    pub(crate) fn recheck_closed_file(&mut self, name: &str) {
        self.verdicts.stale_closed.insert(name.to_owned());
    }

    pub(crate) fn check_open_document(&mut self) -> bool {
        // Without its config or its chart, a fine file could flash errors.
        if self.index.awaited_context + self.configs.awaited_settings > 0 {
            return false;
        }
        // The one that is being edited goes first.
        let stale = self.documents.iter().filter(|(_, document)| document.findings.is_none());
        let Some((name, _)) = stale.min_by_key(|(_, document)| document.published.is_some()) else { return false };
        self.check(&name.clone());
        true
    }

    pub(crate) fn check_closed_files(&mut self) -> bool {
        let mut bytes = 0;
        while bytes < BYTES_PER_STEP
            && !self.index.is_busy()
            && let Some(name) = self.verdicts.stale_closed.pop_first()
        {
            bytes += 1 + self.workspace.file(&name).map_or(0, |file| file.source.text().len());
            if !self.documents.contains_key(&name) {
                self.check(&name);
            }
        }
        bytes > 0
    }

    /// An open document's findings, checked now if they are out of date.
    pub(crate) fn findings(&mut self, name: &str) -> Arc<[Finding]> {
        let known = self.documents.get(name).and_then(|document| document.findings.clone());
        known.unwrap_or_else(|| self.check(name))
    }

    fn check(&mut self, name: &str) -> Arc<[Finding]> {
        let is_shown = self.documents.contains_key(name) || (self.index.checks_all && self.index.listed.contains(name));
        let file = self.workspace.file(name).filter(|_| is_shown && !self.workspace.is_excluded(name)).cloned();
        let (mut findings, mut diagnostics) = (Vec::new(), Vec::new());
        if let Some(file) = file {
            findings = self.workspace.findings(&file);
            if self.fetch_schemas_for(&file) | self.may_yet_find_schemas() {
                let count = findings.len();
                findings.retain(|finding| !catalog::CODES.contains(&finding.code));
                self.index.has_news |= findings.len() < count && self.may_yet_find_schemas();
            }
            diagnostics = findings.iter().map(|finding| self.diagnostic(&file, finding)).collect();
        }
        diagnostics.extend(self.configs.errors.get(name).map(|error| config_diagnostic(error)));
        self.publish(name, diagnostics);
        let findings: Arc<[Finding]> = findings.into();
        if let Some(document) = self.documents.get_mut(name) {
            document.findings = Some(findings.clone());
        }
        findings
    }

    pub(crate) fn may_yet_find_schemas(&self) -> bool {
        self.index.is_busy() || !self.configs.to_list.is_empty()
    }

    fn publish(&mut self, name: &str, diagnostics: Vec<Value>) {
        let count = |severity: u8| diagnostics.iter().filter(|diagnostic| diagnostic["severity"] == severity).count();
        let (errors, warnings, is_empty) = (count(1), count(2), diagnostics.is_empty());
        let diagnostics = Value::from(diagnostics);
        let mut hasher = DefaultHasher::new();
        diagnostics.to_string().hash(&mut hasher);
        let digest = (!is_empty).then(|| hasher.finish());
        let before = match digest {
            Some(digest) => self.verdicts.shown.insert(name.to_owned(), Shown { digest, errors, warnings }),
            None => self.verdicts.shown.remove(name),
        };
        let document = self.documents.get_mut(name);
        let version = document.as_ref().map(|document| document.version);
        let is_new_version = document.is_some_and(|document| document.published.replace(document.version).is_none());
        if is_new_version || before.map(|shown| shown.digest) != digest {
            let params = object! {"uri": self.uri_of(name), "version": version, "diagnostics": diagnostics};
            self.outbox.notify("textDocument/publishDiagnostics", params);
        }
    }

    pub(crate) fn withdraw(&mut self, name: &str, uri: &str) {
        self.verdicts.shown.remove(name);
        self.outbox.notify("textDocument/publishDiagnostics", object! {"uri": uri, "diagnostics": Vec::<Value>::new()});
    }

    pub(crate) fn diagnostic(&mut self, file: &Manifest, finding: &Finding) -> Value {
        let link = self.explanation_uri(finding.code).map(|href| object! {"href": href});
        let encoding = self.client.encoding;
        let related = finding.related.iter().filter_map(|related| {
            let source = related.source.as_deref().unwrap_or(&file.source);
            let location =
                object! {"uri": self.uri_of_source(&source.name)?, "range": encoding.range(source, related.span)};
            Some(object! {"location": location, "message": related.message.as_str()})
        });
        let related: Vec<_> = related.collect();
        let severity = match finding.severity {
            Severity::Error => 1,
            Severity::Warning => 2,
            Severity::Note => 3,
        };
        let help = finding.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
        object! {
            "range": encoding.range(&file.source, finding.span),
            "severity": severity,
            "source": "crdcheck",
            "code": finding.code.name,
            "codeDescription": link,
            "message": format!("{}{help}", finding.message),
            "relatedInformation": (!related.is_empty()).then_some(related),
        }
    }

    fn explanation_uri(&mut self, code: &'static Code) -> Option<String> {
        let Access::Host { documents } = &self.access else {
            return Some(format!("{VIRTUAL_EXPLANATIONS}{}.md", code.name));
        };
        let path = format!("{}/{}.md", documents.as_ref()?, code.name);
        let uri = uri::from_name(&path);
        if self.verdicts.explained.insert(code.name) {
            self.need(Need::WriteFile { path, text: explanation(code) }, Purpose::Nothing);
        }
        Some(uri)
    }
}

/// The config's reader names the place only in its message.
fn config_diagnostic(error: &str) -> Value {
    let line = error.split(" at line ").nth(1).and_then(|rest| rest.split(' ').next()?.parse::<u32>().ok());
    let start_of = |line: u32| object! {"line": line, "character": 0};
    let line = line.unwrap_or(1).max(1);
    let range = object! {"start": start_of(line - 1), "end": start_of(line)};
    object! {"range": range, "severity": 1, "source": "crdcheck", "message": error}
}
