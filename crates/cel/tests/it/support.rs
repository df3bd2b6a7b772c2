//! The one place where the tests compile and run an expression. `self` is the object of `tables/self.json`.

use crdcheck_cel::{Environment, Error, Evaluation, Evaluator, Expect, Outcome, Program, Subject, compile};

use crate::data::{ROOT, SCHEMA};

pub fn program(text: &str) -> Result<Program, Vec<Error>> {
    let environment = Environment { shapes: &*SCHEMA, root: ROOT, optional_old_self: false, is_stored: false };
    compile(text, Expect::Bool, &environment).result
}

pub fn evaluation(text: &str) -> Evaluation {
    let program = program(text).unwrap_or_else(|errors| panic!("{text}: {}", errors[0].message));
    Evaluator::default().evaluate(&program, &Subject::new(&*SCHEMA, ROOT, &SCHEMA.value, None), false)
}

pub fn outcome(text: &str) -> Outcome {
    evaluation(text).outcome
}
