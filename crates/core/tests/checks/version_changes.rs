//! What differs between versions in CRDs and their resources, beyond the recorded verdicts: our wording and fixes,
//! and the versions of which there is no server to ask.

use crdcheck_core::{KubernetesVersion, Options, Safety, Workspace};

use crate::support::*;

const NEWER: [&str; 1] = ["warning refused-by-newer-version"];

fn at(minor: u8, files: &[(&str, &str)]) -> Workspace {
    let mut workspace = workspace(files);
    workspace.set_options(Options::default().at(KubernetesVersion::minor(minor)));
    workspace
}

fn of_crd(minor: u8, text: &str) -> Vec<String> {
    said(&at(minor, &[("crd.yaml", text)]), "crd.yaml")
}

fn of_resource(minor: u8, schema: &str, spec: &str) -> Vec<String> {
    said(&at(minor, &[("crd.yaml", &crd(schema)), ("a.yaml", &widget(spec))]), "a.yaml")
}

fn with_rule(rule: &str) -> String {
    format!(
        "type: object
properties:
  namespace: {{type: string, maxLength: 9}}
  name: {{type: string, maxLength: 9}}
  sizes: {{type: array, maxItems: 9, items: {{type: integer}}}}
required: [namespace, name, sizes]
x-kubernetes-validations:
  - rule: {rule}"
    )
}

#[test]
fn what_is_too_new_names_the_first_version_that_accepts_it() {
    for (minor, schema, subject) in [
        (30, with_rule("sets.contains(self.sizes, [1])"), "`sets.contains`"),
        (31, with_rule("isIP(self.name)"), "`isIP`"),
        (31, with_rule("type(self.?name) == optional_type"), "`optional_type`"),
        (32, with_rule("self.namespace != ''"), "`namespace` as the name of a field"),
        (33, with_rule("self.sizes.all(i, size, i < size)"), "`all` with two variables"),
        (34, with_rule("isSemver(self.name)"), "`isSemver`"),
        (35, with_rule("self.sizes.sortBy(size, -size) == [1]"), "`sortBy`"),
        (30, with_rule("self.name.matches('(?<n>a)')"), "`(?<name>…)` in a pattern"),
        (34, "type: string\npattern: \\p{Letter}".to_owned(), "`\\p{Letter}` in a pattern"),
    ] {
        let text = crd(&schema);
        let found = at(minor - 1, &[("crd.yaml", &text)]).check("crd.yaml");
        assert_eq!(found[0].message, format!("{subject} needs Kubernetes 1.{minor}"));
        assert_eq!(of_crd(minor, &text), NOTHING, "{schema}");
    }
}

#[test]
fn an_older_spelling_is_a_safe_fix() {
    let pattern = |text: &str| format!("type: string\npattern: '{text}'");
    for (new, old) in [
        (
            with_rule("self.namespace != self.namespace + 'a'"),
            with_rule("self.__namespace__ != self.__namespace__ + 'a'"),
        ),
        (with_rule("self.sizes.first().hasValue()"), with_rule("self.sizes[?0].hasValue()")),
        (with_rule("self.name.matches('(?<n>a)')"), with_rule("self.name.matches('(?P<n>a)')")),
        (pattern(r"(?<n>\p{Letter}[\P{^greek}])"), pattern(r"(?P<n>\p{L}[\P{^Greek}])")),
    ] {
        assert_eq!(fixed(&at(29, &[("crd.yaml", &crd(&new))]), "crd.yaml", Safety::Safe), crd(&old));
        assert_eq!(of_crd(29, &crd(&old)), NOTHING);
    }
}

#[test]
fn a_stored_rule_has_a_library_one_version_sooner() {
    let text = crd(&with_rule("isSemver(self.name)"));
    let updated = |minor| {
        let mut files = at(minor, &[("crd.yaml", &text)]);
        files.set_previous("old.yaml", text.clone()).unwrap();
        said(&files, "crd.yaml")
    };
    assert_eq!(updated(33), NOTHING);
    assert_eq!(updated(32), ["error cel-unknown-name"]);
}

#[test]
fn list_extensions_compile_cost_and_run() {
    let schema =
        with_rule("self.sizes.distinct().size() == 2 && self.sizes.reverse().slice(0, 2).sort() == lists.range(2)");
    assert_eq!(of_crd(35, &crd(&schema)), NOTHING);
    assert_eq!(of_resource(35, &schema, "{namespace: a, name: a, sizes: [1, 0, 1]}"), NOTHING);
    assert_eq!(of_resource(35, &schema, "{namespace: a, name: a, sizes: [0, 1, 1]}"), ["error rule-failed"]);
    assert!(of_crd(35, &crd(&schema.replace("maxItems: 9", "maxItems: 9000"))).contains(&"error rule-cost".to_owned()));
}

#[test]
fn a_rule_that_is_too_new_still_judges_resources() {
    let spec = "{namespace: a, name: a, sizes: []}";
    assert_eq!(of_resource(29, &with_rule("isSemver(self.name)"), spec), ["error rule-failed"]);
}

