use crdcheck_regex::{Regex, Sought};

fn seek(matching: &str, avoiding: &str, lengths: (usize, usize)) -> Sought {
    Regex::seek(&[&Regex::new(matching).unwrap()], &[&Regex::new(avoiding).unwrap()], lengths.0, lengths.1)
}

#[test]
fn it_finds_a_shortest_text_that_tells_two_patterns_apart() {
    assert_eq!(seek("^[a-z_]+$", "^[a-z]+$", (0, 9)), Sought::Found("_".into()));
    assert_eq!(seek("^a|b$", "^(a|b)$", (0, 9)), Sought::Found("aa".into()));
    assert_eq!(seek("^(ab)+$", "c", (5, 9)), Sought::Found("ababab".into()));
    assert_eq!(seek(r"^\pL$", "[a-zA-Z]", (0, 9)), Sought::Found("é".into()));
}

#[test]
fn it_tells_when_there_is_none_and_when_it_cannot_tell() {
    assert_eq!(seek("^[0-9]+$", r"^\d\d*$", (0, usize::MAX)), Sought::Impossible);
    assert_eq!(seek("^a+$", "^a{1,12}$", (0, 12)), Sought::Impossible);
    assert_eq!(seek("^[ab]*a[ab]{20}$", "a[ab]{20}$", (0, usize::MAX)), Sought::GaveUp);
}
