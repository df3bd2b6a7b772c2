//! Where YAML 1.1 reads a key or a value differently from how it is written, the diagnostic says so.

use crdcheck_core::Safety;

use crate::support::{crd, fixed, widget, workspace};

const SCHEMA: &str = "\
type: object
properties:
  'y': {type: integer}
  country: {type: string}
  mode: {type: integer, maximum: 200}
  switch: {x-kubernetes-preserve-unknown-fields: true, enum: [on]}
  names: {type: array, items: {type: string}}
  flags: {type: array, x-kubernetes-list-type: set, items: {type: boolean}}
  lists: {type: object, additionalProperties: {type: array, items: {type: integer}}}
";

/// The message of the only diagnostic, and its help after a `|`.
#[track_caller]
fn said(text: &str) -> String {
    let found = workspace(&[("crd.yaml", &crd(SCHEMA)), ("a.yaml", text)]).check("a.yaml");
    assert_eq!(found.len(), 1, "{found:#?}");
    found[0].help.iter().fold(found[0].message.clone(), |message, help| format!("{message} | {help}"))
}

#[test]
fn a_key_is_explained() {
    assert_eq!(
        said("apiVersion: v1\nkind: Namespace\nmetadata: {name: a, labels: {n: 1}}"),
        "`false` must be a string; found the number `1` (YAML 1.1 reads the key `n` as `false`) \
         | write \"1\" to keep it a string"
    );
    for (spec, why) in [
        ("off: 1", "(YAML 1.1 reads the key `off` as `false`)"),
        ("lists: {010: [a]}", "(YAML 1.1 reads the key `010` as octal, which is `8`)"),
        ("lists: {1e3: {}}", "(YAML 1.1 reads the key `1e3` as `1000`)"),
        ("lists: {y: [], on: []}", "| YAML 1.1 reads the key `on` as `true`"),
    ] {
        assert!(said(&widget(spec)).contains(why), "{}", said(&widget(spec)));
    }
}

#[test]
fn a_value_is_explained() {
    for (spec, why) in [
        ("country: no", "| YAML 1.1 reads `no` as `false`; write \"no\" to keep it a string"),
        ("country: 1.10", "| YAML 1.1 reads `1.10` as `1.1`;"),
        ("mode: 0400", "found `0400` | YAML 1.1 reads `0400` as octal, which is `256`"),
        ("mode: 1e3", "found `1e3` | YAML 1.1 reads `1e3` as `1000`"),
        ("names: [~]", "found null (YAML 1.1 reads `~` as `null`)"),
        ("flags: [yes, on]", "YAML 1.1 reads `on` as `true`"),
        ("switch: 'on'", "must be `true` (written `on`); found `on`"),
    ] {
        assert!(said(&widget(spec)).contains(why), "{}", said(&widget(spec)));
    }
}

#[test]
fn what_is_read_as_it_is_written_needs_no_word() {
    for spec in ["country: True", "mode: 400", "names: [null]", "names:\n-", "'n': 1", "false: 1"] {
        assert!(!said(&widget(spec)).contains("YAML"), "{spec}");
    }
}

#[test]
fn a_declared_field_that_is_read_as_a_boolean_gets_its_quotes() {
    let files = workspace(&[("crd.yaml", &crd(&format!("{SCHEMA}required: ['y']"))), ("a.yaml", &widget("y: 1"))]);
    assert_eq!(files.check("a.yaml").len(), 1);
    assert_eq!(fixed(&files, "a.yaml", Safety::Safe), widget("\"y\": 1"));
}
