//! What `cases/rules*.yaml` cannot show: the text after a fix, related locations, updates and limits.

use crdcheck_core::{Reason, Safety};

use crate::support::*;

fn with_rule(rule: &str) -> String {
    let object = "type: object\nrequired: [size]\nproperties:\n  size: {type: integer}\n  min: {type: integer}";
    crd(&format!("{object}\nx-kubernetes-validations:\n  - message: refused\n    rule: {rule}"))
}

#[test]
fn below_a_rule_only_the_values_of_a_map_have_a_type() {
    let rules = "x-kubernetes-validations: [{rule: 'true'}]";
    let text =
        crd(&format!("x-kubernetes-int-or-string: true\n{rules}\nadditionalProperties: {{type: boolean, {rules}}}"));
    let typed = text.replace("additionalProperties: {", "type: object\n              additionalProperties: {");
    for text in [text, typed] {
        assert_eq!(said(&workspace(&[("a.yaml", &text)]), "a.yaml"), ["error untyped-rule"]);
    }
}

#[test]
fn items_cannot_be_paired_even_without_a_list_type() {
    let text = crd("x-kubernetes-preserve-unknown-fields: true
items: {type: integer, x-kubernetes-validations: [{rule: self == oldSelf}]}");
    assert_eq!(said(&workspace(&[("a.yaml", &text)]), "a.yaml"), ["error misplaced-old-self"]);
}

#[test]
fn a_misspelt_name_is_mended_in_every_style_of_scalar() {
    for rule in [
        "self.NAME > 0 && self.NAME < 9",
        "'''é'' != '''' && self.NAME > 0'",
        r#""\"\u00e9\" != '' &&\tself.NAME > 0""#,
        ">-\n      true &&\n      self.NAME > 0",
        "|\n      true // a comment\n        && self.NAME > 0",
    ] {
        for line_end in ["\n", "\r\n"] {
            let [bad, good] =
                ["sise", "size"].map(|name| with_rule(&rule.replace("NAME", name)).replace('\n', line_end));
            let files = workspace(&[("a.yaml", &bad)]);
            assert_eq!(said(&files, "a.yaml"), ["error cel-unknown-name"]);
            assert_eq!(fixed(&files, "a.yaml", Safety::Unsafe), good);
        }
    }
}

#[test]
fn a_guard_is_added_in_front_of_the_whole_rule() {
    for (rule, guarded) in [
        ("'self.min > 0'", "'!has(self.min) || self.min > 0'"),
        ("'self.min > 0 ? true : false'", "'!has(self.min) || (self.min > 0 ? true : false)'"),
    ] {
        assert_eq!(fixed(&workspace(&[("a.yaml", &with_rule(rule))]), "a.yaml", Safety::Unsafe), with_rule(guarded));
    }
    // Unquoted, the `!` would start a tag.
    let mended = fixed(&workspace(&[("a.yaml", &with_rule("self.min > 0"))]), "a.yaml", Safety::Unsafe);
    assert!(mended.contains("!has(self.min) || self.min > 0"), "{mended}");
    assert_eq!(said(&workspace(&[("a.yaml", &mended)]), "a.yaml"), NOTHING);
}

#[test]
fn a_failure_has_the_authors_reason_and_path_and_points_at_the_rule() {
    let crd = with_rule("self.size > 0\n    fieldPath: .size\n    reason: FieldValueForbidden");
    let files = workspace(&[("crd.yaml", &crd), ("a.yaml", &widget("size: 0"))]);
    let [found] = &files.check("a.yaml")[..] else { panic!("expected one diagnostic") };
    assert_eq!((&*found.causes[0].field, found.causes[0].reason), ("spec.size", Reason::Forbidden));
    assert_eq!((&*found.related[0].file, marked(&crd, found.related[0].range)), ("crd.yaml", "self.size > 0"));
}

#[test]
fn a_transition_rule_runs_only_with_an_old_value() {
    let (growing, old) = (with_rule("self.size >= oldSelf.size"), widget("size: 2"));
    assert_eq!(update(&growing, &old, &widget("size: 1")), ["error rule-failed"]);
    assert_eq!(update(&growing, &old, &widget("size: 3")), NOTHING);
    let stranger = old.replace("demo", "other");
    assert_eq!(update(&growing, &stranger, &widget("size: 1")), NOTHING);
    let starts_at_zero = with_rule("oldSelf.hasValue() || self.size == 0\n    optionalOldSelf: true");
    assert_eq!(update(&starts_at_zero, &stranger, &widget("size: 1")), ["error rule-failed"]);
    assert_eq!(update(&starts_at_zero, &old, &widget("size: 1")), NOTHING);
}

#[test]
fn the_items_of_a_map_list_are_paired_by_key() {
    let crd = crd("type: array\nmaxItems: 8\nx-kubernetes-list-type: map\nx-kubernetes-list-map-keys: [k]\nitems:
  type: object
  required: [k]
  properties:
    k: {type: string}
    v: {type: integer, x-kubernetes-validations: [{rule: self == oldSelf}]}");
    let old = widget("[{k: a, v: 1}, {k: b, v: 2}]");
    assert_eq!(update(&crd, &old, &widget("[{k: c, v: 9}, {k: b, v: 2}, {k: a, v: 1}]")), NOTHING);
    assert_eq!(update(&crd, &old, &widget("[{k: b, v: 1}]")), ["error rule-failed"]);
}

#[test]
fn only_a_false_rule_on_an_unchanged_value_is_ratcheted() {
    let old = widget("size: 0");
    assert_eq!(update(&with_rule("self.size > 0"), &old, &old), ["warning rule-failed"]);
    assert_eq!(update(&with_rule("self.size > 0"), &old, &widget("size: 0\nmin: 1")), ["error rule-failed"]);
    assert_eq!(update(&with_rule("self.size > oldSelf.size"), &old, &old), ["error rule-failed"]);
    assert_eq!(update(&with_rule("1 / self.size > 0"), &old, &old), ["error rule-error"]);
}

#[test]
fn the_newest_functions_are_only_for_a_stored_rule() {
    let sorting = with_rule("'[self.size, 1].sort()[0] == 1'");
    assert_eq!(update(&sorting, &with_rule("'true'"), &sorting), ["error cel-unknown-name"]);
    assert_eq!(update(&sorting, &sorting, &sorting), NOTHING);
}

#[test]
fn a_rule_is_compiled_once_for_any_number_of_resources() {
    let resources = vec![widget("size: 1"); 50].join("---\n");
    let files = workspace(&[("crd.yaml", &with_rule("self.size > 0")), ("a.yaml", &resources)]);
    assert!(files.check("a.yaml").iter().all(|found| !found.code.starts_with("rule-")));
    assert_eq!(said(&files, "crd.yaml"), NOTHING);
    assert_eq!(files.memo().counts(), (1, 1));
}

#[test]
fn a_run_away_rule_is_stopped() {
    let crd = crd("type: array\nmaxItems: 1000\nitems: {type: integer}\nx-kubernetes-validations:
  - rule: self.all(a, self.all(b, a == b))
  - rule: 'false'");
    let files = workspace(&[("crd.yaml", &crd), ("a.yaml", &widget(&format!("{:?}", [1; 1000])))]);
    assert_eq!(said(&files, "crd.yaml"), NOTHING);
    assert_eq!(said(&files, "a.yaml"), ["error rule-error"]);
}
