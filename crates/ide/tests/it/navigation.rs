use crdcheck_ide::{SchemaOrigin, definition, governing, hover, rule_costs, schema_fields, schema_roots};

use crate::{Editor, WIDGET_SPEC, crd, widget};

fn hovered(text: &str) -> String {
    let editor = Editor::new(text);
    hover(&editor.workspace, editor.file(), editor.offset).map(|hover| hover.card.to_string()).unwrap_or_default()
}

/// The rest of the line that a definition leads to.
fn defined(text: &str) -> Option<String> {
    let editor = Editor::new(text);
    let link = definition(&editor.workspace, editor.file(), editor.offset)?;
    link.source.text()[link.target.start as usize..].lines().next().map(str::to_owned)
}

fn with_rule(rule: &str) -> String {
    crd(&format!("{WIDGET_SPEC}x-kubernetes-validations:\n- rule: {rule}"))
}

#[test]
fn a_field_shows_what_its_schema_says() {
    assert_eq!(hovered(&widget("pau§sed: [")), "paused: boolean\n\nStops it.");
    assert_eq!(hovered(&widget("size: sm§all")), "size: string\n\ndefault: small\nallowed values: small, no, a, b");
    assert_eq!(hovered(&widget("ports: [{po§rt: 1}]")), "port: integer  # required\n\nrange: 1 to 65535");
    assert_eq!(
        hovered(&widget("po§rts: []")),
        "ports: list of objects  # required\n\nnumber of items: at most 8\nunique by: name\neach item's required fields: name, port"
    );
    assert_eq!(hovered(&widget("unkn§own: 1")), "");
    assert!(hovered(&widget("").replace("name:", "na§me:")).contains("Unique among"));
}

#[test]
fn every_field_of_a_crd_has_an_explanation() {
    use crdcheck_model::crd_fields::{CRD, SCHEMA};
    let mut pending = vec![(&CRD, "@".to_owned())];
    let mut has_seen_schema = false;
    while let Some((go_type, around)) = pending.pop() {
        if let Some(items) = go_type.items()
            && go_type.fields().is_empty()
        {
            pending.push((items, around.replace('@', "[@]")));
        } else if !std::ptr::eq(go_type.plain(), &SCHEMA) || !std::mem::replace(&mut has_seen_schema, true) {
            for (name, field) in
                go_type.fields().iter().filter(|(name, _)| around != "@" || !matches!(*name, "apiVersion" | "kind"))
            {
                let with = |value: &str| around.replace('@', &format!("{{{name}{value}}}"));
                let text = with("§: {}").replacen(
                    '{',
                    "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, ",
                    1,
                );
                assert!(hovered(&text).split("\n\n").nth(1).is_some_and(|prose| prose.ends_with('.')), "{text}");
                pending.push((field, with(": @")));
            }
        }
    }
    assert!(has_seen_schema);
}

#[test]
fn a_property_that_is_named_like_a_keyword_is_a_property() {
    let text = crd("type: object\nrequired: [type]\nproperties:\n  ty§pe: {type: integer, description: Mine.}");
    assert_eq!(hovered(&text), "type: integer  # required\n\nMine.");
}

#[test]
fn an_expression_shows_its_type() {
    assert_eq!(hovered(&with_rule("self.pau§sed")), "self.paused: bool\n\nStops it.");
    assert!(hovered(&with_rule(">\n    true &&\n    self.ports.all(p, p.po§rt > 1)")).starts_with("p.port: int\n"));
    assert!(hovered(&with_rule("h§as(self.paused)")).starts_with("has(self.paused): bool\n"));
    assert!(hovered(&with_rule("self.size.starts§With(")).contains("string.startsWith(string) -> bool"));
}

