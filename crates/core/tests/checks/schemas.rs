//! Which CRD governs a resource.

use crate::support::*;

const STRING: &str = "type: string";
const INTEGER: &str = "type: integer";

#[test]
fn the_metadata_in_a_default_is_judged_as_the_server_keeps_it() {
    let crd = crd("type: object\nx-kubernetes-embedded-resource: true
properties: {metadata: {type: object, properties: {creationTimestamp: {type: string}}}}
default: {apiVersion: v1, kind: Pod, metadata: {creationTimestamp: null}}");
    assert_eq!(said(&workspace(&[("crd.yaml", &crd)]), "crd.yaml"), NOTHING);
}

#[test]
fn a_default_within_a_default_is_not_looked_for_in_the_resource() {
    let inner = "{type: object, properties: {size: {type: integer, default: 1}}}";
    let crd = crd(&format!("type: array\ndefault: [{{a: {{}}}}]\nitems: {{type: object, properties: {{a: {inner}}}}}"));
    assert_eq!(said(&workspace(&[("crd.yaml", &crd), ("a.yaml", &widget("null"))]), "a.yaml"), NOTHING);
}

#[test]
fn editing_a_crd_rechecks_its_resources() {
    let mut files = workspace(&[("a.yaml", &widget("1"))]);
    assert_eq!(said(&files, "a.yaml"), ["warning unknown-kind"]);
    files.set("crd.yaml", crd(INTEGER));
    assert_eq!(said(&files, "a.yaml"), NOTHING);
    files.set("crd.yaml", crd(STRING));
    assert_eq!(said(&files, "a.yaml"), ["error wrong-type"]);
    files.remove("crd.yaml");
    assert_eq!(said(&strict(files), "a.yaml"), ["error unknown-kind"]);
}

#[test]
fn an_unknown_kind_is_said_once_per_file() {
    let text = [widget("1"), widget("2"), widget("3").replace("Widget", "Gadget")].join("---\n");
    assert_eq!(said(&workspace(&[("a.yaml", &text)]), "a.yaml"), ["warning unknown-kind"; 2]);
}

#[test]
fn the_nearest_of_two_different_crds_wins_with_a_warning() {
    let (one, near, far) = (widget("1"), crd(INTEGER), crd(STRING));
    let files =
        workspace(&[("b/crd.yaml", &far), ("a/crds/crd.yaml", &near), ("a/x/one.yaml", &one), ("b/one.yaml", &one)]);
    assert_eq!(said(&files, "a/x/one.yaml"), ["warning ambiguous-crd"]);
    assert_eq!(said(&files, "b/one.yaml"), ["warning ambiguous-crd", "error wrong-type"]);

    let copy = format!("# a copy\n{}", crd("{type: integer}"));
    assert_eq!(said(&workspace(&[("a.yaml", &near), ("b.yaml", &copy), ("one.yaml", &one)]), "one.yaml"), NOTHING);
    assert_eq!(said(&workspace(&[("a.yaml", &far), ("one.yaml", &format!("{one}---\n{near}"))]), "one.yaml"), NOTHING);
}

#[test]
fn a_workspace_crd_comes_before_a_supplied_one() {
    let mut files = workspace(&[("a.yaml", &widget("1"))]);
    files.set_schema("supplied.yaml", crd(STRING)).unwrap();
    assert_eq!(said(&files, "a.yaml"), ["error wrong-type"]);
    files.set("crd.yaml", crd(INTEGER));
    assert_eq!(said(&files, "a.yaml"), NOTHING);
    assert!(files.set_schema("other.yaml", "a: b".into()).is_err());
}

#[test]
fn a_broken_crd_does_not_flood_its_resources() {
    let resource = widget("a: 1\nb: 2\nc: 3");
    for schema in [
        "type: object\nproperteis: {a: {type: integer}}",
        "type: object\nproperties: {a: {}}",
        "type: object\nproperties: {a",
    ] {
        assert_eq!(
            said(&workspace(&[("crd.yaml", &crd(schema)), ("a.yaml", &resource)]), "a.yaml"),
            ["warning broken-crd"],
            "{schema}"
        );
    }
    let misnamed = crd(STRING).replace("widgets.example.com", "widgets");
    assert_eq!(said(&workspace(&[("crd.yaml", &misnamed), ("a.yaml", &resource)]), "a.yaml"), ["error wrong-type"]);
}

#[test]
fn versions_must_be_served_and_may_be_deprecated() {
    let with = |crd: String, resource: String| said(&workspace(&[("crd.yaml", &crd), ("a.yaml", &resource)]), "a.yaml");
    assert_eq!(with(crd(INTEGER), widget("1").replace("/v1", "/v2")), ["error unserved-version"]);
    assert_eq!(with(crd(INTEGER).replace("served: true", "served: false"), widget("1")), ["error unserved-version"]);
    assert_eq!(
        with(crd(INTEGER).replace("served: true", "served: true\n      deprecated: true"), widget("1")),
        ["warning deprecated-version"]
    );
}

#[test]
fn the_stored_form_has_defaults_and_no_unknown_fields() {
    let schema = "type: object\nproperties:\n  size: {type: integer, default: 3}\n  name: {type: string}";
    let files = workspace(&[("crd.yaml", &crd(schema)), ("a.yaml", &widget("name: null\nother: 1"))]);
    let file = files.file("a.yaml").unwrap();
    assert_eq!(files.stored_form(file, file.object(0)).unwrap(), widget("size: 3"));
}

#[test]
fn a_crd_too_large_to_apply_is_measured_as_json() {
    let described = |indent: usize, lines: usize| {
        let text = crd(&format!(
            "type: string\ndescription: |\n{}",
            format!("{}{}\n", " ".repeat(indent), "x".repeat(98)).repeat(lines)
        ));
        said(&workspace(&[("crd.yaml", &text)]), "crd.yaml")
    };
    assert_eq!(described(100, 2610), NOTHING);
    assert_eq!(described(2, 2630), ["warning too-large-to-apply"]);
}
