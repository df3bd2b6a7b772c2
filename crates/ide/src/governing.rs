//! Which schema governs an object, and where it came from.

use std::sync::Arc;

use crdcheck_core::{Manifest, Object, Origin, Source, Workspace};
use crdcheck_diagnostics::wording::shorten;
use crdcheck_yaml::Span;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::focus;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Governing {
    pub api_version: String,
    pub kind: String,
    pub origin: SchemaOrigin,
    /// The name of the schema's file, if it has one.
    pub source: Option<String>,
    /// One sentence.
    pub summary: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct KindInFile {
    pub governing: Governing,
    /// How many of the file's objects are of the kind.
    pub count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum SchemaOrigin {
    Crd,
    Openapi,
    Cluster,
    BuiltIn,
    None,
}

impl SchemaOrigin {
    pub fn name(self) -> &'static str {
        ["crd", "openapi", "cluster", "built-in", "none"][self as usize]
    }
}

/// `None` where there is no Kubernetes object.
pub fn governing(workspace: &Workspace, file: &Manifest, offset: u32) -> Option<Governing> {
    focus::object_at(file, offset).map(|object| governing_of(workspace, file, object))
}

/// A file's objects by kind, in the order in which the kinds first appear.
pub fn kinds_in_file(workspace: &Workspace, file: &Manifest) -> Vec<KindInFile> {
    let mut kinds: Vec<KindInFile> = Vec::new();
    let mut places = FxHashMap::default();
    for object in file.objects() {
        let at = *places.entry((object.api_version, object.kind)).or_insert(kinds.len());
        if at == kinds.len() {
            kinds.push(KindInFile { governing: governing_of(workspace, file, object), count: 0 });
        }
        kinds[at].count += 1;
    }
    kinds
}

fn governing_of(workspace: &Workspace, file: &Manifest, object: Object) -> Governing {
    let definition =
        if object.is_crd() { None } else { focus::definition_of(workspace, file, object.api_version, object.kind) };
    let origin = match definition.as_ref().map(|definition| definition.origin) {
        Some(Origin::Crd) => SchemaOrigin::Crd,
        Some(Origin::OpenApi) => SchemaOrigin::Openapi,
        Some(Origin::Cluster) => SchemaOrigin::Cluster,
        Some(Origin::Bundled) => SchemaOrigin::BuiltIn,
        None if object.is_crd() => SchemaOrigin::BuiltIn,
        None => SchemaOrigin::None,
    };
    let is_file = matches!(origin, SchemaOrigin::Crd | SchemaOrigin::Openapi);
    let is_schema_file = definition.as_ref().is_some_and(|definition| definition.is_from_schema_file());
    let source = if is_file { definition.map(|definition| definition.schemas.source.name.clone()) } else { None };
    let place = source.as_deref().unwrap_or_default();
    let verdict = match origin {
        SchemaOrigin::Crd => format!("is checked against the CRD in {place}"),
        SchemaOrigin::Openapi if is_schema_file => format!("is checked against the schema file {place}"),
        SchemaOrigin::Openapi => format!("is checked against the OpenAPI document {place}"),
        SchemaOrigin::Cluster => "is checked against the cluster's schema".to_owned(),
        SchemaOrigin::BuiltIn => format!("is built into Kubernetes {}", workspace.versions_for(file.name())),
        SchemaOrigin::None => "has no schema here, so its fields are not checked".to_owned(),
    };
    let (api_version, kind) = (shorten(object.api_version, 120), shorten(object.kind, 80));
    Governing { summary: format!("{kind} ({api_version}) {verdict}"), api_version, kind, origin, source }
}

/// Where that schema starts.
pub fn governing_place(workspace: &Workspace, file: &Manifest, offset: u32) -> Option<(Arc<Source>, Span)> {
    let object = focus::object_at(file, offset).filter(|object| !object.is_crd())?;
    let definition = focus::definition_of(workspace, file, object.api_version, object.kind)?;
    if definition.origin == Origin::Bundled {
        return None;
    }
    let span = focus::name_span(definition.schemas.root())?;
    Some((definition.schemas.source.clone(), span))
}
