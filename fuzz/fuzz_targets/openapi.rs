//! Any text is refused as a schema, or its kinds can judge resources. A `spec` for them may follow a `---` line.
#![no_main]

#[allow(dead_code)]
#[path = "../../crates/core/tests/checks/invariants.rs"]
mod invariants;

use std::cell::RefCell;
use std::sync::Arc;

use crdcheck_core::catalog::Origin;
use crdcheck_core::code::Example;
use crdcheck_core::{Manifest, Source, Workspace};
use crdcheck_model::Document;

thread_local! {
    // Kept, since unpacking the built-in kinds takes longer than a run.
    static WORKSPACE: RefCell<Workspace> = RefCell::default();
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (document, spec) = input.split_once("\n---\n").unwrap_or((input, "{}"));
    let source = Arc::new(Source::parse("api.yaml", document.to_owned()));
    let Some(Ok(opened)) = Document::open(&source, Origin::OpenApi) else { return };
    WORKSPACE.with_borrow_mut(|workspace| {
        workspace.set_schema("api.yaml", document.to_owned()).unwrap();
        for (api_version, kind) in opened.kinds().into_iter().take(3) {
            let [api_version, kind] = [api_version, kind].map(|name| serde_json::to_string(&name).unwrap());
            let text =
                Example::resource_with(spec).replacen("Widget", &kind, 1).replacen("example.com/v1", &api_version, 1);
            let file = Manifest::parse("a.yaml", text);
            invariants::sound_findings(workspace, &file);
            file.objects().take(1).for_each(|object| drop(workspace.stored_form(&file, object)));
        }
    });
});
