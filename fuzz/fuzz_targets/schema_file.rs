//! Any text is refused as a catalog's file, or can judge a resource. The resource's `spec` may follow a `---` line.
#![no_main]

#[allow(dead_code)]
#[path = "../../crates/core/tests/checks/invariants.rs"]
mod invariants;

use std::cell::RefCell;

use crdcheck_core::code::Example;
use crdcheck_core::{Manifest, Reference, Referrer, Workspace};

thread_local! {
    // Kept, since unpacking the built-in kinds takes longer than a run.
    static WORKSPACE: RefCell<Workspace> = RefCell::default();
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (schema, spec) = input.split_once("\n---\n").unwrap_or((input, "{}"));
    let reference = Reference { address: "/widget.json".to_owned(), referrer: Referrer::Modeline };
    let text = format!("# yaml-language-server: $schema=widget.json\n{}", Example::resource_with(spec));
    let file = Manifest::parse("/a.yaml", text);
    WORKSPACE.with_borrow_mut(|workspace| {
        let is_usable = workspace.set_referenced(&reference, Ok(Some(schema.to_owned()))).is_ok();
        let findings = invariants::sound_findings(workspace, &file);
        if spec == "{}" {
            assert_eq!(findings.iter().any(|finding| finding.code.name == "schema-limit"), !is_usable, "{findings:?}");
        }
    });
});
