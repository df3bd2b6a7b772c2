//! Every feature answers, within the text, at any place in any prefix of a file.

use crdcheck_core::{Safety, Span};
use crdcheck_ide as ide;

use crate::{Editor, crd, widget};

fn probe(editor: &Editor, offset: u32) {
    let (workspace, file) = (&editor.workspace, editor.file());
    let within =
        |span: Span| assert!(editor.text().get(span.range()).is_some(), "{span:?} at {offset} in {}", editor.text());
    let found = ide::complete(workspace, file, offset);
    within(found.span);
    if !found.items.is_empty() {
        assert!(found.span.contains(offset) && !editor.text()[found.span.range()].contains('\n'));
    }
    assert!(found.items.iter().all(|item| item.stops.iter().all(|stop| item.text.get(stop.clone()).is_some())));
    ide::hover(workspace, file, offset).into_iter().for_each(|hover| within(hover.span));
    ide::definition(workspace, file, offset).into_iter().for_each(|link| within(link.origin));
    ide::governing(workspace, file, offset);
}

#[test]
fn no_prefix_and_no_cursor_is_a_problem() {
    let schema = "\
type: object # é
required: [\"日\", b]
x-kubernetes-validations:
- rule: >
    self.b.all(x, x != '😀')
  fieldPath: .b
properties:
  日: &s {type: string, enum: ['it''s', \"\\u00e9\"]}
  b: {type: array, items: *s}
  c: {<<: [*s], default: é}";
    let json = "\u{feff}{\"apiVersion\": \"example.com/v1\",\r\n\"kind\":\"Widget\", \"spec\": {\"ports\": [{\"name\": \"é\"}]}}";
    for text in [
        crd(schema),
        widget("ports:\n- name: é😀\n  tls: !!bool true\n---\n- ? a").replace('\n', "\r\n"),
        json.to_owned(),
    ] {
        let whole = Editor::new(&text);
        for end in (0..=text.len()).filter(|&end| text.is_char_boundary(end)) {
            probe(&whole, end as u32);
            let editor = Editor::new(&text[..end]);
            probe(&editor, end as u32);
            let (workspace, file) = (&editor.workspace, editor.file());
            let mut symbols = ide::outline(file);
            while let Some(symbol) = symbols.pop() {
                assert!(symbol.span.cover(symbol.name_span) == symbol.span && !symbol.name.trim().is_empty());
                symbols.extend(symbol.children);
            }
            ide::rule_costs(workspace, file);
            ide::fix_all(workspace, file, Safety::Safe);
            ide::finding_actions(workspace, file, &workspace.findings(file), Span::new(0, end as u32));
            if text[..end].ends_with('\n') {
                ide::example_resource(workspace, file, None);
            }
        }
    }
}
