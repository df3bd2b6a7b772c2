use crdcheck_regex::Regex;

#[test]
fn examples_are_short_and_readable() {
    for (pattern, min, max, expected) in [
        ("^[a-z]([-a-z0-9]*[a-z0-9])?$", 0, 63, Some("a")),
        ("^[a-z]([-a-z0-9]*[a-z0-9])?$", 3, 63, Some("aaa")),
        (r"^\d+(ms|s)$", 0, usize::MAX, Some("1s")),
        ("^https?://", 9, 20, Some("http://aa")),
        (r"^a\b.\bb$", 0, 9, Some("a-b")),
        (r"\.io$", 5, 5, Some("aa.io")),
        (r"^\p{Greek}$", 0, 1, Some("Ͱ")),
        ("^a{5}$", 0, 4, None),
        ("a^b", 0, usize::MAX, None),
        ("^a*$", usize::MAX, usize::MAX, None),
    ] {
        assert_eq!(Regex::new(pattern).unwrap().example(min, max).as_deref(), expected, "{pattern}");
    }
}

#[test]
fn errors_mark_the_fault() {
    for (pattern, marked, message) in [
        ("^(?!é)b", "(?!", "lookahead"),
        ("é.{1,1024}$", "{1,1024}", "at most 1000"),
        (r"([a-z]{1,63}\.){1,127}", "{1,127}", "multiply"),
        ("[aé-b]", "é-b", "backwards"),
        (r"a\u0041", r"\u", r"\x{"),
        (r"\p{Alnum}+", r"\p{Alnum}", "category or script"),
        ("(a(b)", "(", "never closed"),
    ] {
        let error = Regex::new(pattern).unwrap_err();
        assert_eq!(&pattern[error.span.clone()], marked);
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn a_lazy_loop_inside_a_greedy_one_stops_where_go_stops() {
    assert_eq!(Regex::new(r"(\P{Lu}*?)+\d").unwrap().find("k1ab1"), Some(0..2));
}
