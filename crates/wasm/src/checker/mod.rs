//! Files in, diagnostics and fixed texts out.

mod catalog;
mod cluster;
pub mod ide;

use crdcheck_core::{Code, Feature, Options, Safety, Summary, Workspace, words};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Checker {
    pub(crate) workspace: Workspace,
}

#[wasm_bindgen]
impl Checker {
    #[wasm_bindgen(constructor)]
    pub fn new(strict: bool, features: Vec<String>, kubernetes_version: Option<String>) -> Result<Checker, String> {
        let features = features.iter().map(|name| feature(name)).collect::<Result<_, _>>()?;
        let mut workspace = Workspace::new(Options { strict, features });
        workspace.set_versions(kubernetes_version.as_deref().map(str::parse).transpose()?);
        Ok(Checker { workspace })
    }

    pub fn set(&mut self, name: &str, text: String) {
        self.workspace.set(name, text);
    }

    pub fn remove(&mut self, name: &str) {
        self.workspace.remove(name);
    }

    #[wasm_bindgen(js_name = setSchema)]
    pub fn set_schema(&mut self, name: &str, text: String) -> Result<(), String> {
        self.workspace.set_schema(name, text)
    }

    #[wasm_bindgen(js_name = removeSchema)]
    pub fn remove_schema(&mut self, name: &str) {
        self.workspace.remove_schema(name);
    }

    #[wasm_bindgen(js_name = setPrevious)]
    pub fn set_previous(&mut self, name: &str, text: String) -> Result<(), String> {
        self.workspace.set_previous(name, text)
    }

    #[wasm_bindgen(js_name = removePrevious)]
    pub fn remove_previous(&mut self, name: &str) {
        self.workspace.remove_previous(name);
    }

    #[wasm_bindgen(js_name = setDescriptions)]
    pub fn set_descriptions(&mut self, json: String) -> Result<(), String> {
        self.workspace.set_descriptions(json)
    }

    pub fn check(&self, name: &str) -> JsValue {
        to_js(&self.workspace.check(name))
    }

    /// That of one file, or of them all.
    pub fn summary(&self, name: Option<String>) -> JsValue {
        let mut summary = Summary::default();
        for file in self.workspace.files().filter(|file| name.as_ref().is_none_or(|name| name == file.name())) {
            summary.add(&self.workspace.summary(file));
        }
        to_js(&summary)
    }

    #[wasm_bindgen(js_name = silencedCodes)]
    pub fn silenced_codes(&self, name: &str) -> Vec<String> {
        let codes = self.workspace.file(name).map(|file| self.workspace.silenced_codes(file));
        codes.into_iter().flatten().map(str::to_owned).collect()
    }

    /// Names the stored objects that an object of some file replaces.
    #[wasm_bindgen(js_name = replacedObjects)]
    pub fn replaced_objects(&self) -> Vec<String> {
        let mut replaced = Vec::new();
        for file in self.workspace.files() {
            replaced.append(&mut self.workspace.replaced_by(file));
        }
        replaced
    }

    #[wasm_bindgen(js_name = unreplacedObjects)]
    pub fn unreplaced_objects(&self) -> Vec<String> {
        self.workspace.stored_objects_except(self.replaced_objects())
    }

    /// Nothing when no fix applies, so that an unchanged text does not cross again.
    pub fn fix(&self, name: &str, unsafe_fixes: bool) -> Option<String> {
        let fixed = self.workspace.fix(name, if unsafe_fixes { Safety::Unsafe } else { Safety::Safe })?;
        (fixed.applied > 0).then_some(fixed.text)
    }
}

fn feature(name: &str) -> Result<Feature, String> {
    Feature::named(name).ok_or_else(|| {
        let known = Feature::ALL.map(Feature::name).join(", ");
        format!("{} is not a feature; the features are: {known}", words::code(name))
    })
}

#[wasm_bindgen]
pub fn explain(code: &str) -> Option<String> {
    Code::named(code).map(Code::markdown)
}

fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).expect("results hold only JSON values")
}
