//! Completion and hover in the expressions of an admission policy.

use crdcheck_ide::{complete, hover};

use crate::Editor;

fn policy(lines: &str) -> String {
    let rule = "{apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [CREATE]}";
    format!(
        "apiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingAdmissionPolicy\nmetadata: {{name: a}}\nspec:\n  \
         matchConstraints:\n    resourceRules: [{rule}]\n{lines}\n"
    )
}

fn validation(expression: &str) -> String {
    policy(&format!("  variables: [{{name: most, expression: '5'}}]\n  validations:\n    - expression: {expression}"))
}

fn offered(text: &str) -> Vec<String> {
    let editor = Editor::new(text);
    complete(&editor.workspace, editor.file(), editor.offset).items.into_iter().map(|item| item.label).collect()
}

fn offers(text: &str, label: &str) -> bool {
    offered(text).iter().any(|offer| offer == label)
}

#[test]
fn each_expression_is_offered_its_own_variables() {
    for name in ["object", "request", "variables", "authorizer"] {
        assert!(offers(&validation("§"), name), "{name}");
    }
    assert!(!offers(&validation("§"), "params") && !offers(&validation("§"), "self"));
    assert!(offers(
        &policy("  paramKind: {apiVersion: v1, kind: ConfigMap}\n  validations: [{expression: p§}]"),
        "params"
    ));
    assert!(!offers(&policy("  validations: [{messageExpression: a§}]"), "authorizer"));
    let webhook = "apiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingWebhookConfiguration\n\
        webhooks:\n  - matchConditions:\n      - expression: request.§";
    assert!(offers(webhook, "userInfo"));
}

#[test]
fn fields_come_from_the_matched_kind_and_from_earlier_variables() {
    assert!(offers(&validation("object.spec.template.spec.containers.all(c, c.§"), "image"));
    assert!(offers(&validation("object.metadata.§"), "namespace"));
    assert!(offers(&validation("authorizer.§"), "requestResource"));
    assert!(offers(&validation("authorizer.group('').§"), "resource"));
    assert!(!offers(&validation("request.options.§"), "resource"));
    let variables = "  variables:\n    - {name: a, expression: '1'}\n    - {name: b, expression: variables.§}\n    - {name: c, expression: '1'}";
    assert_eq!(offered(&policy(variables)), ["a"]);
}

#[test]
fn hover_gives_the_type() {
    let title = |expression| {
        let editor = Editor::new(&validation(expression));
        hover(&editor.workspace, editor.file(), editor.offset).unwrap().card.title
    };
    assert_eq!(title("variables.mo§st > 1"), "variables.most: int");
    assert_eq!(title("request.userInfo.gro§ups.size() > 1"), "request.userInfo.groups: list(string)");
}
