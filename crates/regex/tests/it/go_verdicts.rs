//! Compares with Go itself. `tests/record/main.go` writes the answers; `GO_VERDICTS` names a larger recording.

use crdcheck_regex::Regex;

type Case = (String, Option<Vec<(String, Vec<(usize, usize)>)>>);

#[test]
fn agrees_with_go() {
    let committed = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/record/verdicts.jsonl");
    let recording = std::fs::read_to_string(std::env::var("GO_VERDICTS").as_deref().unwrap_or(committed)).unwrap();
    assert!(recording.lines().count() > 500);
    let mut differences = Vec::new();
    for line in recording.lines() {
        let (pattern, searches): Case = serde_json::from_str(line).unwrap();
        match (Regex::new(&pattern), searches) {
            (Ok(regex), Some(searches)) => {
                for (text, expected) in searches {
                    let found: Vec<_> = regex.find_iter(&text).map(|found| (found.start, found.end)).collect();
                    if found != expected || regex.is_match(&text) == expected.is_empty() {
                        differences.push(format!("{pattern:?} on {text:.40?}: {found:?}, not {expected:?}"));
                    }
                }
                assert!(regex.example(1, 6).is_none_or(|example| regex.is_match(&example)), "{pattern:?}");
            }
            (Err(error), None) => assert!(pattern.get(error.span).is_some(), "{pattern:?}"),
            (ours, _) => differences.push(format!("{pattern:?}: {ours:?}")),
        }
    }
    assert!(differences.is_empty(), "{} differ:\n{:.3000}", differences.len(), differences.join("\n"));
}
