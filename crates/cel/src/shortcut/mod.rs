//! A quick way to find that a rule passes.
//!
//! Most rules only test which fields are set and compare strings and integers, and most values pass them. Here that
//! is done with static types, no errors and only a bound on the cost. For anything else there is no answer, and the
//! evaluator decides.

mod build;
mod run;

use crdcheck_regex::Regex;

use crate::Kind;
use crate::functions::Function;

/// More than any macro is charged for a round.
const LOOP_COST: u64 = 32;
/// The same for `all` and `exists`, which build no list.
const QUANTIFIER_COST: u64 = 4;
const MAX_VARIABLES: usize = 8;

pub(crate) struct Shortcut {
    root: Test,
    /// Of all the operations, once each.
    cost: u64,
}

enum Test {
    Unsupported,
    Constant(bool),
    Read(FieldChain),
    Has(FieldChain, Box<str>, Kind),
    Not(Box<Test>),
    Logic {
        decisive: bool,
        terms: Box<[Test]>,
    },
    Choose(Box<[Test; 3]>),
    Same(Box<[Test; 2]>),
    Integers(Function, Box<[Integer; 2]>),
    Strings(Function, Box<[Text; 2]>),
    Among(Text, Box<[Box<str>]>),
    /// With the length of the pattern.
    Matches(Text, Box<Regex>, usize),
    /// `exists`, which `true` decides, or `all`.
    Quantify {
        decisive: bool,
        each: Box<Each>,
    },
}

enum Integer {
    Constant(i64),
    Read(FieldChain),
    Size(FieldChain, Kind),
    Sum(Box<[Integer; 2]>),
    Choose(Box<(Test, [Integer; 2])>),
    Count(Box<Each>),
}

enum Text {
    Constant(Box<str>),
    Read(FieldChain),
}

struct Each {
    list: FieldChain,
    slot: usize,
    body: Test,
    /// Of one round.
    cost: u64,
}

struct FieldChain {
    slot: usize,
    steps: Vec<Step>,
}

enum Step {
    Field(Box<str>),
    Item(usize),
}
