//! A program that embeds crdcheck 0.1.0, through what `crdcheck_core` exports at its root. It asserts codes and
//! positions, never the wording of a message.

use std::sync::Arc;

use crdcheck_core::formats::{self, Format, NameRule};
use crdcheck_core::yaml::{self, Edit, Fragment, Kind, Style, Tree, edit};
use crdcheck_core::{
    Cause, Code, Config, Diagnostic, Feature, Features, Finding, Fixed, Manifest, Options, Reason, Safety, Severity,
    Source, Span, Workspace,
};

const KITE_CRD: &str = include_str!("kite-crd.yaml");
const FIXABLE_CRD: &str = include_str!("fixable-crd.yaml");
const MAP_KEYS_CRD: &str = include_str!("map-keys-crd.yaml");

fn kite(spec: &str) -> String {
    format!("apiVersion: example.com/v1\nkind: Kite\nmetadata: {{name: a}}\nspec: {spec}\n")
}

fn with_kite_crd() -> Workspace {
    let mut workspace = Workspace::default();
    workspace.set("crd.yaml", KITE_CRD.to_owned());
    workspace
}

fn said(workspace: &Workspace, name: &str) -> Vec<String> {
    workspace.check(name).iter().map(|found| format!("{} {}", found.severity.name(), found.code)).collect()
}

