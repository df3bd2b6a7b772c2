//! Compares crdcheck with the answers that kube-apiserver gave to the cases in `tests/recorded`.
//!
//! `CASES=TEXT` runs only the cases whose full name, `SET/ID`, contains that text.

mod case;
mod compare;
mod position;

use std::{env, thread};

use case::{Case, Set};
use crdcheck_core::{Diagnostic, Options, VersionRange, Workspace};

const FILE: &str = "case.yaml";
/// More failures than this are listed by name and fault, without their inputs.
const SHOWN_IN_FULL: usize = 3;

struct Failure {
    name: String,
    fault: String,
    details: String,
}

#[test]
fn every_case_gets_the_servers_answer() {
    let filter = env::var("CASES").unwrap_or_default();
    let mut sets = Set::all();
    for set in &mut sets {
        set.cases.retain(|case| format!("{}/{}", set.name, case.id).contains(&filter));
    }
    let total: usize = sets.iter().map(|set| set.cases.len()).sum();
    assert!(total > 0, "no case has `{filter}` in its name");

    let failures: Vec<Failure> = thread::scope(|scope| {
        let runs: Vec<_> = sets.iter().map(|set| scope.spawn(|| run(set))).collect();
        runs.into_iter().flat_map(|run| run.join().unwrap()).collect()
    });
    for (index, Failure { name, fault, details }) in failures.iter().enumerate() {
        println!("{name}: {fault}");
        if index < SHOWN_IN_FULL {
            println!("{details}");
        }
    }
    if let Some(first) = failures.first() {
        panic!(
            "{} of {total} cases differ from the server. To see one alone:\n\
             CASES={} cargo test -p crdcheck-core --test recorded",
            failures.len(),
            first.name
        );
    }
}

fn run(set: &Set) -> Vec<Failure> {
    let mut failures = Vec::new();
    for case in &set.cases {
        let name = format!("{}/{}", set.name, case.id);
        let checked = std::panic::catch_unwind(|| check(set, case));
        match checked.unwrap_or_else(|_| Err("crdcheck panicked".to_owned())) {
            Err(fault) => failures.push(Failure { name, fault, details: String::new() }),
            Ok(diagnostics) => {
                if let Some(fault) = compare::fault(case, &diagnostics) {
                    failures.push(Failure { name, fault, details: details(case, &diagnostics) });
                }
            }
        }
    }
    failures
}

/// What `crdcheck check --strict` says about the case.
fn check(set: &Set, case: &Case) -> Result<Vec<Diagnostic>, String> {
    let version: VersionRange = case.kubernetes.as_deref().map_or(Ok(VersionRange::default()), str::parse)?;
    let mut workspace = Workspace::new(Options { strict: true, ..Options::default() }.at(version.oldest()));
    if let Some(crd) = &case.crd {
        workspace.set_schema("crd.yaml", set.crd_text(crd))?;
    }
    if let Some(previous) = &case.previous {
        workspace.set_previous("previous.json", previous.clone())?;
    }
    workspace.set(FILE, case.text.clone());
    Ok(workspace.check(FILE))
}

/// The input with line numbers, the server's answer, and ours.
fn details(case: &Case, diagnostics: &[Diagnostic]) -> String {
    let mut lines = Vec::new();
    for (index, line) in case.text.lines().enumerate() {
        lines.push(format!("  {:>3} | {line:.160}", index + 1));
    }
    if let Some(crd) = &case.crd {
        lines.push(format!("  CRD: {}", if case::is_path(crd) { crd } else { "in the case itself" }));
    }
    if let Some(previous) = &case.previous {
        lines.push(format!("  previous: {previous}"));
    }
    lines.push(format!("  the server {} it", if case.server.accepted { "accepts" } else { "refuses" }));
    for cause in &case.server.causes {
        lines.push(format!("    {} {}: {}", cause.field, cause.reason, cause.message));
    }
    for warning in &case.server.warnings {
        lines.push(format!("    warning: {warning}"));
    }
    lines.push(format!("  crdcheck has {} diagnostics", diagnostics.len()));
    for diagnostic in diagnostics {
        let Diagnostic { range, severity, code, message, .. } = diagnostic;
        lines.push(format!("    line {}: {}[{code}]: {message}", range.start.line, severity.name()));
        for cause in compare::our_causes(diagnostic) {
            lines.push(format!("      {} {}", cause.field, cause.reason));
        }
    }
    lines.join("\n") + "\n"
}
