//! Whatever a kustomization, its files and a tool's output say, each finding lies in the file that it is traced to.
//! The input is those texts in the order of `FILES`, and then the output, with a `===` line between them.
#![no_main]

#[allow(dead_code)]
#[path = "../../crates/core/tests/checks/invariants.rs"]
mod invariants;

use std::cell::RefCell;

use crdcheck_core::Workspace;
use crdcheck_project::render::{Rendering, Root, RootKind, roots};

const FILES: [&str; 3] = ["/app/kustomization.yaml", "/app/templates/a.yaml", "/app/patch.yaml"];

thread_local! {
    // Kept, since unpacking the built-in kinds takes longer than a run.
    static WORKSPACE: RefCell<Workspace> = RefCell::default();
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut texts = input.split("\n===\n").map(str::to_owned);
    WORKSPACE.with_borrow_mut(|workspace| {
        FILES.iter().for_each(|name| workspace.set(name, texts.next().unwrap_or_default()));
        let (output, read) = (texts.next().unwrap_or_default(), |name: &str| workspace.file(name).cloned());
        for file in FILES.into_iter().filter_map(read) {
            invariants::sound_findings(workspace, &file);
        }
        let chart = Root { file: "/app/Chart.yaml".to_owned(), kind: RootKind::Chart };
        for root in roots(workspace, &FILES).into_iter().chain([chart]) {
            let rendering = Rendering::new(workspace, root, output.clone(), "/app".to_owned(), &read);
            for (name, findings) in rendering.check(workspace, &read).findings {
                let text = workspace.file(&name).map_or("", |file| file.source.text());
                assert!(
                    findings.iter().all(|finding| text.get(finding.span.range()).is_some()),
                    "{name}: {findings:?}"
                );
            }
        }
    });
});
