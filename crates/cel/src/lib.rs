//! CEL as the Kubernetes API server runs it: the same verdict on an expression, the same estimated cost, and the
//! same result.
//!
//! [`compile`] takes an expression through `syntax`, `check`, `cost` and `plan`. An [`Evaluator`] runs the resulting
//! [`Program`]. The host declares the variables and libraries in an [`Environment`], and lends its data through [`Json`].

mod check;
mod cost;
mod dependencies;
mod environment;
mod error;
mod eval;
mod functions;
mod host;
mod language;
mod library;
mod names;
mod plan;
mod query;
mod reads;
mod shortcut;
mod static_type;
mod syntax;
mod term;
mod types;

use bumpalo::Bump;
use crdcheck_order::Order;

pub use cost::UnknownSize;
pub use crdcheck_json::{Json, UniformJson, View};
pub use dependencies::{Dependencies, DependencyId, Step};
pub use environment::{Environment, Variable};
pub use error::{Error, ErrorKind, Span};
pub use eval::{Activation, COST_LIMIT, Evaluation, Evaluator, Outcome};
pub use host::{Kind, ShapeId, Shapes};
pub use language::{Language, Library, Quirk};
pub use library::quantity::{Quantity, QuantityError};
pub use library::zones::is_time_zone;
pub use names::{escape, is_reserved, unescape};
pub use query::{Completions, Description, FunctionInfo, NameInfo, complete, describe};
pub use reads::{Comparison, Read, Reads};
pub use static_type::StaticType;
pub use syntax::{MAX_DEPTH, MAX_LENGTH};
pub use term::Term;

use check::Checker;
use types::Type;

/// The type that an expression must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Expect {
    Bool,
    String,
    StringOrNull,
    Anything,
}

pub struct Compilation {
    /// The result holds in any environment that these hold in.
    pub dependencies: Dependencies,
    /// The errors are in the order of the text.
    pub result: Result<Program, Vec<Error>>,
}

pub struct Program {
    /// The server's estimate of the most that one evaluation can cost.
    pub cost: u64,
    /// A value whose size the estimate cannot bound, whatever the declared sizes. It makes the cost enormous.
    pub unknown_size: Option<UnknownSize>,
    pub reads: Reads,
    pub result_type: StaticType,
    mentions: Vec<Option<Span>>,
    plan: plan::Plan,
    shortcut: shortcut::Shortcut,
}

impl Program {
    /// Where it first names the variable that has this index in the environment.
    pub fn mention(&self, variable: usize) -> Option<Span> {
        self.mentions.get(variable).copied().flatten()
    }

    /// A bound on the cost, if it is quick to see that the result is `true` when the first variable has this value.
    pub fn surely_passes(&self, value: &impl UniformJson) -> Option<u64> {
        self.shortcut.passes(value)
    }
}

pub fn compile(text: &str, expect: Expect, environment: &Environment) -> Compilation {
    let arena = Bump::with_capacity(text.len().min(MAX_LENGTH) * 32 + 512);
    let mut checker = Checker::new(environment, &arena);
    let result = build(text, expect, &mut checker, &arena);
    Compilation { dependencies: checker.survey.finish(), result }
}

fn build<'a>(text: &'a str, expect: Expect, checker: &mut Checker<'a>, arena: &'a Bump) -> Result<Program, Vec<Error>> {
    let (root, error) = syntax::parse(text, checker.language, arena);
    if let Some(error) = error {
        return Err(vec![error]);
    }
    checker.check(root);
    if checker.errors.is_empty() {
        checker.check_literals();
    }
    match expect {
        Expect::Bool => checker.expect_result(root, &[Type::BOOL]),
        Expect::String => checker.expect_result(root, &[Type::STRING]),
        Expect::StringOrNull => checker.expect_result(root, &[Type::STRING, Type::NULL]),
        Expect::Anything => {}
    }
    if !checker.errors.is_empty() {
        checker.errors.order_by_key(|error| error.span.start);
        return Err(std::mem::take(&mut checker.errors));
    }
    let plan =
        plan::plan(root, checker.declared(), checker.language, &mut checker.types).map_err(|error| vec![*error])?;
    let cost::Estimate { cost, unknown_size } = cost::estimate(root, checker, arena);
    let reads = reads::collect(root, &checker.types);
    let shortcut = shortcut::Shortcut::new(root, checker);
    let result_type = StaticType::of_result(root.ty.get(), &mut checker.types);
    Ok(Program {
        result_type,
        cost,
        unknown_size,
        mentions: std::mem::take(&mut checker.mentions),
        reads,
        plan,
        shortcut,
    })
}