#[test]
fn name_formats_come_to_defaults_and_then_to_resources() {
    let schema = "type: string\nformat: k8s-short-name";
    assert_eq!(of_resource(34, schema, "a.b"), NEWER);
    assert_eq!(of_resource(35, schema, "a.b"), ["error format-mismatch"]);
    assert_eq!(of_resource(35, schema, "a-b"), NOTHING);
    assert_eq!(of_crd(34, &crd(schema)), ["warning unknown-format"]);
    assert_eq!(of_crd(35, &crd(schema)), NOTHING);
    assert!(of_crd(33, &crd(&format!("{schema}\ndefault: a.b"))).contains(&NEWER[0].to_owned()));
}

#[test]
fn a_number_must_fit_its_format() {
    for (schema, fitting, unfit) in [
        ("type: integer\nformat: int32", "-2147483648", "2147483648"),
        ("type: number\nformat: float", "3.4e38", "3.5e38"),
    ] {
        assert_eq!(of_resource(36, schema, fitting), NOTHING);
        assert_eq!(of_resource(35, schema, unfit), NEWER);
        assert_eq!(of_resource(36, schema, unfit), ["error out-of-range"]);
        assert_eq!(of_crd(36, &crd(&format!("{schema}\ndefault: {unfit}"))), ["error out-of-range"]);
    }
    assert_eq!(of_resource(36, "type: integer", "9223372036854775807"), NOTHING);
    assert_eq!(of_resource(36, "type: number\nformat: int32", "2147483648"), NOTHING);
    assert_eq!(of_resource(36, "x-kubernetes-int-or-string: true\nformat: int32", "2147483648"), NOTHING);
}

#[test]
fn a_bound_that_does_not_fit_refuses_every_value() {
    for schema in ["type: integer\nformat: int32\nmaximum: 4294967295", "type: integer\nminimum: 0.5"] {
        assert_eq!(of_crd(35, &crd(schema)), NEWER);
        assert_eq!(of_resource(35, schema, "1"), NOTHING);
        assert_eq!(of_crd(36, &crd(schema)), ["warning impossible-bounds"]);
        assert_eq!(of_resource(36, schema, "1"), ["error out-of-range"]);
    }
}

#[test]
fn a_format_on_the_wrong_type_is_ignored_with_a_warning() {
    let schema = "type: boolean\nformat: date";
    assert_eq!(of_crd(35, &crd(schema)), NOTHING);
    assert_eq!(of_crd(36, &crd(schema)), ["warning unknown-format"]);
    assert_eq!(of_crd(36, &crd("type: integer\nformat: int64")), NOTHING);
    assert_eq!(of_resource(35, schema, "'2024-02-29'"), NOTHING);
    assert_eq!(of_resource(36, schema, "'2024-02-29'"), ["error wrong-type"]);
}

#[test]
fn a_fixed_schema_takes_no_example() {
    let branches = crd("x-kubernetes-int-or-string: true\nanyOf: [{type: integer, example: 1}, {type: string}]");
    assert_eq!(of_crd(35, &branches), NEWER);
    assert_eq!(of_crd(36, &branches), ["error not-structural"]);
    let plain = crd("type: string");
    let spec_line = plain.lines().rfind(|line| line.trim() == "spec:").unwrap();
    let metadata = spec_line.replace("spec:", "metadata: {type: object, example: {}}");
    let metadata = plain.replace(spec_line, &format!("{metadata}\n{spec_line}"));
    assert_eq!(of_crd(35, &metadata), NEWER);
    assert_eq!(of_crd(36, &metadata), ["error invalid-root"]);
}

#[test]
fn status_gains_observed_generation() {
    let text = crd("type: string") + "status: {observedGeneration: 1, conditions: [{observedGeneration: 1}]}\n";
    assert_eq!(of_crd(34, &text), ["error unknown-field"; 2]);
    assert_eq!(of_crd(35, &text), NOTHING);
}

#[test]
fn an_update_may_keep_too_many_selectable_fields() {
    let selecting = |names: &str| {
        let fields: Vec<_> = names.chars().map(|name| format!("{{jsonPath: .spec.{name}}}")).collect();
        let map = crd("type: object\nadditionalProperties: {type: string}");
        let line = map.lines().find(|line| line.trim() == "storage: true").unwrap();
        let list = line.replace("storage: true", &format!("selectableFields: [{}]", fields.join(", ")));
        map.replace(line, &format!("{line}\n{list}"))
    };
    let updated = |minor, names| {
        let mut files = at(minor, &[("crd.yaml", &selecting(names))]);
        files.set_previous("old.yaml", selecting("abcdefghi")).unwrap();
        said(&files, "crd.yaml")
    };
    assert_eq!(updated(34, "abcdefghi"), ["error invalid-selectable-field"]);
    assert_eq!(updated(35, "abcdefghi"), NOTHING);
    assert_eq!(updated(35, "abcdefghj"), ["error invalid-selectable-field"]);
    assert_eq!(of_crd(30, &selecting("abcdefghi")), ["warning ignored-keyword"]);
}
