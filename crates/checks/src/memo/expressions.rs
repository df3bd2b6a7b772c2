//! Compiled expressions that outlive an edit of their CRD.
//!
//! One is reused only if the schema gives the same answer to everything that the compiler asked of it, so reuse
//! cannot change a result.

use std::sync::{Arc, Mutex, PoisonError};

use crdcheck_cel::{Compilation, Environment, Expect, ShapeId};
use rustc_hash::FxHashMap;

/// After about this many new expressions, those that have lain unused since the last sweep are dropped.
const SWEEP_AFTER: usize = 256;
/// Types to remember for one text. More would make a look-up slower than compiling.
const MAX_VARIANTS: usize = 32;

#[derive(Default)]
pub struct Expressions(Mutex<Table>);

#[derive(Default)]
struct Table {
    by_text: FxHashMap<Box<str>, Vec<Variant>>,
    added: usize,
    compilations: usize,
}

struct Variant {
    expect: Expect,
    compilation: Arc<Compilation>,
    is_fresh: bool,
}

impl Expressions {
    pub fn compile(&self, text: &str, expect: Expect, environment: &Environment) -> Arc<Compilation> {
        self.compile_and_locate(text, expect, environment).0
    }

    /// Also gives the shape of each of the compilation's dependencies.
    pub fn compile_and_locate(
        &self,
        text: &str,
        expect: Expect,
        environment: &Environment,
    ) -> (Arc<Compilation>, Vec<Option<ShapeId>>) {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut found = Vec::with_capacity(16);
        for variant in lock().by_text.get_mut(text).into_iter().flatten().filter(|variant| variant.expect == expect) {
            if variant.compilation.dependencies.locate(environment, &mut found) {
                variant.is_fresh = true;
                return (variant.compilation.clone(), found);
            }
        }
        let compilation = Arc::new(crdcheck_cel::compile(text, expect, environment));
        lock().add(text, Variant { expect, compilation: compilation.clone(), is_fresh: true });
        compilation.dependencies.locate(environment, &mut found);
        (compilation, found)
    }

    /// How many expressions have been compiled, and how many are kept.
    pub fn counts(&self) -> (usize, usize) {
        let table = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        (table.compilations, table.by_text.values().map(Vec::len).sum())
    }
}

impl Table {
    fn add(&mut self, text: &str, variant: Variant) {
        self.compilations += 1;
        self.added += 1 + text.len() / 256;
        if self.added > SWEEP_AFTER {
            self.added = 0;
            self.by_text.retain(|_, variants| {
                // What a check still holds, it will want again after the next edit.
                variants.retain_mut(|it| Arc::strong_count(&it.compilation) > 1 || std::mem::take(&mut it.is_fresh));
                !variants.is_empty()
            });
        }
        let variants = self.by_text.entry(text.into()).or_default();
        if variants.len() == MAX_VARIANTS {
            variants.remove(0);
        }
        variants.push(variant);
    }
}
