//! Several CRDs of one kind, and kinds that have none.

use crdcheck_core::{Lookup, Workspace};

use crate::support::{configured, crd, said, widget, workspace};

fn crd_of(type_name: &str) -> String {
    crd(&format!("type: {type_name}"))
}

/// The files of the CRD that governs a file's widgets, and of its rival.
fn taken_and_rival(files: &Workspace, name: &str) -> (String, Option<String>) {
    let file = files.file(name).unwrap();
    let object = file.objects().next().unwrap();
    let Lookup::Found { definition, rivals } = files.lookup(file, object.api_version, object.kind) else {
        panic!("{name} has no schema");
    };
    (definition.schemas.source.name.clone(), rivals.map(|rivals| rivals[1].source.name.clone()))
}

fn two_channels() -> Workspace {
    workspace(&[
        ("/repo/config/standard/crd.yaml", &crd_of("string")),
        ("/repo/config/experimental/crd.yaml", &crd_of("integer")),
        ("/repo/examples/a.yaml", &widget("1")),
        ("/repo/config/experimental/a.yaml", &widget("1")),
    ])
}

#[test]
fn the_warning_tells_the_two_crds_apart() {
    let files = two_channels();
    let tie = &files.check("/repo/examples/a.yaml")[0];
    assert!(tie.message.ends_with("the one in `experimental` is used, not the one in `standard`"), "{}", tie.message);
    assert!(tie.help.as_ref().unwrap().starts_with("they are equally near"));
    let beside = &files.check("/repo/config/experimental/a.yaml")[0];
    assert!(beside.help.as_ref().unwrap().starts_with("the nearer one is used"));
}

#[test]
fn naming_a_crd_chooses_it_even_where_another_is_nearer() {
    let mut of_config = configured(two_channels(), "/repo", "version: 1");
    of_config.set_config_schema("/repo", "/repo/config/standard/crd.yaml", crd_of("string")).unwrap();
    let mut of_flag = two_channels();
    of_flag.set_schema("/repo/config/standard/crd.yaml", crd_of("string")).unwrap();
    for files in [of_config, of_flag] {
        assert_eq!(said(&files, "/repo/examples/a.yaml"), ["error wrong-type"]);
        assert_eq!(said(&files, "/repo/config/experimental/a.yaml"), ["error wrong-type"]);
    }
}

#[test]
fn of_two_named_crds_the_nearer_wins_and_else_the_first() {
    let mut files = two_channels();
    files.set_schema("/repo/config/standard/crd.yaml", crd_of("string")).unwrap();
    files.set_schema("/repo/config/experimental/crd.yaml", crd_of("integer")).unwrap();
    assert_eq!(said(&files, "/repo/examples/a.yaml"), ["error wrong-type"]);
    assert!(said(&files, "/repo/config/experimental/a.yaml").is_empty());
}

#[test]
fn an_unsaved_edit_of_a_named_crd_counts() {
    let mut files = two_channels();
    files.set_schema("/repo/config/standard/crd.yaml", crd_of("string")).unwrap();
    files.set("/repo/config/standard/crd.yaml", crd_of("number"));
    assert!(said(&files, "/repo/examples/a.yaml").is_empty());
}

#[test]
fn among_many_copies_the_nearest_and_the_nearest_that_differs_are_found() {
    let mut files = configured(workspace(&[]), "", "exclude: [clusters/c3/**]");
    for cluster in 0..9 {
        files.set(&format!("clusters/c{cluster}/crds/crd.yaml"), crd_of("string"));
        files.set(&format!("clusters/c{cluster}/apps/a.yaml"), widget("a"));
    }
    let of = |name: &str| format!("clusters/{name}/crd.yaml");
    assert_eq!(taken_and_rival(&files, "clusters/c5/apps/a.yaml"), (of("c5/crds"), None));

    files.set(&of("c3/crds"), crd_of("integer"));
    assert_eq!(taken_and_rival(&files, "clusters/c5/apps/a.yaml"), (of("c5/crds"), None));

    files.set(&of("c7/crds"), crd_of("integer"));
    files.set(&of("c1/crds/old"), crd_of("boolean"));
    assert_eq!(taken_and_rival(&files, "clusters/c5/apps/a.yaml"), (of("c5/crds"), Some(of("c7/crds"))));

    files.remove(&of("c5/crds"));
    assert_eq!(taken_and_rival(&files, "clusters/c5/apps/a.yaml"), (of("c0/crds"), Some(of("c7/crds"))));
}

#[test]
fn an_excluded_crd_is_named_as_the_cause_and_never_offered_as_a_guess() {
    let misspelt = widget("a").replace("Widget", "Widgte");
    let files = workspace(&[("crds/crd.yaml", &crd_of("string")), ("a.yaml", &widget("a")), ("b.yaml", &misspelt)]);
    assert_eq!(files.check("b.yaml")[0].help.as_deref(), Some("did you mean `Widget`?"));

    let files = configured(files, "", "exclude: [crds/**]");
    let unknown = &files.check("a.yaml")[0];
    assert!(unknown.help.as_ref().unwrap().contains("excluded"), "{:?}", unknown.help);
    assert_eq!((unknown.related[0].file.as_str(), unknown.fixes.len()), ("crds/crd.yaml", 0));
    assert!(files.check("b.yaml")[0].fixes.is_empty());
}

#[test]
fn a_long_enum_gives_the_answers_of_a_short_one() {
    let members = Vec::from_iter((0..600).map(|index| format!("value-{index}"))).join(", ");
    let schema = crd(&format!("type: string\nenum: [{members}]"));
    let files = workspace(&[("crd.yaml", &schema), ("a.yaml", &widget("value-599")), ("b.yaml", &widget("valeu-12"))]);
    assert!(said(&files, "a.yaml").is_empty());
    let wrong = &files.check("b.yaml")[0];
    assert!(wrong.message.contains("`value-5` or 594 more"), "{}", wrong.message);
    assert_eq!(wrong.help.as_deref(), Some("did you mean `value-12`?"));
}
