//! Completion offers only what the chosen version has.

use crdcheck_core::{KubernetesVersion, Options};

use crate::{Editor, crd};

fn offers(minor: u8, text: &str, label: &str) -> bool {
    let mut editor = Editor::new(text);
    editor.workspace.set_options(Options::default().at(KubernetesVersion::minor(minor)));
    crdcheck_ide::complete(&editor.workspace, editor.file(), editor.offset).items.iter().any(|item| item.label == label)
}

#[test]
fn each_offer_starts_with_its_version() {
    let rule = |schema: &str, rule: &str| crd(&format!("{schema}\nx-kubernetes-validations:\n  - rule: {rule}"));
    let list = "type: array\nitems: {type: string}";
    for (minor, text, label) in [
        (30, rule(list, "'true'\n    opt§"), "optionalOldSelf"),
        (31, crd("type: string").replace("storage: true", "sel§"), "selectableFields"),
        (32, rule("type: object\nproperties: {namespace: {type: string}}", "self.§"), "namespace"),
        (33, rule(list, "self.§"), "transformList"),
        (34, rule(list, "is§"), "isSemver"),
        (35, rule(list, "self.§"), "sortBy"),
        (35, rule(list, "self.§"), "distinct"),
        (35, crd("type: string\nformat: §"), "k8s-short-name"),
    ] {
        assert!(offers(minor, &text, label), "1.{minor} lacks {label}");
        assert!(!offers(minor - 1, &text, label), "the version before 1.{minor} has {label}");
    }
}