#[test]
fn reads_every_field_of_a_diagnostic() {
    let mut workspace = with_kite_crd();
    workspace.set("a.yaml", kite("{size: 1, color: red}"));
    let found: Vec<Diagnostic> = workspace.check("a.yaml");
    let [diagnostic] = &found[..] else { panic!("{found:?}") };

    let (file, code, message, help): (&String, &'static str, &String, &Option<String>) =
        (&diagnostic.file, diagnostic.code, &diagnostic.message, &diagnostic.help);
    assert_eq!((file.as_str(), code), ("a.yaml", "unknown-field"));
    assert!(message.contains("color") && help.is_some());
    let (start, end) = (diagnostic.range.start, diagnostic.range.end);
    assert_eq!([start.line, start.column, start.offset, end.offset], [4_u32, 17, 74, 79]);
    let status = match diagnostic.severity {
        Severity::Error => 1,
        Severity::Warning | Severity::Note => 0,
    };
    assert_eq!(status, 1);
    assert_eq!(diagnostic.causes, [Cause { field: "spec.color".to_owned(), reason: Reason::UnknownField }]);
    let fix = &diagnostic.fixes[0];
    assert!(!fix.safe && !fix.title.is_empty());
    assert_eq!((fix.edits[0].range, fix.edits[0].text.as_str()), (diagnostic.range, "colour"));
    assert_eq!(diagnostic.clone(), *diagnostic);

    let json = serde_json::to_value(diagnostic).unwrap();
    for key in ["file", "range", "severity", "code", "message", "help", "related", "causes", "fixes"] {
        assert!(json.get(key).is_some(), "{key}");
    }
    assert_eq!(json["severity"], "error");
}

#[test]
fn spells_reasons_as_the_server_does() {
    for (reason, name) in [
        (Reason::Required, "FieldValueRequired"),
        (Reason::Invalid, "FieldValueInvalid"),
        (Reason::TypeInvalid, "FieldValueTypeInvalid"),
        (Reason::NotSupported, "FieldValueNotSupported"),
        (Reason::Forbidden, "FieldValueForbidden"),
        (Reason::Duplicate, "FieldValueDuplicate"),
        (Reason::TooLong, "FieldValueTooLong"),
        (Reason::TooMany, "FieldValueTooMany"),
        (Reason::Internal, "InternalError"),
        (Reason::UnknownField, "UnknownField"),
        (Reason::Undecodable, "Undecodable"),
    ] {
        assert_eq!(serde_json::to_value(reason).unwrap(), name);
    }
}

#[test]
fn adds_and_removes_files_schemas_and_stored_objects() {
    let mut workspace = Workspace::new(Options::default());
    workspace.insert(Manifest::parse("a.yaml", kite("{size: 1, owner: b}")));
    assert_eq!(said(&workspace, "a.yaml"), ["warning unknown-kind"]);

    let refusal: Result<(), String> = workspace.set_schema("no.yaml", "a: 1".to_owned());
    assert!(refusal.is_err());
    workspace.set_schema("crd.yaml", KITE_CRD.to_owned()).unwrap();
    assert!(workspace.check("a.yaml").is_empty());

    let stored: Result<(), String> = workspace.set_previous("old.yaml", kite("{size: 1, owner: a}"));
    stored.unwrap();
    assert_eq!(said(&workspace, "a.yaml"), ["error rule-failed"]);
    let related = &workspace.check("a.yaml")[0].related[0];
    assert_eq!((related.file.as_str(), related.range.start.line), ("crd.yaml", 27));
    assert!(!related.message.is_empty());

    workspace.remove_previous("old.yaml");
    assert!(workspace.check("a.yaml").is_empty());
    workspace.remove_schema("crd.yaml");
    assert_eq!(said(&workspace, "a.yaml"), ["warning unknown-kind"]);

    let file: &Arc<Manifest> = workspace.file("a.yaml").unwrap();
    assert_eq!(file.name(), "a.yaml");
    assert_eq!(workspace.files().map(|file| file.name()).collect::<Vec<_>>(), ["a.yaml"]);
    workspace.remove("a.yaml");
    assert!(workspace.file("a.yaml").is_none() && workspace.check("a.yaml").is_empty());
}

#[test]
fn builds_options() {
    let features: Features = Feature::ALL.into_iter().collect();
    assert!(features.has(Feature::PropertyNames) && !Features::default().has(Feature::PropertyNames));
    assert_eq!(Feature::named("property-names"), Some(Feature::PropertyNames));
    assert_eq!(Feature::PropertyNames.name(), "property-names");

    let mut workspace = Workspace::new(Options { strict: true, features: Features::default() });
    workspace.set("a.yaml", kite("{}"));
    workspace.set("crd.yaml", MAP_KEYS_CRD.to_owned());
    assert_eq!(said(&workspace, "a.yaml"), ["error unknown-kind"]);
    assert_eq!(said(&workspace, "crd.yaml"), ["error feature-off"]);

    let options = Options { features: Features::default().with(Feature::PropertyNames), ..Options::default() };
    workspace.set_options(options);
    assert_eq!(workspace.options_for("crd.yaml"), options);
    assert!(workspace.check("crd.yaml").is_empty());
}

#[test]
fn applies_a_config() {
    let config: Config = Config::parse(include_str!("project/.crdcheck.yaml")).unwrap();
    let Config { version, schemas, exclude, features, severity, placeholders, .. } = config.clone();
    assert_eq!((version, placeholders), (Some(1_u32), true));
    assert_eq!((schemas, exclude), (vec!["schemas".to_owned()], vec!["drafts".to_owned(), "**/*.old.yaml".to_owned()]));
    assert_eq!(features, [Feature::PropertyNames]);
    assert_eq!(severity["unknown-kind"].severity(), Some(Severity::Error));
    assert!(config.validate().is_ok() && config.excludes("drafts/a.yaml"));
    let refusal: Result<Config, String> = Config::parse("colour: red");
    assert!(refusal.is_err());

    let mut workspace = Workspace::default();
    workspace.set_config("repo", Some(config.clone()));
    workspace.set("repo/a.yaml", kite("{}"));
    assert_eq!(said(&workspace, "repo/a.yaml"), ["error unknown-kind"]);
    assert_eq!(workspace.config_for("repo/a.yaml"), Some((&config, "a.yaml")));
    assert!(workspace.is_excluded("repo/drafts/a.yaml"));
    assert!(workspace.options_for("repo/a.yaml").features.has(Feature::PropertyNames));

    workspace.set_config("repo", Some(Config { exclude: vec!["a.yaml".to_owned()], ..Config::default() }));
    assert!(workspace.check("repo/a.yaml").is_empty());
    workspace.set_config("repo", None);
    assert_eq!(said(&workspace, "repo/a.yaml"), ["warning unknown-kind"]);
}

#[test]
fn fixes() {
    let mut workspace = with_kite_crd();
    workspace.set("reel.yaml", FIXABLE_CRD.to_owned());
    let Fixed { text, applied } = workspace.fix("reel.yaml", Safety::Safe).unwrap();
    assert_eq!((text, applied), (FIXABLE_CRD.replace("const: nylon", "enum: [nylon]"), 1_usize));
    assert_eq!(workspace.fix("absent.yaml", Safety::Safe), None);

    let file = Manifest::parse("a.yaml", kite("{size: 1, color: red}"));
    for safety in [Safety::Safe, Safety::Unsafe] {
        let expected = match safety {
            Safety::Safe => "{size: 1, color: red}",
            Safety::Unsafe => "{size: 1, colour: red}",
        };
        assert_eq!(workspace.fix_file(&file, safety).text, kite(expected));
    }
}

#[test]
fn checks_a_file_that_it_does_not_keep_on_two_threads() {
    let workspace = with_kite_crd();
    let text = format!("{}---\n{}", kite("{size: 11}"), kite("{size: 1, color: red}"));
    assert!(Workspace::may_inform_others("crd.yaml", KITE_CRD) && !Workspace::may_inform_others("a.yaml", &text));
    let file = Manifest::parse("a.yaml", text);

    let slices = std::thread::scope(|scope| {
        let second = scope.spawn(|| workspace.check_objects(&file, 1..2));
        [workspace.check_objects(&file, 0..1), second.join().unwrap()]
    });
    let joined: Vec<Finding> = workspace.finish(&file, slices.concat());
    let whole: Vec<Finding> = workspace.findings(&file);
    for findings in [&joined, &whole] {
        assert_eq!(findings.iter().map(|found| found.code.name).collect::<Vec<_>>(), ["out-of-range", "unknown-field"]);
    }

    let Finding { span, severity, message, help, related, causes, fixes, .. } = whole[1].clone();
    assert_eq!((&file.source.text()[span.range()], severity), ("color", Severity::Error));
    assert!(!message.is_empty() && help.is_some() && related.is_empty());
    assert_eq!(causes[0].reason, Reason::UnknownField);
    assert!(edit::apply(file.source.text(), &fixes[0].edits).contains("colour: red"));
    assert_eq!(Diagnostic::new(&file.source, whole[1].clone()).range.start.line, 9);
}

#[test]
fn reads_a_manifest() {
    let file = Manifest::parse("a.yaml", format!("{}---\n{KITE_CRD}---\n[1]\n", kite("{size: 1}")));
    assert!(file.is_manifest() && !file.has_template_braces());
    assert_eq!((file.objects().len(), file.strays().count()), (2, 1));
    let object = file.object(0);
    assert_eq!((object.api_version, object.kind, object.meta("name")), ("example.com/v1", "Kite", "a"));
    assert_eq!(object.group_and_version(), ("example.com", "v1"));
    assert!(!object.is_broken && !object.is_crd() && file.object(1).is_crd());
    assert_eq!(object.node.get("spec").unwrap().get("size").unwrap().as_i64(), Some(1));

    let workspace = with_kite_crd();
    assert!(workspace.kinds_to_check(&file).contains(&("example.com/v1", "Kite")));
    assert!(workspace.stored_form(&file, object).unwrap().contains("colour: red"));
}

#[test]
fn makes_a_finding_of_its_own() {
    let source = Arc::new(Source::parse("a.yaml", "é: 😀\nb: 1\n".to_owned()));
    let span = Span::new(12, 13);
    let finding = Finding::new(Code::named("wrong-type").unwrap(), Span::at(0), "not a string")
        .at(span)
        .help("quote it")
        .cause("b", Reason::TypeInvalid)
        .related(Span::new(0, 2), "here")
        .related_in(&source, Span::new(0, 2), "and here")
        .fix("Quote", true, vec![Edit { span, text: "'1'".to_owned() }]);
    assert!(finding.is_error() && !finding.clone().severity(Severity::Note).is_error());
    let diagnostic = Diagnostic::new(&source, finding);
    assert_eq!((diagnostic.range, diagnostic.related.len(), diagnostic.fixes.len()), (source.range(span), 2, 1));

    let position = source.position(12);
    assert_eq!((position.line, position.column, position.offset), (2, 4, 9));
    assert_eq!((source.byte_offset(9), source.line_of(12), source.line_span(1)), (12, 1, Some(Span::new(9, 13))));
    assert_eq!((source.name.as_str(), source.tree.text()), ("a.yaml", source.text()));
    assert!(source.first_error().is_none() && Source::parse("", "a: [".to_owned()).first_error().is_some());
}

#[test]
fn finds_every_released_code() {
    let all: Vec<&'static Code> = Code::all().collect();
    for name in include_str!("codes.txt").lines() {
        let code: &'static Code = Code::named(name).unwrap_or_else(|| panic!("{name} is gone"));
        assert!(all.contains(&code) && !code.summary.is_empty() && !code.explanation.is_empty(), "{name}");
    }
    let code = Code::named("const-keyword").unwrap();
    assert_eq!(code.severity, Severity::Error);
    assert!(code.example.fragments().is_some() && code.example.files().is_some());
    assert!(Code::named("no-such-code").is_none());
}

#[test]
fn reads_and_edits_yaml() {
    let text = "on: yes # kept\nlist: [1, 2.5, 'x', null]\n---\nb: [\n";
    let tree = Tree::parse(text.to_owned());
    assert_eq!(tree.documents().len(), 2);
    let root: yaml::Node = tree.document(0).root().unwrap();
    let first: yaml::Entry = root.entries().next().unwrap();
    assert_eq!((first.name, first.key.source(), first.value.as_bool()), ("true", "on", Some(true)));

    let list = root.get("list").unwrap();
    assert_eq!((list.kind(), list.style(), list.len()), (Kind::List, Style::Flow, 4));
    let items: Vec<yaml::Node> = list.items().collect();
    assert_eq!((items[0].as_i64(), items[1].as_f64(), items[2].as_str()), (Some(1), Some(2.5), Some("x")));
    assert!(items[3].is_null());
    assert_eq!(items[0].parent().map(|parent| parent.id()), Some(list.id()));
    assert_eq!(tree.node_at(items[0].span().start).map(|node| node.id()), Some(items[0].id()));

    let error: &yaml::SyntaxError = &tree.document(1).errors()[0];
    assert!(!error.is_limit && !error.message.is_empty() && error.span.start > list.span().end);

    let edits = [edit::replace(first.value, &Fragment::Int(3)), edit::remove_item(items[3])].concat();
    assert!(edit::apply(text, &edits).starts_with("on: 3 # kept\nlist: [1, 2.5, 'x']\n"));
    assert_eq!(edit::to_yaml(&Fragment::Map(vec![("a".to_owned(), Fragment::Str("b".to_owned()))])), "a: b\n");
}

#[test]
fn uses_the_string_formats() {
    let format = Format::named("uuid");
    assert!(format.is_enforced() && format.accepts("123e4567-e89b-12d3-a456-426614174000") && !format.accepts("x"));
    assert!(Format::enforced_names().any(|name| name == format.name()));
    assert!(NameRule::DnsLabel.accepts("my-name") && NameRule::DnsSubdomain.problem("No").is_some());
    assert_eq!(formats::base64::decode("aGk="), Some(b"hi".to_vec()));
    assert_eq!(formats::time::go_duration("1s"), Some(1_000_000_000));
    assert!(formats::time::is_date("2024-02-29"));
    assert_eq!(formats::url::Url::parse("https://example.com/a").ok().map(|url| url.host).unwrap(), "example.com");
}
