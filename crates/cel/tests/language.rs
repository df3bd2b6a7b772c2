//! Expressions with the outcome and the estimate that kube-apiserver 1.34 gives them. `self` is the string `a,b`.

use crdcheck_cel::{
    Environment, Error, ErrorKind, Evaluator, Expect, Kind, MAX_DEPTH, MAX_LENGTH, Outcome, Program, ShapeId, Shapes,
    Subject, View, compile,
};

/// A string of at most 100 bytes.
struct Text;

impl Shapes for Text {
    fn kind(&self, _: ShapeId) -> Kind {
        Kind::String
    }

    fn field(&self, _: ShapeId, _: &str) -> Option<ShapeId> {
        None
    }

    fn field_names(&self, _: ShapeId) -> Vec<&str> {
        Vec::new()
    }

    fn element(&self, _: ShapeId) -> Option<ShapeId> {
        None
    }

    fn is_nullable(&self, _: ShapeId) -> bool {
        false
    }

    fn list_keys(&self, _: ShapeId) -> &[Box<str>] {
        &[]
    }

    fn max_size(&self, _: ShapeId) -> u64 {
        100
    }

    fn max_key_size(&self, _: ShapeId) -> u64 {
        0
    }
}

fn program(text: &str) -> Result<Program, Vec<Error>> {
    let environment = Environment { shapes: &Text, root: ShapeId(0), optional_old_self: false, is_stored: false };
    compile(text, Expect::Bool, &environment).result
}

fn evaluation(text: &str, value: &str) -> crdcheck_cel::Evaluation {
    let program = program(text).unwrap_or_else(|errors| panic!("{text}: {}", errors[0].message));
    Evaluator::default().evaluate(&program, &Subject::new(&Text, ShapeId(0), &View::Str(value), None), false)
}

fn outcome(text: &str) -> Outcome {
    evaluation(text, "a,b").outcome
}

/// The lines of one section of `expressions.txt`, which the live tests put to the server too.
fn section(name: &str) -> Vec<&'static str> {
    let after = include_str!("expressions.txt").lines().skip_while(|line| line.strip_prefix("# ") != Some(name));
    let lines: Vec<_> = after.skip(1).take_while(|line| !line.starts_with('#')).filter(|it| !it.is_empty()).collect();
    assert!(!lines.is_empty(), "no section {name}");
    lines
}

#[test]
fn these_are_true() {
    section("true").into_iter().for_each(|text| assert_eq!(outcome(text), Outcome::Bool(true), "{text}"));
}

#[test]
fn these_fail_when_run() {
    section("error").into_iter().for_each(|text| assert!(matches!(outcome(text), Outcome::Error { .. }), "{text}"));
}

#[test]
fn these_do_not_compile() {
    section("refused").into_iter().for_each(|text| assert!(program(text).is_err(), "{text}"));
}

#[test]
fn estimates() {
    for (text, cost) in [
        ("true", 0),
        ("self == 'a'", 2),
        ("self.contains(self)", 102),
        ("self.matches('^[a-z]+$')", 23),
        ("self.split(',').all(part, true)", 322),
        ("isIP(self) ? isQuantity(self) : isURL(self)", 22),
    ] {
        assert_eq!(program(text).unwrap().cost, cost, "{text}");
    }
    let text = "(string(1) + 'a').size() > 0";
    let Some(crdcheck_cel::UnknownSize::Value(span)) = program(text).unwrap().unknown_size else {
        panic!("has a bound")
    };
    assert_eq!(&text[span.range()], "string(1)");
}

#[test]
fn a_call_whose_last_argument_fails_is_charged() {
    let cost = |text: &str| evaluation(&format!("{text}.size() > 0"), "a").cost;
    assert_eq!(cost("'a'.split(',', int(self))"), cost("'a'.split(string(int(self)), 1)"));
    assert_eq!(cost("['a'].join(string(int(self)))"), cost("string(int(self))") + 1);
}

#[test]
fn an_optional_is_charged_again_only_if_its_value_is_read() {
    let cost = |body: &str| evaluation(&format!("optional.of(self).optMap(text, {body}).hasValue()"), "a").cost;
    assert_eq!(cost("self == 'a' || text == 'a'"), cost("self == 'a'"));
    assert!(cost("text == 'a'") > cost("self == 'a'"));
}

/// Each way to nest, `depth` times over.
fn nestings(depth: usize) -> Vec<String> {
    let forms = [
        ("(", "true", ")", ""),
        ("[", "1", "]", " != []"),
        ("{1:", "1", "}", " != {}"),
        ("dyn(", "1", ")", " == 1"),
        ("optional.of(", "1", ")", ".hasValue()"),
        ("[1].all(a,", "true", ")", ""),
        ("[0].map(a,", "1", ")", " != []"),
        ("[0][", "0", "]", " == 0"),
        ("true?true:", "true", "", ""),
        ("!(", "true", ")", ""),
        ("", "1", "+1", " > 0"),
        ("", "self", ".trim()", " != ''"),
        ("", "dyn(1)", ".a", " == 1"),
        ("", "dyn(1)", "[0]", " == 1"),
        ("", "[1]", ".map(a,[a])", " != []"),
    ];
    forms
        .iter()
        .map(|(open, core, close, end)| [&open.repeat(depth), *core, &close.repeat(depth), end].concat())
        .collect()
}

#[test]
fn any_depth_fits_the_stack_that_wasm_has() {
    let run = || {
        for text in [100, 240, 248].into_iter().flat_map(nestings).filter(|text| program(text).is_ok()) {
            assert!(matches!(outcome(&text), Outcome::Bool(_) | Outcome::Error { .. }), "{text}");
        }
        assert!(nestings(50).iter().all(|text| program(text).is_ok()));
        for text in [MAX_DEPTH as usize + 1, 5_000, 50_000].into_iter().flat_map(nestings) {
            assert!(program(&text).is_err_and(|errors| matches!(errors[0].kind, ErrorKind::Limit)), "{}", &text[..40]);
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn a_long_flat_expression_is_fine_up_to_the_limit() {
    let chain = |length: usize| format!("{}true", "true&&".repeat((length - 4) / 6));
    assert_eq!(outcome(&chain(MAX_LENGTH)), Outcome::Bool(true));
    assert_eq!(outcome(&format!("{}true", "!".repeat(50_000))), Outcome::Bool(true));
    assert!(program(&chain(MAX_LENGTH + 6)).is_err_and(|errors| matches!(errors[0].kind, ErrorKind::Limit)));
}

#[test]
fn a_string_cannot_grow_without_bound() {
    let wide = format!("'{}'", "a".repeat(1000));
    assert_eq!(outcome(&format!("self{} != ''", format!(".replace('', {wide})").repeat(3))), Outcome::GaveUp);
}
