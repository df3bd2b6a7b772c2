use std::fmt::Write;

use crdcheck_diagnostics::Code;
use rustc_hash::FxHashSet;

use super::GROUPS;
use crate::workspace::{Safety, Workspace};

fn codes_in(text: &str) -> Vec<&'static str> {
    let mut workspace = Workspace::default();
    workspace.set("example.yaml", text.to_owned());
    workspace.check("example.yaml").iter().map(|diagnostic| diagnostic.code).collect()
}

#[test]
fn each_bad_example_raises_its_code_and_each_good_one_nothing() {
    let mut faults = Vec::new();
    for code in Code::all() {
        let Some([bad, good]) = code.example.files().map(|files| files.map(|text| codes_in(&text))) else { continue };
        if bad != [code.name] || !good.is_empty() {
            faults.push(format!("{}: the bad example raises {bad:?}, the good one {good:?}", code.name));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_fixes_of_a_bad_example_cure_it() {
    for code in Code::all() {
        let Some([bad, _]) = code.example.files() else { continue };
        let mut workspace = Workspace::default();
        workspace.set("example.yaml", bad);
        let fixed = workspace.fix("example.yaml", Safety::Unsafe).unwrap();
        if fixed.applied > 0 {
            assert!(!codes_in(&fixed.text).contains(&code.name), "{} is left in:\n{}", code.name, fixed.text);
        }
    }
}

#[test]
fn names_are_unique() {
    let mut seen = FxHashSet::default();
    Code::all().for_each(|code| assert!(seen.insert(code.name), "{} is declared twice", code.name));
}

/// The text of `docs/rules.md`.
fn reference() -> String {
    let mut text = String::from(
        "# Rules\n\n<!-- Generated from the checks: UPDATE=1 cargo test -p crdcheck-core reference -->\n\n\
         An error means that the server refuses the file. `crdcheck explain CODE` prints one entry, and\n\
         [configuration](configuration.md) shows how to change a severity or ignore a code.\n",
    );
    for (heading, codes) in GROUPS {
        let _ = write!(text, "\n## {heading}\n");
        for code in *codes {
            let _ = write!(text, "\n### {}\n\n{}", code.name, code.markdown());
        }
    }
    text
}

#[test]
fn the_reference_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/rules.md");
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(path, reference()).unwrap();
    }
    let is_current = std::fs::read_to_string(path).is_ok_and(|text| text == reference());
    assert!(is_current, "run: UPDATE=1 cargo test -p crdcheck-core reference");
}
