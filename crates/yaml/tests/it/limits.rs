use crdcheck_yaml::limits::{MAX_DEPTH, MAX_ERRORS, MAX_FILE_ERRORS};

use crate::{at, parse};

fn limit(text: &str) -> Option<String> {
    let tree = parse(text);
    tree.documents()
        .flat_map(|document| document.errors())
        .find(|error| error.is_limit)
        .map(|error| error.message.clone())
}

#[test]
fn nesting_is_limited_in_every_style() {
    let styles: [fn(usize) -> String; 5] = [
        |depth| "- ".repeat(depth),
        |depth| "[".repeat(depth) + &"]".repeat(depth),
        |depth| "{\"a\":".repeat(depth) + "1" + &"}".repeat(depth),
        |depth| (0..depth).map(|level| format!("{:level$}a:\n", "")).collect(),
        |depth| format!("- &a {}\n- {}*a", "[".repeat(250) + &"]".repeat(250), "- ".repeat(depth - 251)),
    ];
    for nest in styles {
        assert_eq!(limit(&nest(MAX_DEPTH as usize)), None);
        assert!(limit(&nest(MAX_DEPTH as usize + 1)).unwrap().contains("500 levels"));
    }
    for opener in ["[", "{", "- ", "? ", "[a: ", "{\"a\":["] {
        assert!(limit(&opener.repeat(200_000)).is_some());
    }
}

#[test]
fn aliases_cannot_multiply_without_end() {
    let level = |n: usize| format!("l{n}: &l{n} [{}]\n", format!("*l{}, ", n - 1).repeat(9));
    let bomb = |levels| format!("l0: &l0 x\n{}", (1..=levels).map(level).collect::<String>());
    assert_eq!(limit(&bomb(3)), None);
    assert!(limit(&bomb(30)).unwrap().contains("kubectl allows"));
    assert!(limit(&format!("{}---\n", bomb(3)).repeat(4000)).unwrap().contains("limit of"));
    let long = format!("a: &a {}\nb: [{}]", "x".repeat(1 << 20), "*a, ".repeat(200));
    assert!(limit(&long).unwrap().contains("128 MiB"));
}

#[test]
fn errors_are_capped() {
    assert_eq!(parse(&"a: 1\nb\n".repeat(1000)).document(0).errors().len(), MAX_ERRORS);
    assert!(limit(&"[\n---\n".repeat(MAX_FILE_ERRORS + 5)).unwrap().contains("syntax errors"));
}

#[test]
fn a_huge_map_keeps_the_last_of_each_key() {
    let tree = parse(&(0..200_000).map(|n| format!("k{}: {n}\n", n % 100_000)).collect::<String>());
    assert_eq!((at(&tree, "").len(), at(&tree, "k7").as_i64()), (100_000, Some(100_007)));
}
