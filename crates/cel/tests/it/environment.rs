//! The variables and the language are the host's to choose.

use crdcheck_cel::{
    Activation, Environment, ErrorKind, Evaluator, Expect, Language, Library, Outcome, Shapes, Variable, View, compile,
};

use crate::data::{ROOT, SCHEMA};
use crate::support::VARIABLES;

fn environment(variables: &[Variable], language: Language) -> Environment<'_> {
    Environment { shapes: &*SCHEMA, variables, language }
}

/// A variable of some string type, which is not that of `self`.
fn text_variable(name: &'static str) -> Variable {
    let fields = SCHEMA.field_names(ROOT).into_iter().filter_map(|field| SCHEMA.field(ROOT, field));
    let mut strings = fields.filter(|&shape| SCHEMA.kind(shape) == crdcheck_cel::Kind::String);
    Variable::new(name, strings.next().unwrap())
}

#[test]
fn any_number_of_variables_can_be_declared() {
    let variables = [text_variable("a"), text_variable("b"), Variable { is_optional: true, ..text_variable("c") }];
    let environment = environment(&variables, Language::NEWEST);
    let text = "[a, b].all(x, x.size() == 1) && a + b == 'xy' && !c.hasValue()";
    let program = compile(text, Expect::Bool, &environment).result.unwrap();
    let values = [Some(&View::Str("x") as _), Some(&View::Str("y") as _), None];
    let evaluation = Evaluator::default().evaluate(&program, &variables, &Activation::new(&*SCHEMA, &values));
    assert_eq!(evaluation.outcome, Outcome::Bool(true));
    assert!(compile("self == a", Expect::Bool, &environment).result.is_err());
}

#[test]
fn none_need_be() {
    let program = compile("[1].all(x, x > 0)", Expect::Bool, &environment(&[], Language::NEWEST)).result.unwrap();
    let evaluation = Evaluator::default().evaluate(&program, &[], &Activation::new(&*SCHEMA, &[]));
    assert_eq!(evaluation.outcome, Outcome::Bool(true));
}

#[test]
fn a_function_needs_its_library() {
    for (library, text) in [
        (Library::Regex, "'a'.find('a') == 'a'"),
        (Library::Strings, "'a'.trim() == 'a'"),
        (Library::Optional, "optional.of(1) != null"),
        (Library::OptionalLists, "[1].first().hasValue()"),
        (Library::Lists, "[1].isSorted()"),
        (Library::Sets, "sets.contains([1], [1])"),
        (Library::Urls, "isURL('/')"),
        (Library::Quantity, "isQuantity('1')"),
        (Library::Network, "isCIDR('')"),
        (Library::Semver, "isSemver('')"),
        (Library::Format, "format.named('uri').hasValue()"),
        (Library::TwoVariableLoops, "[1].all(i, x, i < x)"),
        (Library::ListExtensions, "[1].sortBy(x, x) == [1]"),
    ] {
        assert!(compile(text, Expect::Bool, &environment(&[], Language::NEWEST)).result.is_ok(), "{text}");
        let errors = compile(text, Expect::Bool, &environment(&[], Language::NEWEST.without(library))).result.err();
        let first = errors.map(|errors| errors[0].kind.clone());
        assert!(matches!(first, Some(ErrorKind::Unavailable { library: lacking, .. }) if lacking == library), "{text}");
    }
}

#[test]
fn a_compilation_holds_only_where_the_same_is_declared() {
    let compilation = compile("self == oldSelf", Expect::Bool, &environment(&VARIABLES, Language::NEWEST));
    let holds = |variables: &[Variable], language| {
        compilation.dependencies.locate(&environment(variables, language), &mut Vec::new())
    };
    let [new, old] = VARIABLES;
    assert!(holds(&[new, old], Language::NEWEST));
    assert!(!holds(&[new, old], Language::NEWEST.without(Library::Sets)));
    assert!(!holds(&[new], Language::NEWEST));
    assert!(!holds(&[new, Variable { is_optional: true, ..old }], Language::NEWEST));
    assert!(!holds(&[new, Variable { name: "other", ..old }], Language::NEWEST));
    assert!(!holds(&[new, text_variable("oldSelf")], Language::NEWEST));
}
