//! The editor features, on UTF-16 offsets. Each gives `null` for a file that was never set.

pub mod types;

use crdcheck_core::{Manifest, Span, Workspace};
use crdcheck_ide as ide;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::checker::Checker;
use crate::checker::to_js;
use types::{Action, Completions, Hover, Location, OutlineItem, RuleCost, SchemaField};

impl Checker {
    fn ask<T: Serialize>(&self, name: &str, question: impl FnOnce(&Workspace, &Manifest) -> T) -> JsValue {
        to_js(&self.workspace.file(name).map(|file| question(&self.workspace, file)))
    }
}

#[wasm_bindgen]
impl Checker {
    pub fn complete(&self, name: &str, offset: u32) -> JsValue {
        self.ask(name, |workspace, file| {
            Completions::new(&file.source, ide::complete(workspace, file, file.source.byte_offset(offset)))
        })
    }

    pub fn hover(&self, name: &str, offset: u32) -> JsValue {
        self.ask(name, |workspace, file| {
            let hover = ide::hover(workspace, file, file.source.byte_offset(offset))?;
            Some(Hover { range: file.source.range(hover.span), card: hover.card })
        })
    }

    pub fn definition(&self, name: &str, offset: u32) -> JsValue {
        self.ask(name, |workspace, file| {
            let link = ide::definition(workspace, file, file.source.byte_offset(offset))?;
            Some(Location::new(&link.source, link.target))
        })
    }

    pub fn outline(&self, name: &str) -> JsValue {
        self.ask(name, |_, file| OutlineItem::list(&file.source, ide::outline(file)))
    }

    #[wasm_bindgen(js_name = ruleCosts)]
    pub fn rule_costs(&self, name: &str) -> JsValue {
        self.ask(name, |workspace, file| {
            let costs = ide::rule_costs(workspace, file).into_iter();
            costs.map(|rule| RuleCost::new(&file.source, rule)).collect::<Vec<_>>()
        })
    }

    pub fn actions(&self, name: &str, start: u32, end: u32) -> JsValue {
        self.ask(name, |workspace, file| {
            let span = Span::new(file.source.byte_offset(start.min(end)), file.source.byte_offset(start.max(end)));
            let actions = ide::actions(workspace, file, &workspace.findings(file), span).into_iter();
            actions.map(|action| Action::new(&file.source, action)).collect::<Vec<_>>()
        })
    }

    #[wasm_bindgen(js_name = exampleResource)]
    pub fn example_resource(&self, name: &str, offset: Option<u32>) -> JsValue {
        self.ask(name, |workspace, file| {
            ide::example_resource(workspace, file, offset.map(|offset| file.source.byte_offset(offset)))
        })
    }

    pub fn governing(&self, name: &str, offset: u32) -> JsValue {
        self.ask(name, |workspace, file| ide::governing(workspace, file, file.source.byte_offset(offset)))
    }

    pub fn kinds(&self, name: &str) -> JsValue {
        self.ask(name, ide::kinds_in_file)
    }

    #[wasm_bindgen(js_name = oldestVersions)]
    pub fn oldest_versions(&self, name: &str) -> JsValue {
        self.ask(name, ide::oldest_versions)
    }

    #[wasm_bindgen(js_name = schemaRoots)]
    pub fn schema_roots(&self, name: &str) -> JsValue {
        self.ask(name, ide::schema_roots)
    }

    #[wasm_bindgen(js_name = schemaFields)]
    pub fn schema_fields(&self, name: &str, api_version: &str, kind: &str, path: Vec<String>) -> JsValue {
        self.ask(name, |workspace, file| {
            let fields = ide::schema_fields(workspace, file, api_version, kind, &path).into_iter();
            fields.map(SchemaField::from).collect::<Vec<_>>()
        })
    }

    #[wasm_bindgen(js_name = storedForms)]
    pub fn stored_forms(&self, name: &str) -> JsValue {
        self.ask(name, |workspace, file| {
            file.objects().filter_map(|object| workspace.stored_form(file, object)).collect::<Vec<_>>()
        })
    }
}
