//! The package's functions that a page need not wait for. They are in the command's wasm, which has their code anyway.

use crdcheck_core::convert::{self, CrdNames};
use crdcheck_core::finding::{Fix, Related};
use crdcheck_core::{Code, Finding, Manifest, Severity, Source, Span, types};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use wasm_bindgen::prelude::*;

/// Names with their texts.
type Files = Vec<(String, String)>;

#[derive(Deserialize)]
struct Names {
    group: String,
    kind: String,
    version: Option<String>,
    plural: Option<String>,
    scope: Option<String>,
}

#[wasm_bindgen]
pub fn convert(schema: String, status: Option<String>, names: JsValue) -> Result<JsValue, String> {
    let Names { group, kind, version, plural, scope } = from_js(names)?;
    let version = version.unwrap_or_else(|| "v1".to_owned());
    let names = CrdNames { group, kind, version, plural, is_namespaced: scope.as_deref() != Some("Cluster") };
    let status = status.map(|text| Source::parse("status", text));
    to_js(&convert::convert(&names, &Source::parse("schema", schema), status.as_ref())?)
}

#[wasm_bindgen]
pub fn typescript(files: JsValue) -> Result<String, String> {
    types::typescript(&Vec::from_iter(&manifests(files)?))
}

#[wasm_bindgen(js_name = jsonSchemas)]
pub fn json_schemas(files: JsValue) -> Result<JsValue, String> {
    to_js(&types::json_schemas(&Vec::from_iter(&manifests(files)?))?)
}

#[wasm_bindgen]
pub fn markdown(files: JsValue) -> Result<String, String> {
    types::markdown(&Vec::from_iter(&manifests(files)?))
}

/// What the text report shows of a diagnostic.
#[derive(Deserialize)]
struct Shown {
    mark: Mark,
    code: String,
    severity: String,
    help: Option<String>,
    related: Vec<Mark>,
    /// Each title, and whether the fix is safe.
    fixes: Vec<(String, bool)>,
}

#[derive(Deserialize)]
struct Mark {
    file: String,
    /// In UTF-16 units.
    start: u32,
    end: u32,
    message: String,
}

#[wasm_bindgen(js_name = formatDiagnostics)]
pub fn format_diagnostics(diagnostics: JsValue, files: JsValue, has_color: bool) -> Result<String, String> {
    let sources: Vec<_> =
        from_js::<Files>(files)?.into_iter().map(|(name, text)| Arc::new(Source::parse(name, text))).collect();
    let locate = |mark: &Mark| {
        let source = sources.iter().find(|source| source.name == mark.file)?;
        Some((source, Span::new(source.byte_offset(mark.start), source.byte_offset(mark.end.max(mark.start)))))
    };
    let mut report = String::new();
    for Shown { mark, code, severity, help, related, fixes } in from_js::<Vec<Shown>>(diagnostics)? {
        let (source, span) = locate(&mark).ok_or_else(|| format!("the text of {} was not given", mark.file))?;
        let code = Code::named(&code).ok_or_else(|| format!("{code} is not a diagnostic code"))?;
        let mut finding = Finding { help, ..Finding::new(code, span, mark.message) };
        let severities = [Severity::Error, Severity::Warning, Severity::Note];
        finding.severity = severities.into_iter().find(|it| it.name() == severity).unwrap_or(code.severity);
        finding.fixes.extend(fixes.into_iter().map(|(title, safe)| Fix { title, safe, edits: Vec::new() }));
        for mark in related {
            if let Some((source, span)) = locate(&mark) {
                finding.related.push(Related { source: Some(source.clone()), span, message: mark.message });
            }
        }
        report += &crdcheck_command::format_finding(source, &finding, has_color);
    }
    Ok(report)
}

fn manifests(files: JsValue) -> Result<Vec<Manifest>, String> {
    Ok(from_js::<Files>(files)?.into_iter().map(|(name, text)| Manifest::parse(&name, text)).collect())
}

fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, String> {
    serde_wasm_bindgen::from_value(value).map_err(|error| error.to_string())
}

fn to_js(value: &impl Serialize) -> Result<JsValue, String> {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).map_err(|error| error.to_string())
}
