//! The compiled rules of a kind, in a table beside its schemas.

use std::sync::{Arc, OnceLock};

use crdcheck_cel::Compilation;
use crdcheck_model::Schema;
use crdcheck_yaml::NodeId;

/// For one set of schemas under one set of options.
#[derive(Default)]
pub struct Programs(OnceLock<Box<[OnceLock<CompiledRules>]>>);

impl Programs {
    /// The rules of a schema, compiled on first use.
    #[inline]
    pub fn of(&self, schema: Schema, compile: impl FnOnce() -> CompiledRules) -> &CompiledRules {
        let table = self.0.get_or_init(|| (0..schema.set.count()).map(|_| OnceLock::new()).collect());
        table[schema.id.index()].get_or_init(compile)
    }
}

pub struct CompiledRules {
    pub list: Box<[CompiledRule]>,
    /// A message sees `oldSelf` only if one of the rules uses it.
    pub uses_old_self: bool,
}

pub struct CompiledRule {
    /// Its entry in `x-kubernetes-validations`.
    pub entry: NodeId,
    pub optional_old_self: bool,
    pub compilation: Arc<Compilation>,
}
