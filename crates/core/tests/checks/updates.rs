//! With a stored object, a check is an update.

use crate::support::*;

#[test]
fn an_unchanged_invalid_value_passes() {
    let crd = crd(SIZE_SCHEMA);
    assert_eq!(update(&crd, &widget("size: big\nname: a"), &widget("size: big\nname: b")), NOTHING);
    assert_eq!(update(&crd, &widget("size: big"), &widget("size: bigger")), ["error wrong-type"]);
    assert_eq!(update(&crd, &widget("name: a"), &widget("name: a")), NOTHING);
    assert_eq!(update(&crd, &widget("name: a"), &widget("name: b")), ["error missing-field"]);
}

#[test]
fn the_stored_object_is_found_by_name_and_namespace() {
    let (crd, new) = (crd(SIZE_SCHEMA), widget("size: big"));
    let within = |namespace| new.replace("demo", &format!("demo\n  namespace: {namespace}"));
    let both = |a, b| format!("{}---\n{}", within(a), within(b));
    assert_eq!(update(&crd, &within("prod"), &within("prod")), NOTHING);
    assert_eq!(update(&crd, &within("prod"), &within("test")), ["error wrong-type"]);
    assert_eq!(update(&crd, &within("prod"), &new), NOTHING);
    assert_eq!(update(&crd, &both("prod", "prod"), &new), NOTHING);
    assert_eq!(update(&crd, &both("default", "prod"), &new), NOTHING);
    assert_eq!(update(&crd, &both("prod", "test"), &new), ["error wrong-type"]);
    assert_eq!(update(&crd, &new.replace("demo", "other"), &new), ["error wrong-type"]);
}

#[test]
fn malformed_embedded_metadata_is_not_read_from_storage() {
    let list = crd("type: array\nitems: {type: object, maxProperties: 1, x-kubernetes-embedded-resource: true,
  x-kubernetes-preserve-unknown-fields: true}");
    let pod = |metadata: &str| widget(&format!("[{{apiVersion: v1, kind: Pod, metadata: {metadata}}}]"));
    assert_eq!(update(&list, &pod("{name: a, annotations: false}"), &pod("{name: a}")), NOTHING);
    let managed = |extra| pod(&format!("{{managedFields: [{{manager: a, operation: Update{extra}}}]}}"));
    assert_eq!(update(&list, &managed(""), &managed(", fieldsType: ''")), NOTHING);
    assert_eq!(update(&list, &pod("{name: b}"), &pod("{name: a}")).len(), 1);
}

#[test]
fn items_are_paired_only_by_all_their_keys() {
    let items = "items: {type: object, required: [k], properties: {k: {type: string}, v: {type: integer}}}";
    let map = crd(&format!("type: array\nx-kubernetes-list-type: map\nx-kubernetes-list-map-keys: [k]\n{items}"));
    let (old, new) = (widget("[{k: a, v: x}]"), widget("[{k: b}, {k: a, v: x}]"));
    assert_eq!(update(&map, &old, &new), NOTHING);
    assert_eq!(update(&crd(&format!("type: array\n{items}")), &old, &new), ["error wrong-type"]);
    assert_eq!(update(&map, &widget("[{}]"), &widget("[{}, {k: a}]")), ["error missing-field"]);
}

#[test]
fn a_crd_keeps_its_scope_and_its_stored_versions() {
    let old = crd("type: string");
    assert_eq!(update(&old, &old, &crd("type: integer")), NOTHING);
    assert_eq!(update(&old, &old, &old.replace("Namespaced", "Cluster")), ["error immutable-field"]);
    assert_eq!(update(&old, &old, &old.replace("name: v1", "name: v2")), ["error immutable-field"]);
}
