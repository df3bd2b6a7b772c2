//! Which files are checked, and how far.

use crdcheck_core::{Config, Safety};

use crate::support::*;

fn with_crd(name: &str, text: &str) -> crdcheck_core::Workspace {
    workspace(&[("crd.yaml", &crd(SIZE_SCHEMA)), (name, text)])
}

#[test]
fn other_yaml_is_left_alone_unless_strict() {
    for text in
        ["", "# nothing\n", "on: push\njobs: {}\n", "apiVersion: v2\nname: chart\n", "- a\n- [b\n", "a: {{ b }}\n"]
    {
        assert_eq!(said(&workspace(&[("a.yaml", text)]), "a.yaml"), NOTHING, "{text}");
        assert!(said(&strict(workspace(&[("a.yaml", text)])), "a.yaml")[0].starts_with("error"), "{text}");
    }
}

#[test]
fn a_syntax_error_spoils_only_its_document() {
    let text = format!("{}---\n{}", widget("size: [1\nname: 2"), widget("size: big"));
    assert_eq!(said(&with_crd("a.yaml", &text), "a.yaml"), ["error syntax", "error wrong-type"]);
}

#[test]
fn a_syntax_error_that_swallows_the_kind_is_still_reported() {
    let text = "apiVersion: \"example.com/v1\nkind: Widget\n";
    assert_eq!(said(&with_crd("a.yaml", text), "a.yaml"), ["error syntax"]);
}

#[test]
fn a_fix_that_would_change_nothing_is_not_offered() {
    let found = workspace(&[("a.yaml", "stray text here\napiVersion: v1\nkind: Pod\n")]).check("a.yaml");
    assert_eq!(found.iter().map(|found| (found.code, found.fixes.len())).collect::<Vec<_>>(), [("syntax", 0)]);
}

#[test]
fn items_of_a_typed_list_take_its_kind() {
    let text = "apiVersion: example.com/v1\nkind: WidgetList\nitems:\n- metadata: {name: a}\n  spec: {size: big}\n";
    assert_eq!(said(&with_crd("a.yaml", text), "a.yaml"), ["error wrong-type"]);
}

#[test]
fn templates_get_one_note() {
    assert_eq!(
        said(&with_crd("a.yaml", &widget("size: {{ .Values.size }}\nname: {{ .Values.name }}")), "a.yaml"),
        ["note template"]
    );
    assert_eq!(said(&with_crd("a.yaml", &widget("size: 1\nname: \"{{ $value }}\"")), "a.yaml"), NOTHING);

    let name = "chart/templates/deep/a.yaml";
    let mut files = with_crd(name, &widget("size: \"{{ .Values.size }}\""));
    assert_eq!(said(&files, name), ["error wrong-type"]);
    files.set("chart/Chart.yaml", "name: chart\n".into());
    assert_eq!(said(&files, name), NOTHING);
    files.set(name, widget("size: \"{{ include \"size\" . }}\""));
    assert_eq!(said(&files, name), ["note template"]);
    files.set(name, widget("size: \"{{ .Values.size }}\""));
    files.remove("chart/Chart.yaml");
    assert_eq!(said(&files, name), ["error wrong-type"]);
}

#[test]
fn a_patch_is_checked_for_what_is_there() {
    let mut files = with_crd("app/patches/a.yaml", &widget("name: 1"));
    assert_eq!(said(&files, "app/patches/a.yaml"), ["error missing-field", "error wrong-type"]);
    for entry in [
        "patches:\n- path: ../patches/a.yaml",
        "patchesStrategicMerge: [./../patches/a.yaml]",
        "patches:\n#- path: ../patches/a.yaml",
        "resources: []\n# patches:\n# NOTE: optional\n#- path: b.yaml\n#  target:\n#- path: ../patches/a.yaml",
    ] {
        files.set(
            "app/prod/kustomization.yaml",
            format!("apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n{entry}\n"),
        );
        assert_eq!(said(&files, "app/patches/a.yaml"), ["error wrong-type"], "{entry}");
        assert_eq!(said(&files, "app/prod/kustomization.yaml"), NOTHING);
    }
    files.set("app/prod/kustomization.yaml", "patches: []\nresources:\n# - ../patches/a.yaml\n".into());
    assert_eq!(said(&files, "app/patches/a.yaml"), ["error missing-field", "error wrong-type"]);
    assert_eq!(said(&with_crd("a.yaml", &widget("$patch: replace\nname: a")), "a.yaml"), NOTHING);
}

