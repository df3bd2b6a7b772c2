//! The first line is a pattern and the rest a text. The ways to match agree, and every range lies in its string.
#![no_main]

use crdcheck_regex::Regex;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (pattern, text) = input.split_once('\n').unwrap_or((input, ""));
    match Regex::new(pattern) {
        Err(error) => assert!(pattern.get(error.span).is_some()),
        Ok(regex) => {
            assert_eq!(regex.is_match(text), regex.find(text).is_some());
            assert!(regex.find_iter(text).take(8).all(|range| text.get(range).is_some()));
            assert!(regex.example(1, 12).is_none_or(|example| regex.is_match(&example)));
        }
    }
});
