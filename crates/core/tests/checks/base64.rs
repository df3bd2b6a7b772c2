//! Plain text where the server decodes base64. Quotes would hide the mistake whenever the text happens to be base64.

use crdcheck_core::Safety;

use crate::support::{NOTHING, crd, fixed, said, widget, workspace};

#[track_caller]
fn assert_only_guessed(before: &str, after: &str) {
    let schema = crd("{type: object, properties: {key: {type: string, format: byte}}}");
    let files = workspace(&[("crd.yaml", &schema), ("before.yaml", before), ("after.yaml", after)]);
    assert_eq!(fixed(&files, "before.yaml", Safety::Safe), before);
    assert_eq!(fixed(&files, "before.yaml", Safety::Unsafe), after);
    assert_eq!(said(&files, "after.yaml"), NOTHING);
}

#[test]
fn plain_text_moves_to_the_map_that_is_meant_for_it() {
    for (kind, before, after) in [
        ("Secret", "data:\n  pw: 1234\n", "stringData:\n  pw: \"1234\"\n"),
        ("Secret", "data:\n  pw: 0123\n  b: true\n", "stringData:\n  pw: \"0123\"\n  b: \"true\"\n"),
        ("Secret", "data:\n  a: YQ==\n  pw: open sesame\n", "data:\n  a: YQ==\nstringData:\n  pw: open sesame\n"),
        ("Secret", "stringData: {a: b}\ndata: {pw: 1234}\n", "stringData: {a: b, pw: \"1234\"}\n"),
        ("Secret", "data: {pw: 1234}\nstringData: {pw: b}\n", "data: {pw: MTIzNA==}\nstringData: {pw: b}\n"),
        ("ConfigMap", "binaryData:\n  port: 8080\n", "data:\n  port: \"8080\"\n"),
    ] {
        let [before, after] =
            [before, after].map(|data| format!("apiVersion: v1\nkind: {kind}\nmetadata: {{name: a}}\n{data}"));
        assert_only_guessed(&before, &after);
    }
}

#[test]
fn any_other_field_is_encoded() {
    assert_only_guessed(&widget("key: 1234"), &widget("key: MTIzNA=="));
    let service = |bundle| {
        format!(
            "apiVersion: apiregistration.k8s.io/v1\nkind: APIService\nmetadata: {{name: v1.a.io}}\nspec: {{group: a.io, \
             version: v1, groupPriorityMinimum: 1, versionPriority: 1, service: {{namespace: a, name: a}}, caBundle: {bundle}}}"
        )
    };
    assert_only_guessed(&service("true"), &service("dHJ1ZQ=="));
}

#[test]
fn the_value_of_a_secret_is_not_repeated() {
    let files = workspace(&[("a.yaml", "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\ndata: {pw: 0123}")]);
    let found = &files.check("a.yaml")[0];
    assert_eq!(found.message, "`pw` must be base64; found a number");
    assert_eq!(found.help.as_deref(), Some("plain text belongs under `stringData`"));
}
