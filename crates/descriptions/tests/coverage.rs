//! The descriptions fit the bundled schemas, and reach an editor.

use crdcheck_core::{Lookup, Workspace};

const POD: &str =
    "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers:\n  - name: a\n    image: b\n    ";

fn described(text: &str) -> Workspace {
    let mut workspace = Workspace::default();
    workspace.set("pod.yaml", text.to_owned());
    workspace.set_descriptions(crdcheck_descriptions::JSON.to_owned()).unwrap();
    workspace
}

fn description_at(workspace: &Workspace, word: &str) -> String {
    let offset = POD.find(word).unwrap() as u32;
    crdcheck_ide::hover(workspace, workspace.file("pod.yaml").unwrap(), offset).unwrap().card.description
}

#[test]
fn hover_describes_a_kind_a_field_and_a_field_of_a_named_type() {
    let workspace = described(POD);
    assert!(description_at(&workspace, "kind").starts_with("Pod is a collection of containers"));
    assert!(description_at(&workspace, "image").starts_with("Container image name"));
    assert!(description_at(&workspace, "spec").starts_with("Specification of the desired behavior of the pod"));
}

#[test]
fn completion_describes_a_field() {
    let workspace = described(POD);
    let offered = crdcheck_ide::complete(&workspace, workspace.file("pod.yaml").unwrap(), POD.len() as u32);
    let item = offered.items.iter().find(|item| item.label == "workingDir").unwrap();
    assert!(item.documentation.contains("working directory"), "{}", item.documentation);
}

#[test]
fn every_bundled_kind_is_described() {
    let workspace = described(POD);
    let kinds = workspace.catalog.bundled.kinds();
    assert!(kinds.len() > 50);
    for (api_version, kind) in kinds {
        let Lookup::Found { definition, .. } =
            workspace.lookup(workspace.file("pod.yaml").unwrap(), &api_version, &kind)
        else {
            panic!("{api_version} {kind} has no schema");
        };
        assert!(definition.schemas.root().description().is_some(), "add {api_version} {kind} to build.rs");
    }
}

#[test]
fn no_verdict_changes() {
    let text = format!("{POD}ports: [{{containerPort: x}}]\n    resources: {{limits: {{cpu: 1x}}}}\n    imagee: c\n");
    let mut plain = Workspace::default();
    plain.set("pod.yaml", text.clone());
    assert!(plain.check("pod.yaml").len() >= 3);
    assert_eq!(format!("{:?}", described(&text).check("pod.yaml")), format!("{:?}", plain.check("pod.yaml")));
}

#[test]
fn a_damaged_file_is_refused_and_the_schemas_stay() {
    let mut workspace = described(POD);
    for damaged in ["", "<html>", "{}", &crdcheck_descriptions::JSON[..1000]] {
        assert!(workspace.set_descriptions(damaged.to_owned()).is_err(), "{damaged}");
    }
    assert!(description_at(&workspace, "image").starts_with("Container image name"));
}

#[test]
fn the_file_names_its_licence() {
    assert!(crdcheck_descriptions::JSON[..300].contains("Apache License"));
}
