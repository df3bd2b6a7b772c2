//! What has been worked out about each definition, for as long as that definition exists.

use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use crdcheck_model::{Definition, Options, SharedDefinition};
use rustc_hash::FxHashMap;

use super::programs::Programs;

#[derive(Default)]
pub struct Definitions(Mutex<Table>);

#[derive(Default)]
struct Table {
    /// By the definition's address, which cannot be reused while the entry holds a weak reference to it.
    entries: FxHashMap<(usize, Options), Arc<Prepared>>,
    /// The length at which to drop the entries of definitions that are gone.
    sweep_at: usize,
}

/// Each part is filled in on first use.
pub struct Prepared {
    definition: Weak<Definition>,
    pub is_usable: OnceLock<bool>,
    pub programs: Programs,
}

impl Definitions {
    pub fn prepared(&self, definition: &SharedDefinition, options: Options) -> Arc<Prepared> {
        let mut table = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if table.entries.len() >= table.sweep_at {
            table.entries.retain(|_, prepared| prepared.definition.strong_count() > 0);
            table.sweep_at = 2 * table.entries.len() + 1;
        }
        let blank = || {
            let definition = Arc::downgrade(definition);
            Arc::new(Prepared { definition, is_usable: OnceLock::new(), programs: Programs::default() })
        };
        table.entries.entry((Arc::as_ptr(definition).addr(), options)).or_insert_with(blank).clone()
    }
}
