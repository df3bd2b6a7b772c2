//! The wasm-bindgen surface that `web/package` wraps. Conversions only.
//!
//! A refusal is thrown as a string. The package takes anything else that a call throws for a trap.

#[cfg(feature = "checker")]
mod checker;
#[cfg(feature = "command")]
mod command;
#[cfg(feature = "command")]
mod compare;
#[cfg(feature = "command")]
mod extras;
#[cfg(target_arch = "wasm32")]
mod heap;
#[cfg(feature = "server")]
mod lsp;
#[cfg(all(test, feature = "typescript"))]
mod typescript;

use std::sync::OnceLock;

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
