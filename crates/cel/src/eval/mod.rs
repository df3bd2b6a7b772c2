//! The evaluator, with the server's semantics and its count of cost.

mod access;
mod build;
mod call;
mod charge;
mod data;
mod equality;
mod loops;
mod unordered;
mod value;

use std::cell::{Cell, RefCell};

use bumpalo::Bump;
use rustc_hash::FxHashMap;

pub(crate) use value::{Answer, Data, Fault, Identity, Problem, Value, no_overload};

use crate::host::NoShapes;
use crate::plan::Op;
use crate::syntax::Literal;
use crate::{Json, Language, Program, Shapes, Span, Variable};

/// The most that one evaluation may cost.
pub const COST_LIMIT: u64 = 1_000_000;

/// The server's costs do not bound time or memory: `replace` can square a string's length, and `==` looks at all of
/// a value while it is charged for the top level. These limits do.
const MAX_BYTES: usize = 128 << 20;
const MAX_STEPS: usize = 50_000_000;
const MAX_NESTING: u32 = 500;

/// The values of the variables. Use one for all the expressions that are evaluated on them.
pub struct Activation<'a> {
    shapes: &'a dyn Shapes,
    values: &'a [Option<&'a dyn Json>],
    additions: RefCell<unordered::Additions>,
}

impl<'a> Activation<'a> {
    /// The values are in the order of the environment's variables.
    pub fn new(shapes: &'a dyn Shapes, values: &'a [Option<&'a dyn Json>]) -> Activation<'a> {
        Activation { shapes, values, additions: RefCell::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evaluation {
    pub outcome: Outcome,
    pub cost: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Bool(bool),
    String(String),
    /// Neither of the above. The server allows no such program, but a `dyn` can get past its checks.
    Other,
    Error {
        message: String,
        /// The part of the expression that failed.
        span: Option<Span>,
        /// The data lacks a field or a key that the expression reads.
        is_absence: bool,
    },
    /// It went over [`COST_LIMIT`].
    TooCostly,
    /// It needs more time or memory than this evaluator allows, so the server's answer is not known.
    GaveUp,
}

/// Scratch space, reused from one evaluation to the next.
#[derive(Default)]
pub struct Evaluator {
    arena: Bump,
}

impl Evaluator {
    /// Reading a variable that has no value is an error, unless it is optional.
    pub fn evaluate(&mut self, program: &Program, variables: &[Variable], activation: &Activation) -> Evaluation {
        self.arena.reset();
        let plan = &program.plan;
        let mut machine =
            Machine::new(&self.arena, activation.shapes, &activation.additions, plan.variables, plan.constants);
        machine.declared = variables.len();
        machine.language = plan.language;
        for (slot, (variable, value)) in variables.iter().zip(activation.values).enumerate() {
            if program.mention(slot).is_some() {
                machine.variables[slot] = machine.value_of(variable, *value);
            }
        }
        let result = machine.eval(&plan.root);
        let outcome = match (machine.halt.take(), result) {
            (Some(outcome), _) => outcome,
            _ if machine.cost > COST_LIMIT => Outcome::TooCostly,
            (_, Value::Bool(value)) => Outcome::Bool(value),
            (_, Value::String(text)) => Outcome::String(text.to_owned()),
            (_, Value::Error(fault)) => {
                Outcome::Error { message: fault.message.into(), span: fault.span.get(), is_absence: fault.is_absence }
            }
            _ => Outcome::Other,
        };
        Evaluation { outcome, cost: machine.cost }
    }
}

/// Evaluates an operation that reads no variables.
pub(crate) fn with_constant<T>(op: &Op, look: impl FnOnce(Value) -> T) -> T {
    let (arena, additions) = (Bump::new(), RefCell::default());
    look(Machine::new(&arena, &NoShapes, &additions, 0, 0).eval(op))
}

pub(crate) struct Machine<'a> {
    pub arena: &'a Bump,
    pub language: Language,
    shapes: &'a dyn Shapes,
    additions: &'a RefCell<unordered::Additions>,
    variables: &'a mut [Value<'a>],
    /// How many of those are the environment's.
    declared: usize,
    /// For each variable, what its first read costs.
    owed: &'a mut [u64],
    constants: &'a mut [Option<Value<'a>>],
    /// Positions of the keys of large maps, by the map's address.
    indexes: FxHashMap<usize, FxHashMap<Identity<'a>, usize>>,
    cost: u64,
    bytes: usize,
    steps: usize,
    nesting: u32,
    /// An end that `||` and `&&` cannot outvote.
    halt: Option<Outcome>,
}

impl<'a> Machine<'a> {
    fn new(
        arena: &'a Bump,
        shapes: &'a dyn Shapes,
        additions: &'a RefCell<unordered::Additions>,
        variables: u32,
        constants: u32,
    ) -> Machine<'a> {
        Machine {
            arena,
            language: Language::NEWEST,
            shapes,
            additions,
            variables: arena.alloc_slice_fill_copy(variables as usize, Value::Null),
            declared: 0,
            owed: arena.alloc_slice_fill_copy(variables as usize, 0),
            constants: arena.alloc_slice_fill_copy(constants as usize, None),
            indexes: FxHashMap::default(),
            cost: 0,
            bytes: 0,
            steps: 0,
            nesting: 0,
            halt: None,
        }
    }

    fn value_of(&mut self, variable: &Variable, value: Option<&'a dyn Json>) -> Value<'a> {
        match value.map(|value| self.read(value, variable.shape)) {
            Some(value) if variable.is_optional => self.some(value),
            Some(value) => value,
            None if variable.is_optional => Value::Optional(None),
            None => self.error(&format!("there is no `{}`", variable.name)),
        }
    }

    pub fn charge(&mut self, cost: u64) {
        self.cost = self.cost.saturating_add(cost);
    }

    /// Loops and calls look at this. Nothing else can take long.
    pub fn is_over(&self) -> bool {
        self.cost > COST_LIMIT || self.halt.is_some()
    }

    fn stop(&mut self, outcome: Outcome) -> Problem {
        if !self.is_over() {
            self.halt = Some(outcome);
        }
        "the evaluation has ended".into()
    }

    /// Where Go panics, and the server turns that into an error.
    pub fn abort(&mut self, message: &str) -> Problem {
        self.stop(Outcome::Error { message: message.to_owned(), span: None, is_absence: false })
    }

    /// To be called before allocating in proportion to the data.
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Problem> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MAX_BYTES { Err(self.stop(Outcome::GaveUp)) } else { Ok(()) }
    }

    /// To be called before work that the cost does not count.
    pub fn work(&mut self, steps: usize) -> Result<(), Problem> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MAX_STEPS { Err(self.stop(Outcome::GaveUp)) } else { Ok(()) }
    }

