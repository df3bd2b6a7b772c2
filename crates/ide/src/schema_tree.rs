//! A schema as a tree to browse. It is given a level at a time, because a built-in kind may hold itself.

use std::sync::Arc;

use crdcheck_core::{Manifest, Origin, Source, Workspace};
use crdcheck_model::SharedDefinition;
use crdcheck_yaml::Span;
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::card::Card;
use crate::focus;
use crate::model::Model;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SchemaRoot {
    pub api_version: String,
    pub kind: String,
}

#[derive(Clone, Debug)]
pub struct SchemaField {
    pub name: String,
    pub required: bool,
    pub type_name: String,
    pub card: Card,
    pub has_fields: bool,
    /// Where it is declared.
    pub place: Option<(Arc<Source>, Span)>,
}

/// The versions of the file's CRDs, then the kinds of its other objects that have a schema.
pub fn schema_roots(workspace: &Workspace, file: &Manifest) -> Vec<SchemaRoot> {
    let used = file.objects().filter(|object| !object.is_crd());
    let used =
        used.map(|object| SchemaRoot { api_version: object.api_version.to_owned(), kind: object.kind.to_owned() });
    let mut seen = FxHashSet::default();
    let roots = declared(file).map(|(root, _)| root).chain(used).filter(|root| seen.insert(root.clone()));
    roots.filter(|root| find(workspace, file, &root.api_version, &root.kind).is_some()).collect()
}

/// The fields at `path`, which names fields only: lists and maps are stepped through.
pub fn schema_fields(
    workspace: &Workspace,
    file: &Manifest,
    api_version: &str,
    kind: &str,
    path: &[String],
) -> Vec<SchemaField> {
    let Some(definition) = find(workspace, file, api_version, kind) else { return Vec::new() };
    let root = Model::of_root(definition.schemas.root());
    let Some(model) = path.iter().try_fold(root, |model, name| Some(model.field(name)?.element())) else {
        return Vec::new();
    };
    let own_name = path.last().map_or("", String::as_str);
    let fields = model.field_names().into_iter().filter_map(|name| {
        let (field, required) = (model.field(name)?, model.requires(own_name, name));
        let span = if definition.origin == Origin::Bundled { None } else { field.schema().and_then(focus::name_span) };
        Some(SchemaField {
            name: name.to_owned(),
            required,
            type_name: field.type_name(),
            card: Card::of(field, &[own_name, name], required),
            has_fields: !field.element().field_names().is_empty(),
            place: span.map(|span| (definition.schemas.source.clone(), span)),
        })
    });
    fields.collect()
}

fn declared(file: &Manifest) -> impl Iterator<Item = (SchemaRoot, &SharedDefinition)> {
    file.crds().iter().flat_map(|crd| {
        crd.versions().iter().filter_map(|version| {
            let root = SchemaRoot { api_version: format!("{}/{}", crd.group, version.name), kind: crd.kind.clone() };
            Some((root, crd.definition(version)?))
        })
    })
}

/// The file's own CRD counts even where it governs nothing, as when the version is not served.
fn find(workspace: &Workspace, file: &Manifest, api_version: &str, kind: &str) -> Option<SharedDefinition> {
    let own = declared(file).find(|(root, _)| root.api_version == api_version && root.kind == kind);
    own.map(|(_, definition)| definition.clone()).or_else(|| focus::definition_of(workspace, file, api_version, kind))
}
