//! The one place where the tests compile and run an expression. `self` is the object of `tables/self.json`.

use crdcheck_cel::{
    Activation, Environment, Error, Evaluation, Evaluator, Expect, Language, Library, Outcome, Program, Variable,
    compile,
};

use crate::data::{ROOT, SCHEMA};

pub const VARIABLES: [Variable; 2] = [Variable::new("self", ROOT), Variable::new("oldSelf", ROOT)];

pub fn program(text: &str) -> Result<Program, Vec<Error>> {
    let language = Language::NEWEST.without(Library::ListExtensions);
    let environment = Environment { shapes: &*SCHEMA, variables: &VARIABLES, language };
    compile(text, Expect::Bool, &environment).result
}

pub fn evaluation(text: &str) -> Evaluation {
    let program = program(text).unwrap_or_else(|errors| panic!("{text}: {}", errors[0].message));
    Evaluator::default().evaluate(&program, &VARIABLES, &Activation::new(&*SCHEMA, &[Some(&SCHEMA.value), None]))
}

pub fn outcome(text: &str) -> Outcome {
    evaluation(text).outcome
}
