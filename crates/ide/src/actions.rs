//! Code actions: fixes, ignoring a code, and an example resource.

use crdcheck_core::{Finding, Manifest, Safety, Workspace};
use crdcheck_yaml::{Edit, Kind, Span};
use serde::Serialize;

use crate::conversion::{CONVERT_TITLE, converted_crd};
use crate::guesses::guesses;
use crate::{example, focus};

/// A selection may cover a whole file.
const MAX_FINDINGS: usize = 30;

#[derive(Clone, Debug)]
pub struct Action {
    pub title: String,
    pub kind: ActionKind,
    /// The index of the finding that it is for.
    pub finding: Option<usize>,
    /// It is a safe fix.
    pub preferred: bool,
    pub edits: Vec<Edit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ActionKind {
    Fix,
    Ignore,
    /// Appends a resource to the file of its CRD.
    Example,
    /// Replaces a bare JSON Schema with a CRD.
    Convert,
}

/// What can be done at a cursor or a selection, fixes first. `findings` are the file's.
pub fn actions(workspace: &Workspace, file: &Manifest, findings: &[Finding], span: Span) -> Vec<Action> {
    let mut actions = finding_actions(workspace, file, findings, span);
    if offers_example(file, span.start) {
        actions.extend(append_example(workspace, file, span.start));
    }
    actions.extend(converted_crd(file).map(|crd| {
        let text = file.source.text();
        let edit = Edit { span: Span::new(0, text.len() as u32), text: crd.replace('\n', line_end(text)) };
        Action {
            title: CONVERT_TITLE.to_owned(),
            kind: ActionKind::Convert,
            finding: None,
            preferred: false,
            edits: vec![edit],
        }
    }));
    actions
}

/// [`actions`] without the example and the conversion, which take many checks to make.
pub fn finding_actions(workspace: &Workspace, file: &Manifest, findings: &[Finding], span: Span) -> Vec<Action> {
    let line = |offset| file.source.line_of(offset);
    let touches = |finding: &Finding| finding.span.start <= span.end && span.start <= finding.span.end;
    let is_on_line = |finding: &Finding| (line(span.start)..=line(span.end)).contains(&line(finding.span.start));
    let is_any_touched = findings.iter().any(touches);
    let near = findings
        .iter()
        .enumerate()
        .filter(|(_, finding)| if is_any_touched { touches(finding) } else { is_on_line(finding) });

    let (mut fixes, mut ignores) = (Vec::<Action>::new(), Vec::<Action>::new());
    for (index, finding) in near.take(MAX_FINDINGS) {
        let action = |kind, title, preferred, edits| Action { title, kind, finding: Some(index), preferred, edits };
        fixes.extend(
            finding.fixes.iter().map(|fix| action(ActionKind::Fix, fix.title.clone(), fix.safe, fix.edits.clone())),
        );
        for (title, edits) in guesses(workspace, file, findings, finding) {
            // Each of a map's missing fields has a finding, and they share one fix.
            if fixes.iter().all(|earlier| earlier.edits != edits) {
                fixes.push(action(ActionKind::Fix, title, false, edits));
            }
        }
        let code = finding.code.name;
        for (place, edit) in
            [("on this line", ignore_line(file, finding)), ("in this file", ignore_file(file, finding))]
        {
            if let Some(edit) = edit.filter(|edit| ignores.iter().all(|earlier| earlier.edits[0] != *edit)) {
                ignores.push(action(ActionKind::Ignore, format!("Ignore {code} {place}"), false, vec![edit]));
            }
        }
    }
    fixes.extend(ignores);
    fixes
}

/// Inside a schema the offer would follow the cursor everywhere, so it is made only around one.
pub fn offers_example(file: &Manifest, offset: u32) -> bool {
    let in_crd =
        focus::object_at(file, offset).is_some_and(|object| object.is_crd() && object.node.span().contains(offset));
    let mut above = file.source.tree.node_at(offset).into_iter().flat_map(|node| node.ancestors());
    in_crd
        && !above.any(|node| node.key().is_some_and(|key| key.as_str() == Some("openAPIV3Schema")))
        && example::version_at(file, Some(offset)).is_some()
}

pub const EXAMPLE_TITLE: &str = "Create an example resource";

fn append_example(workspace: &Workspace, file: &Manifest, offset: u32) -> Option<Action> {
    let text = file.source.text();
    if is_json(text) {
        return None;
    }
    let example = example::example_resource(workspace, file, Some(offset))?;
    let separator = if text.ends_with('\n') { "---\n" } else { "\n---\n" };
    let edit =
        Edit { span: Span::at(text.len() as u32), text: format!("{separator}{example}").replace('\n', line_end(text)) };
    Some(Action {
        title: EXAMPLE_TITLE.to_owned(),
        kind: ActionKind::Example,
        finding: None,
        preferred: false,
        edits: vec![edit],
    })
}

/// JSON has no comments.
fn is_json(text: &str) -> bool {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}').starts_with('{')
}

/// A comment above the finding's line or, if that line is inside a long string, above the string's first.
fn ignore_line(file: &Manifest, finding: &Finding) -> Option<Edit> {
    let (source, text) = (&file.source, file.source.text());
    if is_json(text) {
        return None;
    }
    let mut line = source.line_span(source.line_of(finding.span.start))?;
    while let Some(string) =
        source.tree.node_at(line.start).filter(|node| node.kind() == Kind::String && node.span().start < line.start)
    {
        line = source.line_span(source.line_of(string.span().start))?;
    }
    let content = &text[line.range()];
    // Above all content a comment speaks of the whole file.
    source.tree.documents().find_map(|document| document.root()).filter(|first| first.span().start < line.start)?;
    let indentation = &content[..content.len() - content.trim_start_matches(' ').len()];
    let comment = format!("{indentation}# crdcheck: ignore {}{}", finding.code.name, line_end(text));
    Some(Edit { span: Span::at(line.start), text: comment })
}

fn ignore_file(file: &Manifest, finding: &Finding) -> Option<Edit> {
    let text = Some(file.source.text()).filter(|text| !is_json(text))?;
    let start = text.len() - text.trim_start_matches('\u{feff}').len();
    Some(Edit {
        span: Span::at(start as u32),
        text: format!("# crdcheck: ignore-file {}{}", finding.code.name, line_end(text)),
    })
}

/// Edits that apply fixes until none is left. They touch only the lines that change, so that cursors and folds stay.
pub fn fix_all(workspace: &Workspace, file: &Manifest, safety: Safety) -> Vec<Edit> {
    workspace
        .fix(file.name(), safety)
        .map_or(Vec::new(), |fixed| crate::difference::edits(file.source.text(), &fixed.text))
}

/// The line end that a text uses.
pub fn line_end(text: &str) -> &'static str {
    if text.find('\n').is_some_and(|at| text[..at].ends_with('\r')) { "\r\n" } else { "\n" }
}
