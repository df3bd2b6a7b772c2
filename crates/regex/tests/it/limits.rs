use crdcheck_regex::Regex;

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    open.repeat(depth) + inner + &close.repeat(depth)
}

#[test]
fn nesting_stops_where_go_stops() {
    for (open, inner, close, deepest) in [
        ("(", "a", ")", 999),
        ("(", "ab", ")", 999),
        ("(", "a.", ")", 998),
        ("(?:", "a", ")*", 999),
        ("(a", "b", ")", 500),
    ] {
        assert!(Regex::new(&nested(open, inner, close, deepest)).is_ok(), "{open}{inner}{close}");
        assert!(Regex::new(&nested(open, inner, close, deepest + 1)).is_err(), "{open}{inner}{close}");
    }
}

#[test]
fn size_stops_where_go_stops() {
    assert!(Regex::new(&"a{1000}".repeat(3355)).is_ok());
    assert!(Regex::new(&"a{1000}".repeat(3356)).is_err());
}

#[test]
fn groups_that_go_flattens_need_no_stack() {
    let regex = Regex::new(&format!("^{}", nested("(?:.", "b", ")", 50_000))).unwrap();
    assert!(regex.is_match(&("a".repeat(50_000) + "b")));
}

#[test]
fn a_full_table_changes_no_answer_in_any_thread() {
    let regex = Regex::new("a[ab]{12}$").unwrap();
    std::thread::scope(|scope| {
        for parity in 0..2 {
            let regex = &regex;
            scope.spawn(move || {
                for number in (parity..1 << 14).step_by(2) {
                    let text = format!("{number:014b}").replace('1', "a").replace('0', "b");
                    assert_eq!(regex.is_match(&text), number >> 12 & 1 == 1, "{text}");
                }
            });
        }
    });
}

#[test]
fn a_pattern_that_backtracking_never_finishes_is_answered() {
    assert_eq!(Regex::new("(a*)*b").unwrap().find(&"a".repeat(50_000)), None);
}
