//! Runs every line of `tables/*.txt`, whose README describes the format.

use std::fs;
use std::path::Path;

use crdcheck_cel::{ErrorKind, Outcome};

use crate::support::{outcome, program};

const MARKS: [char; 2] = ['«', '»'];

#[test]
fn every_line_has_its_outcome() {
    let (mut count, mut faults) = (0, Vec::new());
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tables")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "txt") {
            continue;
        }
        for (index, line) in fs::read_to_string(&path).unwrap().lines().enumerate() {
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            count += 1;
            let (expected, marked) = line.split_once(' ').unwrap();
            let expected = (expected.to_owned(), marked.trim_start().to_owned());
            let found = observe(&expected.1, expected.0.starts_with("cost="));
            if found != expected {
                let name = path.file_name().unwrap().display();
                faults.push(format!("{name}:{}\n  expected {line}\n  found    {:<9} {}", index + 1, found.0, found.1));
            }
        }
    }
    assert!(count > 0, "there are no tables");
    assert!(faults.is_empty(), "{} of {count} lines differ:\n{}", faults.len(), faults.join("\n"));
}

/// The outcome and the expression, as a table would write them.
fn observe(marked: &str, wants_cost: bool) -> (String, String) {
    let mut text = marked.replace(MARKS, "");
    let result = match program(&text) {
        Ok(program) if wants_cost => format!("cost={}", program.cost),
        Ok(_) => match outcome(&text) {
            Outcome::Bool(value) => value.to_string(),
            Outcome::Error { .. } => "error".to_owned(),
            other => format!("{other:?}"),
        },
        Err(errors) => {
            if marked.contains(MARKS) {
                let range = errors[0].span.range();
                text.insert(range.end, MARKS[1]);
                text.insert(range.start, MARKS[0]);
            }
            name_of(&errors[0].kind).to_owned()
        }
    };
    (result, text)
}

fn name_of(kind: &ErrorKind) -> &'static str {
    match kind {
        ErrorKind::Syntax => "syntax",
        ErrorKind::Limit => "limit",
        ErrorKind::UnknownField(_) => "field",
        ErrorKind::UnknownName(_) | ErrorKind::Unavailable { .. } => "name",
        ErrorKind::Type => "type",
        ErrorKind::Constant | ErrorKind::Instantiation => "constant",
    }
}