#[test]
fn a_patch_of_a_crd_needs_nothing_and_governs_nothing() {
    let patch = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: widgets.example.com}\n\
        spec:\n  group: example.com\n  names: {kind: Widget}\n  versions: [{name: v1}]\n  conversion: {strategy: Webhook}\n";
    let mut files = with_crd("app/a.yaml", &widget("size: 1"));
    files.set("app/patch.yaml", patch.into());
    files.set("app/kustomization.yaml", "patches: [{path: patch.yaml}]".into());
    assert_eq!(said(&files, "app/patch.yaml"), NOTHING);
    assert_eq!(said(&files, "app/a.yaml"), NOTHING);
}

#[test]
fn encrypted_values_pass_beside_a_sops_block() {
    let encrypted = widget("size: ENC[AES256_GCM,data:aa==,iv:bb,tag:cc,type:int]\nnmae: a");
    assert_eq!(
        said(&with_crd("a.yaml", &format!("{encrypted}sops: {{version: 3.9.0}}\n")), "a.yaml"),
        ["error unknown-field"]
    );
    assert_eq!(said(&with_crd("a.yaml", &encrypted), "a.yaml"), ["error wrong-type", "error unknown-field"]);
}

#[test]
fn placeholders_pass_where_the_config_says_so() {
    let files = with_crd("flux/a.yaml", &widget("size: ${SIZE:=1}").replace("demo", "${NAME}"));
    assert_eq!(said(&files, "flux/a.yaml"), ["error invalid-name", "error wrong-type"]);
    let files = configured(files, "other", "placeholders: true");
    assert_eq!(said(&files, "flux/a.yaml").len(), 2);
    assert_eq!(said(&configured(files, "flux", "placeholders: true"), "flux/a.yaml"), NOTHING);
}

#[test]
fn a_value_that_is_meant_to_be_replaced_is_a_warning_unless_strict() {
    for size in ["<the size>", "'{SIZE}'", "{SIZE}", "{SIZE}.0", "$(SIZE)", "THE_SIZE"] {
        let files = with_crd("a.yaml", &widget(&format!("size: {size}")));
        assert_eq!(said(&files, "a.yaml"), ["warning placeholder"], "{size}");
        assert!(said(&strict(files), "a.yaml")[0].starts_with("error"), "{size}");
    }
    for size in ["BIG", "a<b", "<1>", "${THE_SIZE}", "'{{SIZE}}'", "{size}"] {
        let files = with_crd("a.yaml", &widget(&format!("size: {size}")));
        assert_eq!(said(&files, "a.yaml"), ["error wrong-type"], "{size}");
    }
    let named = |name| said(&with_crd("a.yaml", &widget("size: 1").replace("demo", name)), "a.yaml");
    assert_eq!(named("job-<node>"), ["warning placeholder"]);
    assert_eq!(named("MY_NAME"), ["error invalid-name"]);
    let quota = "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: a}\nspec:\n  hard:\n    cpu: <CPU>\n";
    assert_eq!(said(&with_crd("a.yaml", quota), "a.yaml"), ["warning placeholder"]);
}

#[test]
fn a_placeholder_that_breaks_the_yaml_says_that_its_object_is_not_checked() {
    let files = with_crd("a.yaml", &widget("size: big").replace("demo", "{NAME}-x"));
    assert_eq!(said(&files, "a.yaml"), ["warning placeholder"]);
    let help = files.check("a.yaml").remove(0).help.unwrap();
    assert!(help.contains("the rest of the object is not checked"), "{help}");
}

#[test]
fn a_required_field_is_named_from_the_nearest_map_that_is_written() {
    let text =
        "apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: a}\nspec: {accessModes: [ReadWriteOnce]}\n";
    let found = workspace(&[("a.yaml", text)]).check("a.yaml");
    assert_eq!(found[0].message, "`spec` lacks the required field `resources.requests.storage`");
}

#[test]
fn the_config_sets_severities_and_excludes() {
    let files = || with_crd("repo/gen/a.yaml", &widget("size: big"));
    let under = |config| said(&configured(files(), "repo", config), "repo/gen/a.yaml");
    assert_eq!(under("severity: {wrong-type: warning}"), ["warning wrong-type"]);
    for config in [
        "severity: {wrong-type: off}",
        "exclude: [gen]",
        "exclude: [gen/]",
        "exclude: ['**/a.*']",
        "exclude: ['*.yaml']",
    ] {
        assert_eq!(under(config), NOTHING, "{config}");
    }
    assert_eq!(under("exclude: [/a.yaml, ge]"), ["error wrong-type"]);
}

#[test]
fn a_config_cannot_name_a_program_or_a_cluster() {
    for config in
        ["kubectl: ./evil", "cluster: true", "context: prod", "version: 2", "severity: {wrong-typ: off}", "[a"]
    {
        assert!(Config::parse(config).is_err_and(|message| !message.contains('\n')), "{config}");
    }
    assert_eq!(Config::parse("# empty\n"), Ok(Config::default()));
}