    /// Runs one level of a walk over a value.
    pub fn nested<T>(&mut self, walk: impl FnOnce(&mut Self) -> Result<T, Problem>) -> Result<T, Problem> {
        self.work(1)?;
        if self.nesting == MAX_NESTING {
            return Err(self.stop(Outcome::GaveUp));
        }
        self.nesting += 1;
        let result = walk(self);
        self.nesting -= 1;
        result
    }

    #[cold]
    pub fn error(&self, message: &str) -> Value<'a> {
        self.fault(message, None, false)
    }

    #[cold]
    fn fault(&self, message: &str, span: Option<Span>, is_absence: bool) -> Value<'a> {
        let message = self.arena.alloc_str(message);
        Value::Error(self.arena.alloc(Fault { message, span: Cell::new(span), is_absence }))
    }

    /// An answer as a value. An error that has no place yet gets this one.
    fn at(&self, span: Span, answer: Answer<'a>) -> Value<'a> {
        match answer {
            Ok(Value::Error(fault)) => {
                fault.span.set(fault.span.get().or(Some(span)));
                Value::Error(fault)
            }
            Ok(value) => value,
            Err(problem) => self.fault(&problem, Some(span), false),
        }
    }

    pub fn some(&self, value: Value<'a>) -> Value<'a> {
        Value::Optional(Some(self.arena.alloc(value)))
    }

    pub fn string(&mut self, text: &str) -> Answer<'a> {
        self.reserve(text.len())?;
        Ok(Value::String(self.arena.alloc_str(text)))
    }

    pub fn list(&mut self, items: &[Value<'a>]) -> Answer<'a> {
        self.reserve(size_of_val(items))?;
        Ok(Value::List(self.arena.alloc_slice_copy(items)))
    }

    fn eval(&mut self, op: &'a Op) -> Value<'a> {
        match op {
            Op::Literal(literal) => match *literal {
                Literal::Null => Value::Null,
                Literal::Bool(value) => Value::Bool(value),
                Literal::Int(value) => Value::Int(value),
                Literal::Uint(value) => Value::Uint(value),
                Literal::Double(value) => Value::Double(value),
                Literal::String(text) => Value::String(text),
                Literal::Bytes(bytes) => Value::Bytes(bytes),
            },
            Op::String(text) => Value::String(text),
            Op::Bytes(bytes) => Value::Bytes(bytes),
            Op::Type(name) => Value::Type(name),
            Op::Constant(slot, inner) => self.constant(*slot as usize, inner),
            Op::Access(access) => self.access(access),
            Op::Logic { decisive, terms } => self.logic(*decisive, terms),
            Op::Choose(parts) => match self.eval(&parts[0]) {
                Value::Bool(holds) => self.eval(&parts[if holds { 1 } else { 2 }]),
                other => self.not_a_condition(other),
            },
            Op::Call(call) => self.call(call),
            Op::List(elements) | Op::Map(elements) | Op::Message(_, elements) => self.build(op, elements),
            Op::Loop(each) => self.each(each),
        }
    }

    fn constant(&mut self, slot: usize, op: &'a Op) -> Value<'a> {
        if let Some(Some(known)) = self.constants.get(slot) {
            return *known;
        }
        let cost = std::mem::take(&mut self.cost);
        let value = self.eval(op);
        self.cost = cost;
        if let Some(known) = self.constants.get_mut(slot) {
            *known = Some(value);
        }
        value
    }

    fn logic(&mut self, decisive: bool, terms: &'a [Op]) -> Value<'a> {
        let mut result = Value::Bool(!decisive);
        for term in terms {
            match self.eval(term) {
                Value::Bool(value) if value == decisive => return Value::Bool(decisive),
                Value::Bool(_) => {}
                _ if result.is_error() => {}
                other => result = self.not_a_condition(other),
            }
        }
        result
    }

    #[cold]
    fn not_a_condition(&self, value: Value<'a>) -> Value<'a> {
        if value.is_error() { value } else { self.error(&format!("expected a bool, found {}", value.type_name())) }
    }
}
