//! The package's `compare`. Like the other extras, it is in the command's wasm.

use std::sync::Arc;

use crdcheck_core::{Feature, Manifest, Options, Workspace};
use wasm_bindgen::prelude::*;

/// The diagnostics as JSON text.
#[wasm_bindgen]
pub fn compare(
    old_name: &str,
    old_text: String,
    new_name: &str,
    new_text: String,
    features: Vec<String>,
    kubernetes_version: Option<String>,
) -> Result<String, String> {
    let feature = |name: &String| Feature::named(name).ok_or_else(|| format!("{name} is not a feature"));
    let features = features.iter().map(feature).collect::<Result<_, _>>()?;
    let mut workspace = Workspace::new(Options { strict: false, features });
    workspace.set_versions(kubernetes_version.map(|text| text.parse()).transpose()?);
    let (old, new) = (read(old_name, old_text)?, read(new_name, new_text)?);
    if old.crds().is_empty() {
        return Err(format!("{old_name} holds no CRD"));
    }
    serde_json::to_string(&crdcheck_compare::compare(&workspace, old, new)).map_err(|error| error.to_string())
}

fn read(name: &str, text: String) -> Result<Arc<Manifest>, String> {
    let file = Manifest::parse(name, text);
    match file.source.first_error() {
        Some(error) => Err(format!("cannot read {name}: {error}")),
        None => Ok(Arc::new(file)),
    }
}
