//! A parsed pattern, flat, so that no depth of nesting can overflow the stack.

use crate::set::CharSet;

pub(crate) const MAX_COUNT: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Assertion {
    TextStart,
    TextEnd,
    LineStart,
    LineEnd,
    WordEdge,
    NoWordEdge,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Count {
    pub min: u32,
    pub max: Option<u32>,
    pub greedy: bool,
}

pub(crate) enum Node {
    Literal { code: u32, ignore_case: bool },
    Class(CharSet),
    Assert(Assertion),
    Sequence(Vec<usize>),
    Choice(Vec<usize>),
    Repeat(usize, Count),
}

impl Node {
    /// What a node that takes exactly one character takes.
    pub fn characters(&self) -> Option<CharSet> {
        match *self {
            Self::Literal { code, ignore_case } => {
                let exact = CharSet::new(vec![(code, code)]);
                Some(if ignore_case { exact.with_all_cases() } else { exact })
            }
            Self::Class(ref set) => Some(set.clone()),
            _ => None,
        }
    }
}

/// Nodes refer to their children by index, and come after them.
pub(crate) struct Tree {
    pub nodes: Vec<Node>,
    pub root: usize,
}
