//! A rule that is over its budget: by how much, because of what, and the limits that mend it.

use crdcheck_core::{Feature, Safety};

use crate::support::*;

const HOSTS: &str = "type: object
properties:
  unread: {type: string}
  hosts:
    type: array
    items:
      type: string
x-kubernetes-validations:
  - rule: '!has(self.hosts) || self.hosts.all(host, host.contains(\".\"))'";

fn mended(text: &str) -> String {
    let mended = fixed(&workspace(&[("a.yaml", text)]), "a.yaml", Safety::Unsafe);
    assert_eq!(said(&workspace(&[("a.yaml", &mended)]), "a.yaml"), NOTHING, "{mended}");
    mended
}

#[test]
fn the_error_gives_the_factor_and_points_at_what_has_no_limit() {
    let text = crd(HOSTS);
    let [found] = &workspace(&[("a.yaml", &text)]).check("a.yaml")[..] else { panic!("expected one diagnostic") };
    assert!(found.message.ends_with("which is 32,985 times the limit of 10,000,000"), "{}", found.message);
    let related: Vec<_> = found.related.iter().map(|it| (marked(&text, it.range), &*it.message)).collect();
    assert_eq!(related, [("hosts", "this list has no `maxItems`"), ("items", "this string has no `maxLength`")]);
}

#[test]
fn the_fix_is_unsafe_and_adds_only_the_limits_that_are_needed() {
    let text = crd(HOSTS);
    assert_eq!(fixed(&workspace(&[("a.yaml", &text)]), "a.yaml", Safety::Safe), text);
    let mended = mended(&text);
    let added: Vec<_> = mended.lines().filter(|line| !text.contains(line)).map(str::trim).collect();
    assert_eq!(added, ["maxItems: 1000", "maxLength: 4096"]);
}

#[test]
fn a_limit_leaves_room_for_the_minimum() {
    assert!(mended(&crd(&HOSTS.replace("type: array", "type: array\n    minItems: 2000"))).contains("maxItems: 2000"));
}

#[test]
fn a_reserved_name_is_escaped_so_that_its_limit_counts() {
    let schema = "type: object\nrequired: [namespace]\nproperties:\n  namespace: {type: string, maxLength: 63}";
    for rule in ["(self.namespace).matches('a')", "format.dns1123Label().validate(self . namespace).hasValue()"] {
        let text = crd(&format!("{schema}\nx-kubernetes-validations:\n  - rule: {rule}"));
        assert_eq!(mended(&text), text.replace("namespace)", "__namespace__)"));
    }
}

#[test]
fn a_fault_of_the_list_does_not_hide_the_cost_of_its_items() {
    let text = crd("type: array\nx-kubernetes-list-type: set\nitems: {type: array, x-kubernetes-list-type: set,
  items: {type: integer}, x-kubernetes-validations: [{rule: 'self.all(n, n > 0)'}]}");
    assert_eq!(said(&workspace(&[("a.yaml", &text)]), "a.yaml"), ["error non-atomic-set", "error rule-cost"]);
}

#[test]
fn rules_that_fit_alone_can_be_too_much_together() {
    let rules = "\n  - rule: self.all(n, n > 0)".repeat(13);
    let text = crd(&format!("type: array\nitems: {{type: integer}}\nx-kubernetes-validations:{rules}"));
    assert_eq!(said(&workspace(&[("a.yaml", &text)]), "a.yaml"), ["error schema-cost"]);
    assert!(mended(&text).contains("maxItems: 1000"));
}

#[test]
fn a_limit_on_keys_counts_with_the_feature() {
    let said_of = |length: u32| {
        let text = crd(&format!(
            "type: object\nmaxProperties: 1000\nadditionalProperties: {{type: integer}}
x-kubernetes-property-names: {{type: string, maxLength: {length}}}
x-kubernetes-validations:\n  - rule: self.all(key, key.contains('.'))"
        ));
        said(&with_feature(workspace(&[("a.yaml", &text)]), Feature::PropertyNames), "a.yaml")
    };
    assert_eq!(said_of(63), NOTHING);
    assert_eq!(said_of(30_000), ["error rule-cost"]);
}
