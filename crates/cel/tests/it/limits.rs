//! Expressions that are very deep, very long, or make very large values.

use crdcheck_cel::{ErrorKind, MAX_DEPTH, MAX_LENGTH, Outcome};

use crate::support::{outcome, program};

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
        ("", "self.text", ".trim()", " != ''"),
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
    assert_eq!(outcome(&format!("self.text{} != ''", format!(".replace('', {wide})").repeat(3))), Outcome::GaveUp);
}