#[test]
fn a_config_that_would_be_misread_is_refused() {
    for glob in ["!a/keep.yaml", "!keep.yaml", "./!a"] {
        assert!(Config::parse(&format!("exclude: [a, '{glob}']")).unwrap_err().contains("starts with `!`"), "{glob}");
    }
    assert!(Config::parse("novelty: true\nversion: 2").unwrap_err().contains("needs a newer crdcheck"));
}

#[test]
fn ignore_comments_cover_a_line_or_a_file() {
    let remaining = |text: String| said(&with_crd("a.yaml", &text), "a.yaml").len();
    assert_eq!(remaining(widget("size: a\nname: 1")), 2);
    assert_eq!(remaining(widget("size: a # crdcheck: ignore wrong-type\nname: 1")), 1);
    assert_eq!(remaining(widget("# crdcheck: ignore wrong-type\n# why\nsize: a\nname: 1")), 1);
    assert_eq!(remaining(widget("size: a # crdcheck: ignore unknown-field\nname: 1")), 3);
    assert_eq!(remaining(widget("size: a\nname: 1\n# crdcheck: ignore-file wrong-type")), 0);
    assert_eq!(remaining(widget("size: a\nname: |\n  # crdcheck: ignore-file wrong-type")), 1);
    assert_eq!(remaining(widget("size: a\nname: '# crdcheck: ignore-file wrong-type '")), 1);
    assert_eq!(remaining(widget("size: | # crdcheck: ignore wrong-type\n  a")), 0);
    assert_eq!(
        remaining(format!("# crdcheck: ignore unused-ignore, syntax, wrong-type\n{}", widget("size: a\nname: 1"))),
        0
    );
}

#[test]
fn guesses_are_applied_only_when_asked() {
    let files = with_crd("a.yaml", &widget("szie: 1 # kept\nname: 1.10"));
    assert_eq!(fixed(&files, "a.yaml", Safety::Safe), widget("szie: 1 # kept\nname: \"1.10\""));
    assert_eq!(fixed(&files, "a.yaml", Safety::Unsafe), widget("size: 1 # kept\nname: \"1.10\""));
}

#[test]
fn a_field_at_the_wrong_depth_is_moved() {
    let outdented = widget("name: a") + "size: 1\n";
    assert_eq!(fixed(&with_crd("a.yaml", &outdented), "a.yaml", Safety::Unsafe), widget("name: a\nsize: 1"));
    let indented = widget("size: 1").replace("spec:\n", "  spec:\n  ");
    assert_eq!(
        said(&with_crd("a.yaml", &fixed(&with_crd("a.yaml", &indented), "a.yaml", Safety::Unsafe)), "a.yaml"),
        NOTHING
    );
}

#[test]
fn a_moved_field_loses_no_comment() {
    for spec in ["spec:\n  restartPolicy: Always\n", "spec:\n", ""] {
        let pod =
            "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\ncontainers: # one\n# two\n- name: a # three\n  image: a\n";
        let moved = fixed(&with_crd("a.yaml", &format!("{pod}{spec}")), "a.yaml", Safety::Unsafe);
        assert_eq!(said(&with_crd("a.yaml", &moved), "a.yaml"), NOTHING, "{moved}");
        assert_eq!(["# one", "# two", "# three"].map(|comment| moved.matches(comment).count()), [1; 3], "{moved}");
    }
}

#[test]
fn a_name_outside_metadata_is_one_fault() {
    for metadata in ["metadata:\n", ""] {
        let text = format!("apiVersion: v1\nkind: Namespace\n{metadata}name: a\n");
        assert_eq!(said(&with_crd("a.yaml", &text), "a.yaml"), ["error unknown-field"]);
    }
}

#[test]
fn an_edit_inside_an_anchor_is_not_safe() {
    let text = widget("name: &n 1\nsize: *n");
    assert_eq!(fixed(&with_crd("a.yaml", &text), "a.yaml", Safety::Safe), text);
}

#[test]
fn a_slip_in_an_ignore_comment_is_named_and_spoils_no_other_code() {
    let codes = |comment: &str| {
        let text = crd(&format!("type: string\nformat: url # crdcheck: {comment}"));
        workspace(&[("crd.yaml", &text)]).check("crd.yaml").iter().map(|found| found.code).collect::<Vec<_>>()
    };
    assert_eq!(codes("ignore nope, unknown-format"), ["bad-ignore"]);
    assert_eq!(codes("ignroe unknown-format"), ["unknown-format", "bad-ignore"]);
    assert_eq!(codes("expect: unknown-format"), ["unknown-format", "bad-ignore"]);
    assert_eq!(codes("is what checks this"), ["unknown-format"]);
}
