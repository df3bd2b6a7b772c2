//! The language server, on JSON texts.

use crdcheck_lsp::Access;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Server(crdcheck_lsp::Server);

impl Default for Server {
    fn default() -> Server {
        Server(crdcheck_lsp::Server::new(Access::Client))
    }
}

#[wasm_bindgen]
impl Server {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Server {
        Server::default()
    }

    pub fn receive(&mut self, json: &str) {
        self.0.receive(json);
    }

    pub fn step(&mut self) -> bool {
        self.0.step()
    }

    #[wasm_bindgen(js_name = takeMessages)]
    pub fn take_messages(&mut self) -> Vec<String> {
        self.0.take_messages()
    }

    #[wasm_bindgen(js_name = exitCode)]
    pub fn exit_code(&self) -> Option<u8> {
        self.0.exit_code()
    }
}
