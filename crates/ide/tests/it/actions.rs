use crdcheck_core::Span;
use crdcheck_core::yaml::edit;
use crdcheck_ide::{ActionKind, actions};

use crate::{Editor, crd, widget};

/// The text after each action of a kind.
pub fn outcomes(text: &str, kind: ActionKind) -> Vec<String> {
    let editor = Editor::new(text);
    let findings = editor.workspace.findings(editor.file());
    let offered = actions(&editor.workspace, editor.file(), &findings, Span::at(editor.offset));
    offered
        .iter()
        .filter(|action| action.kind == kind)
        .map(|action| edit::apply(editor.text(), &action.edits))
        .collect()
}

#[test]
fn an_ignore_comment_silences_its_finding_and_changes_no_value() {
    let rule = |rule: &str| crd(&format!("type: object\nx-kubernetes-validations:\n- rule: {rule}\n  message: m"));
    for text in [
        widget("ports: []\nsize: hu§ge"),
        format!("\u{feff}{}", widget("ports: []\n§colour: 1")).replace('\n', "\r\n"),
        crd("description: |+\n  text\n\ntype: string\nformat: u§rl"),
        rule("|\n    true &&\n    self.no§thing"),
        rule("\"true &&\n    self.no§thing\""),
    ] {
        let values = |editor: &Editor| {
            let root = editor.file().object(0).node;
            root.descendants().map(|node| node.as_str().map(str::to_owned)).collect::<Vec<_>>()
        };
        let outcomes = outcomes(&text, ActionKind::Ignore);
        assert_eq!(outcomes.len(), 2, "{text}");
        for after in outcomes.iter().map(|outcome| Editor::new(outcome)) {
            assert!(after.workspace.findings(after.file()).is_empty(), "{}", after.text());
            assert_eq!(values(&after), values(&Editor::new(&text)));
        }
    }
}

#[test]
fn a_fix_is_offered_anywhere_on_its_line() {
    assert_eq!(
        outcomes(&widget("ports: []\n§size: smal"), ActionKind::Fix),
        ["small", "\"no\"", "a, b"].map(|size| widget(&format!("ports: []\nsize: {size}")))
    );
    assert!(outcomes(&widget("§ports: []\nsize: smal"), ActionKind::Fix).is_empty());
}

#[test]
fn an_example_is_offered_around_a_schema_and_not_in_it() {
    assert_eq!(outcomes(&crd("type: string").replace("scope", "sco§pe"), ActionKind::Example).len(), 1);
    assert!(outcomes(&crd("type: str§ing"), ActionKind::Example).is_empty());
    assert!(outcomes(&widget("§"), ActionKind::Example).is_empty());
}