#[test]
fn every_way_to_name_a_field_leads_to_its_property() {
    let port = Some("port: {type: integer, minimum: 1, maximum: 65535}".to_owned());
    assert_eq!(defined(&widget("ports:\n- po§rt: 1")), port);
    assert_eq!(defined(&with_rule("self.ports.all(p, p.po§rt > 1)")), port);
    assert_eq!(defined(&crd(&WIDGET_SPEC.replace("[name, port]", "[name, po§rt]"))), port);
    assert_eq!(
        defined(&(crd(WIDGET_SPEC) + "      additionalPrinterColumns: [{jsonPath: '.spec.ports[0].po§rt'}]")),
        port
    );
    assert_eq!(defined(&widget("").replace("Widget", "Wid§get")).as_deref(), Some("openAPIV3Schema:"));
    assert_eq!(defined(&crd("ty§pe: string")), None);
}

#[test]
fn a_rule_costs_its_estimate_times_its_runs() {
    let list = |bound: &str| {
        crd(&format!("type: array\n{bound}items:\n  type: integer\n  x-kubernetes-validations:\n  - rule: self > 0"))
    };
    let costs = |text: String| {
        let editor = Editor::new(&text);
        rule_costs(&editor.workspace, editor.file()).into_iter().map(|cost| (cost.path, cost.label)).collect::<Vec<_>>()
    };
    assert_eq!(costs(list("maxItems: 100000\n")), [("spec[]".to_owned(), "cost 200,000, 2% of budget".to_owned())]);
    assert_eq!(costs(list("maxItems: 15000000\n"))[0].1, "cost 30,000,000, 3× the budget");
    assert_eq!(costs(list("maxItems: 5000000\n"))[0].1, "cost 10,000,000, 100% of budget");
    assert_eq!(costs(list("maxItems: 5000001\n"))[0].1, "cost 10,000,002, just over the budget");
    assert_eq!(costs(list("maxItems: 75000\n"))[0].1, "cost 150,000, 1.5% of budget");
    let folded = Editor::new(&with_rule(">-§\n    has(self.paused)").replace('\n', "\r\n"));
    assert_eq!(rule_costs(&folded.workspace, folded.file())[0].hint_at, folded.offset);
    assert_eq!(costs(with_rule("self.nothing")), []);
}

#[test]
fn each_document_has_its_own_schema() {
    let origin = |text: &str| {
        let editor = Editor::new(text);
        governing(&editor.workspace, editor.file(), editor.offset).map(|found| (found.origin, found.source))
    };
    let three = |a, b, c| format!("{}{a}---\napiVersion: a.b/v1\nkind: Other{b}\n---\na: 1{c}", widget(""));
    assert_eq!(origin(&three("#§\n", "", "")), Some((SchemaOrigin::Crd, Some("/repo/crd.yaml".to_owned()))));
    assert_eq!(origin(&three("", "§", "")), Some((SchemaOrigin::None, None)));
    assert_eq!(origin(&three("", "", "§")), None);
    assert_eq!(origin("apiVersion: apps/v1\nkind: Deployment"), Some((SchemaOrigin::BuiltIn, None)));
}

#[test]
fn the_schema_tree_steps_through_lists_and_maps() {
    let editor = Editor::new(&widget(""));
    let [root] = &schema_roots(&editor.workspace, editor.file())[..] else { panic!("one root") };
    let level = |path: &[&str]| {
        let path: Vec<_> = path.iter().map(|name| (*name).to_owned()).collect();
        let fields = schema_fields(&editor.workspace, editor.file(), &root.api_version, &root.kind, &path);
        fields.iter().map(|field| field.name.clone() + if field.has_fields { "/" } else { "" }).collect::<Vec<_>>()
    };
    assert_eq!(level(&[]), ["apiVersion", "kind", "metadata/", "spec/"]);
    assert_eq!(level(&["spec"]), ["paused", "size", "mode", "ports/", "limits/"]);
    assert_eq!(level(&["spec", "limits"]), ["max"]);
    assert!(level(&["spec", "nothing"]).is_empty());
}
