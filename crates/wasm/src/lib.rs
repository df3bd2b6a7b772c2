//! The wasm-bindgen surface that `web/package` wraps. Conversions only.
//!
//! A refusal is thrown as a string. The package takes anything else that a call throws for a trap.

mod checker;
mod cluster;
#[cfg(feature = "command")]
mod command;
mod ide;
mod lsp;
#[cfg(all(test, feature = "typescript"))]
mod typescript;

use std::sync::OnceLock;

use crdcheck_core::Code;
use serde::Serialize;
use wasm_bindgen::prelude::*;

static PANIC: OnceLock<String> = OnceLock::new();

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| {
        let _ = PANIC.set(panic.to_string());
    }));
}

/// A trap itself says only "unreachable".
#[wasm_bindgen(js_name = panicMessage)]
pub fn panic_message() -> Option<String> {
    PANIC.get().cloned()
}

#[wasm_bindgen]
pub fn explain(code: &str) -> Option<String> {
    Code::named(code).map(Code::markdown)
}

fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).expect("results hold only JSON values")
}
