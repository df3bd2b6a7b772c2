//! The core names files of a catalog; the package gets them through its caller's function and hands them in.

use crdcheck_core::{Needs, Reference, Referrer, SchemaCatalog};
use wasm_bindgen::prelude::*;

use crate::checker::Checker;

#[wasm_bindgen]
impl Checker {
    /// The paths to get next, from the catalog's top.
    #[wasm_bindgen(js_name = catalogRequests)]
    pub fn catalog_requests(&mut self) -> Vec<String> {
        let mut needs = Needs::default();
        self.workspace.files().for_each(|file| needs.add(self.workspace.needs_of(file)));
        // There is no disk here. Once a modeline has led nowhere, the catalog is next.
        for reference in self.workspace.wanted(&needs) {
            if reference.referrer != Referrer::Catalog {
                let _never_fails = self.workspace.set_referenced(&reference, Ok(None));
            }
        }
        self.workspace.wanted(&needs).into_iter().map(|reference| reference.address).collect()
    }

    #[wasm_bindgen(js_name = openCatalog)]
    pub fn open_catalog(&mut self) {
        self.workspace.set_catalogs(vec![SchemaCatalog::in_folder("")]);
    }

    /// No text means that the catalog lacks the file. Returns why a text is of no use, and then does not keep it.
    #[wasm_bindgen(js_name = catalogReply)]
    pub fn catalog_reply(&mut self, path: &str, text: Option<String>) -> Option<String> {
        let reference = Reference { address: path.to_owned(), referrer: Referrer::Catalog };
        self.workspace.set_referenced(&reference, Ok(text)).inspect_err(|_| self.forget_catalog_file(path)).err()
    }

    #[wasm_bindgen(js_name = forgetCatalogFile)]
    pub fn forget_catalog_file(&mut self, path: &str) {
        self.workspace.remove_referenced(path);
    }
}
