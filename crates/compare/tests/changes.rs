//! Each line of `changes.txt` is a verdict, an old schema for `spec` and a new one.

use std::sync::Arc;

use crdcheck_compare::{BreakDiagnostic, compare};
use crdcheck_core::{Manifest, Workspace};
use crdcheck_diagnostics::Example;

fn breaks(old: &str, new: &str) -> Vec<BreakDiagnostic> {
    let file = |name, schema| Arc::new(Manifest::parse(name, Example::crd_with(schema)));
    compare(&Workspace::default(), file("old.yaml", old), file("new.yaml", new))
}

fn verdict(old: &str, new: &str) -> String {
    let word = |found: &BreakDiagnostic| match (found.diagnostic.code, &found.witness) {
        ("breaking-change", Some(witness)) if witness.previous.is_some() => "update".to_owned(),
        ("breaking-change", Some(_)) => "breaks".to_owned(),
        ("possible-break", None) => "unsure".to_owned(),
        (code, _) => format!("{code}: {}", found.diagnostic.message),
    };
    let words: Vec<String> = breaks(old, new).iter().map(word).collect();
    if words.is_empty() { "silent".to_owned() } else { words.join("+") }
}

#[test]
fn each_change_gets_its_verdict() {
    let mut faults = Vec::new();
    for line in include_str!("changes.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let line = line.replace("RULES", "x-kubernetes-validations").replace("LIST", "x-kubernetes-list");
        let (expected, schemas) = line.split_once(' ').unwrap();
        // `[[a => b]]` is `a` in the old schema and `b` in the new one.
        let side = |is_old: bool| {
            let mut pieces = schemas.split("[[");
            let first = pieces.next().unwrap().to_owned();
            pieces.fold(first, |text, piece| {
                let (edit, rest) = piece.rsplit_once("]]").unwrap();
                let (old, new) = edit.split_once("=>").unwrap();
                text + if is_old { old } else { new }.trim() + rest
            })
        };
        let found = verdict(&side(true), &side(false));
        if found != expected {
            faults.push(format!("{found}, not {line}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_break_is_marked_on_the_new_line_and_relates_the_old_one() {
    let found = breaks("type: integer\nmaximum: 10", "description: x\ntype: integer\nmaximum: 5");
    let [BreakDiagnostic { diagnostic, witness: Some(witness) }] = &found[..] else { panic!("{found:?}") };
    assert_eq!(diagnostic.message, "`spec` must now be at most 5");
    assert_eq!((&*diagnostic.file, diagnostic.range.start.line), ("new.yaml", 22));
    assert_eq!((&*diagnostic.related[0].file, diagnostic.related[0].range.start.line), ("old.yaml", 21));
    assert!(diagnostic.help.as_ref().unwrap().contains("ratcheting spares stored objects"));
    assert_eq!(witness.yaml(), "apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: example\nspec: 6\n");
}

#[test]
fn a_comment_accepts_one_break() {
    let new = "type: integer\nminimum: 1\nmaximum: 5 # crdcheck: ignore breaking-change -- nobody has more";
    let messages: Vec<_> = breaks("type: integer", new).into_iter().map(|found| found.diagnostic.message).collect();
    assert_eq!(messages, ["`spec` must now be at least 1"]);
}

#[test]
fn sizes_that_no_object_could_have_end_in_a_warning() {
    let nested = |most| {
        let list = |items: String| format!("{{type: array, minItems: 10000, items: {items}}}");
        list(list(list(format!("{{type: string, maxLength: {most}}}"))))
    };
    assert_eq!(verdict(&nested(9), &nested(5)), "unsure");
    assert_eq!(verdict("{type: string}", "{type: string, maxLength: 9000000000000}"), "unsure");
}
