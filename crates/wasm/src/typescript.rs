//! Generates the package's types. They are committed, so that building the package needs no native build.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use crdcheck_core::{Diagnostic, Feature, Summary};
use crdcheck_ide::{KindInFile, OldestVersion, SchemaRoot};
use ts_rs::{TS, TypeVisitor};

use crate::checker::ide::types::{Action, Completions, Hover, OutlineItem, RuleCost, SchemaField};

#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only the types that derive `TS` have a path; the others are TypeScript's own.
        if T::output_path().is_some() && !self.0.contains_key(&T::ident()) {
            self.0.insert(T::ident(), format!("{}export {}", T::docs().unwrap_or_default(), T::decl()));
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn types_are_current() {
    let mut declarations = Declarations::default();
    declarations.visit::<Diagnostic>();
    declarations.visit::<Feature>();
    declarations.visit::<Summary>();
    declarations.visit::<Action>();
    declarations.visit::<Completions>();
    declarations.visit::<KindInFile>();
    declarations.visit::<Hover>();
    declarations.visit::<OutlineItem>();
    declarations.visit::<RuleCost>();
    declarations.visit::<SchemaField>();
    declarations.visit::<OldestVersion>();
    declarations.visit::<SchemaRoot>();

    const COMMAND: &str = "UPDATE=1 cargo test -p crdcheck-wasm --features typescript";
    let mut text = format!("// Generated from the Rust types: {COMMAND}\n");
    for line in declarations.0.values().flat_map(|declaration| [""].into_iter().chain(declaration.lines())) {
        text += line.trim_end();
        text.push('\n');
    }

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../web/package/src/types.ts");
    if env::var_os("UPDATE").is_some() {
        fs::write(&path, &text).unwrap();
    }
    assert!(fs::read_to_string(&path).unwrap() == text, "types.ts is out of date; run {COMMAND}");
}
