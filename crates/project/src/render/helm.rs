//! Where a value in Helm's output was written. Helm names the template, and the line is found by its keys.

use std::sync::Arc;

use crdcheck_core::yaml::Node;
use crdcheck_core::{CHART_FILE, Manifest, Object, Source, Span, Workspace};
use crdcheck_model::text_of;
use crdcheck_model::trail::trail;

use crate::paths;

const SOURCE: &str = "# Source: ";

/// The path in the last `# Source:` comment before an offset.
pub fn source_comment(output: &Source, offset: u32) -> Option<&str> {
    let before = output.text().get(..offset as usize)?;
    let is_at_line_start = |at: &usize| *at == 0 || before[..*at].ends_with('\n');
    let start = before.rmatch_indices(SOURCE).map(|(at, _)| at).find(is_at_line_start)? + SOURCE.len();
    output.text()[start..].lines().next().map(str::trim_end)
}

/// The file that a `# Source:` means. Helm names each chart by its name or alias, and not by its folder.
/// `None` if it is in a packed subchart.
pub fn template_named(workspace: &Workspace, chart_folder: &str, source: &str) -> Option<String> {
    let (mut folder, (_, mut rest)) = (chart_folder.to_owned(), source.split_once('/')?);
    while let Some((alias, after)) = rest.strip_prefix("charts/").and_then(|rest| rest.split_once('/')) {
        (folder, rest) = (subchart(workspace, &folder, alias)?, after);
    }
    Some(format!("{folder}/{rest}"))
}

fn subchart(workspace: &Workspace, parent: &str, alias: &str) -> Option<String> {
    let dependencies = description(workspace.file(&format!("{parent}/{CHART_FILE}"))?)?.get("dependencies");
    let aliased = dependencies.into_iter().flat_map(Node::items).find(|entry| text_of(*entry, "alias") == alias);
    let name = aliased.map_or(alias, |entry| text_of(entry, "name"));
    let subcharts = format!("{parent}/charts");
    let is_it = |chart: &&Arc<Manifest>| {
        paths::file_name(chart.name()) == CHART_FILE
            && paths::ancestors(chart.name()).nth(1) == Some(&subcharts)
            && description(chart).is_some_and(|description| text_of(description, "name") == name)
    };
    let usual = workspace.file(&format!("{subcharts}/{name}/{CHART_FILE}"));
    let chart = usual.into_iter().chain(workspace.files()).find(is_it)?;
    paths::parent(chart.name()).map(str::to_owned)
}

fn description(chart: &Manifest) -> Option<Node<'_>> {
    chart.source.tree.documents().find_map(|document| document.root())
}

/// The line of a template that has the deepest of the keys that lead to a node.
pub fn line_in_template(template: &Source, object: Object, node: Node) -> Span {
    let spans = (0..).map_while(|line| template.line_span(line));
    let lines: Vec<Line> = spans.map(|span| Line::new(template.text(), span)).collect();
    let rendered = object.node.tree().text();
    let line_start = rendered[..node.key().unwrap_or(node).span().start as usize].rfind('\n').map_or(0, |at| at + 1);
    let as_rendered =
        rendered[line_start..].lines().next().unwrap_or_default().trim_start_matches([' ', '-']).trim_end();
    let trail = trail(object.node, node);
    let keys: Vec<&str> = trail.iter().map(|turn| turn.name()).filter(|name| !name.is_empty()).collect();

    let documents = lines.split(|line| line.indent == 0 && line.text.starts_with("---"));
    let candidates = documents.rev().filter_map(|document| {
        let kind = document.iter().find(|line| line.has_key("kind"))?;
        let is_of_kind = kind.text.split([' ', '"', '\'']).any(|word| word == object.kind);
        let top = document.iter().filter(|line| line.indent == kind.indent);
        let found = top.filter_map(|line| descend(document, line, &keys, as_rendered)).max_by_key(|(score, _)| *score);
        let (score, span) = found.unwrap_or((0, kind.span));
        Some(((is_of_kind, score), span))
    });
    let first_line = lines.first().map_or(Span::at(0), |line| line.span);
    candidates.max_by_key(|(rank, _)| *rank).map_or(first_line, |(_, span)| span)
}

/// The best line at or below `line` for some keys. It scores two for each key, and one for being as it was rendered.
fn descend(document: &[Line], line: &Line, keys: &[&str], as_rendered: &str) -> Option<(usize, Span)> {
    let (_, rest) = keys.split_first().filter(|(key, _)| line.has_key(key))?;
    let after = &document[document.partition_point(|other| other.span.start <= line.span.start)..];
    let below = after.iter().filter(|other| other.is_yaml()).take_while(|other| other.indent > line.indent);
    let mut children = below.peekable();
    let child_indent = children.peek().map(|first| first.indent);
    let children = Vec::from_iter(children.filter(|child| Some(child.indent) == child_indent));
    let deeper = children.into_iter().rev().filter_map(|child| descend(document, child, rest, as_rendered));
    Some(match deeper.max_by_key(|(score, _)| *score) {
        Some((score, span)) => (score + 2, span),
        None => (2 + usize::from(line.text == as_rendered), line.span),
    })
}

/// A line without its indentation, of which the dash of an item is part.
struct Line<'a> {
    text: &'a str,
    span: Span,
    indent: usize,
}

impl<'a> Line<'a> {
    fn new(template: &'a str, span: Span) -> Line<'a> {
        let whole = template[span.range()].trim_end();
        let text = whole.trim_start().trim_start_matches("- ").trim_start();
        let indent = whole.len() - text.len();
        Line { text, span: Span::new(span.start + indent as u32, span.start + whole.len() as u32), indent }
    }

    fn has_key(&self, key: &str) -> bool {
        self.text.split_once(':').is_some_and(|(written, _)| written.trim_matches(['"', '\'']) == key)
    }

    fn is_yaml(&self) -> bool {
        !self.text.is_empty() && !self.text.starts_with("{{") && !self.text.starts_with('#')
    }
}
