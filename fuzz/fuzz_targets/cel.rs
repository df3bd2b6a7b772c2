//! Any rule is compiled and costed against a field of each type, then run, completed and described.
#![no_main]

#[allow(dead_code)]
#[path = "../../crates/core/tests/checks/invariants.rs"]
mod invariants;

use crdcheck_core::code::Example;
use crdcheck_core::{Manifest, Workspace};

const SCHEMA: &str = "\
type: object
x-kubernetes-validations:
- rule: RULE
properties:
  b: {type: boolean}
  i: {type: integer}
  f: {type: number}
  s: {type: string, maxLength: 9}
  u: {type: string, nullable: true}
  by: {type: string, format: byte}
  d: {type: string, format: duration}
  t: {type: string, format: date-time}
  x: {x-kubernetes-int-or-string: true}
  l: {type: array, maxItems: 9, items: {type: integer}}
  set: {type: array, x-kubernetes-list-type: set, items: {type: string}}
  m: {type: object, maxProperties: 9, additionalProperties: {type: string}}
  o: {type: array, maxItems: 9, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [k],
    items: {type: object, required: [k], properties: {k: {type: string}, a-b: {type: integer}}}}";

const SPEC: &str = "{b: true, i: -7, f: 0.5, s: héllo, u: null, by: aGk=, d: 90s, t: '2024-02-29T12:00:00Z', x: 5%, \
    l: [3, 1, 9223372036854775807], set: [a, b], m: {a: '', b: c}, o: [{k: a, a-b: 1}, {k: b}]}";

libfuzzer_sys::fuzz_target!(|rule: &str| {
    let (crd, resource) = (Example::crd_with(SCHEMA), Example::resource_with(SPEC));
    let (before, after) = crd.split_once("RULE").unwrap();
    let quoted = serde_json::to_string(rule).unwrap();
    let mut workspace = Workspace::default();
    workspace.set_previous("old.yaml", resource.replace("-7", "8")).unwrap();
    let file = Manifest::parse("a.yaml", format!("{before}{quoted}{after}---\n{resource}"));
    invariants::check_each_fix(&workspace, &file, 1);

    let text = file.source.text();
    let cursor = text.floor_char_boundary(
        before.len() + quoted.len() - 1 - rule.bytes().map(usize::from).sum::<usize>() % quoted.len(),
    );
    assert!(text.get(crdcheck_ide::complete(&workspace, &file, cursor as u32).span.range()).is_some());
    assert!(
        crdcheck_ide::hover(&workspace, &file, cursor as u32)
            .is_none_or(|hover| text.get(hover.span.range()).is_some())
    );
});
