//! CEL as the Kubernetes API server runs it: the same verdict on an expression, the same estimated cost, and the
//! same result.
//!
//! [`compile`] takes an expression through `syntax`, `check`, `cost` and `plan`. An [`Evaluator`] runs the resulting
//! [`Program`]. The host describes the type of `self` through [`Shapes`] and lends its data through [`Json`].

mod check;
mod cost;
mod error;
mod eval;
mod functions;
mod host;
mod library;
mod names;
mod places;
mod plan;
mod query;
mod reads;
mod shortcut;
mod syntax;
mod types;

use bumpalo::Bump;
use crdcheck_order::Order;

pub use cost::UnknownSize;
pub use crdcheck_json::{Json, UniformJson, View};
pub use error::{Error, ErrorKind, Span};
pub use eval::{COST_LIMIT, Evaluation, Evaluator, Outcome, Subject};
pub use host::{Kind, ShapeId, Shapes};
pub use library::quantity::{Quantity, QuantityError};
pub use names::{escape, unescape};
pub use places::{PlaceId, Places, Step};
pub use query::{Completions, Description, FunctionInfo, NameInfo, complete, describe};
pub use reads::{Read, Reads};
pub use syntax::{MAX_DEPTH, MAX_LENGTH};

use check::Checker;
use types::Type;

/// What an expression can refer to.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub shapes: &'a dyn Shapes,
    /// The shape of `self` and `oldSelf`.
    pub root: ShapeId,
    /// `oldSelf` is an optional.
    pub optional_old_self: bool,
    /// The server already holds this expression, and so allows the functions that are too recent for a new one.
    pub is_stored: bool,
}

/// The type that an expression must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Expect {
    Bool,
    String,
}

pub struct Compilation {
    /// What the result depends on. It holds for any type in which these can be located.
    pub places: Places,
    /// The errors are in the order of the text.
    pub result: Result<Program, Vec<Error>>,
}

pub struct Program {
    /// The server's estimate of the most that one evaluation can cost.
    pub cost: u64,
    /// A value whose size the estimate cannot bound, whatever the declared sizes. It makes the cost enormous.
    pub unknown_size: Option<UnknownSize>,
    /// Where it mentions `oldSelf`.
    pub old_self: Option<Span>,
    pub reads: Reads,
    plan: plan::Plan,
    shortcut: shortcut::Shortcut,
}

impl Program {
    pub fn uses_old_self(&self) -> bool {
        self.old_self.is_some()
    }

    /// A bound on the cost, if it is quick to see that evaluating a rule on this `self` gives `true`.
    pub fn surely_passes(&self, value: &impl UniformJson) -> Option<u64> {
        self.shortcut.passes(value)
    }
}

pub fn compile(text: &str, expect: Expect, environment: &Environment) -> Compilation {
    let arena = Bump::with_capacity(text.len().min(MAX_LENGTH) * 32 + 512);
    let mut checker = Checker::new(environment, &arena);
    let result = build(text, expect, &mut checker, &arena);
    Compilation { places: checker.survey.finish(), result }
}

fn build<'a>(text: &'a str, expect: Expect, checker: &mut Checker<'a>, arena: &'a Bump) -> Result<Program, Vec<Error>> {
    let (root, error) = syntax::parse(text, arena);
    if let Some(error) = error {
        return Err(vec![error]);
    }
    checker.check(root);
    if checker.errors.is_empty() {
        checker.check_literals();
    }
    checker.expect_result(root, if expect == Expect::Bool { Type::BOOL } else { Type::STRING });
    if !checker.errors.is_empty() {
        checker.errors.order_by_key(|error| error.span.start);
        return Err(std::mem::take(&mut checker.errors));
    }
    let plan = plan::plan(root, &mut checker.types).map_err(|error| vec![*error])?;
    let cost::Estimate { cost, unknown_size } = cost::estimate(root, checker, arena);
    let reads = reads::collect(root, &checker.types);
    let shortcut = shortcut::Shortcut::new(root, checker);
    Ok(Program { cost, unknown_size, old_self: checker.old_self, reads, plan, shortcut })
}
