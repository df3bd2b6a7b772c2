//! Work that is worth keeping from one check to the next. A key holds all that its answer depends on, so the memo
//! never changes a result.

mod definitions;
mod expressions;
mod programs;

pub(crate) use programs::{CompiledRule, CompiledRules, Programs};

#[derive(Default)]
pub struct Memo {
    pub(crate) expressions: expressions::Expressions,
    pub(crate) definitions: definitions::Definitions,
}

impl Memo {
    /// How many expressions have been compiled, and how many are kept.
    pub fn counts(&self) -> (usize, usize) {
        self.expressions.counts()
    }
}
