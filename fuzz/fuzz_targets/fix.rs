//! Any file is checked, and its fixes keep the invariants. A text without `kind` is the schema of a CRD's `spec`, and
//! after a `---` line the `spec` of a resource.
#![no_main]

#[path = "../../crates/core/tests/checks/invariants.rs"]
mod invariants;

use crdcheck_core::code::Example;
use crdcheck_core::{Feature, Manifest, Options, Safety, Workspace};

thread_local! {
    // Kept, since unpacking the built-in kinds takes longer than a run.
    static WORKSPACES: [Workspace; 2] =
        [Options::default(), Options { strict: true, features: Feature::ALL.into_iter().collect() }].map(Workspace::new);
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let text = match input.split_once("\n---\n") {
        _ if input.contains("kind") => input.to_owned(),
        Some((schema, spec)) => format!("{}---\n{}", Example::crd_with(schema), Example::resource_with(spec)),
        None => Example::crd_with(input),
    };
    let file = Manifest::parse("a.yaml", text);
    WORKSPACES.with(|workspaces| {
        let workspace = &workspaces[input.len() % 2];
        if invariants::check_each_fix(workspace, &file, 6) > 0 {
            invariants::check_fixing(workspace, &file, [Safety::Safe, Safety::Unsafe][input.len() / 2 % 2]);
        }
    });
});
