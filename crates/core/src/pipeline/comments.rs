//! The `# crdcheck: VERB …` comments of a file.

use crdcheck_diagnostics::{Code, Source};
use crdcheck_yaml::{Kind, Span, Style, directives};

const MARKER: &str = "crdcheck:";
pub const VERBS: [&str; 5] = ["ignore", "ignore-file", "expect", "update", "update-status"];

pub struct Comment<'a> {
    pub span: Span,
    pub verb: &'a str,
    /// Without the reason that may follow ` -- `.
    pub rest: &'a str,
    /// Its own line or, if it stands alone, the next one with content.
    pub line: usize,
    /// No content comes before it.
    pub is_at_top: bool,
}

pub fn comments(source: &Source) -> Vec<Comment<'_>> {
    let text = source.text();
    let mut comments: Vec<Comment> = Vec::new();
    for at in directives(text, MARKER) {
        let last = comments.last();
        if last.is_some_and(|last| at < last.span.end as usize) || is_in_string(source, at) {
            continue;
        }
        let own_line = source.line_of(at as u32);
        let Some(whole) = source.line_span(own_line) else { continue };
        // Going on from the last comment keeps a long run of them linear.
        let line = next_content(source, last.map_or(own_line, |last| last.line.max(own_line)));
        let first_content = match last {
            Some(last) if last.is_at_top => last.line,
            Some(_) => 0,
            None => next_content(source, 0),
        };
        let words = text[at + MARKER.len()..whole.end as usize].split(" -- ").next().unwrap_or_default().trim();
        let (verb, rest) = words.split_once([' ', '\t', ',']).unwrap_or((words, ""));
        let span = Span::new(at as u32, whole.end);
        comments.push(Comment { span, verb, rest: rest.trim(), line, is_at_top: own_line < first_content });
    }
    comments
}

/// The codes that `ignore` and `expect` comments name, each once.
pub fn silenced_codes(source: &Source) -> Vec<&'static str> {
    let mut names = Vec::new();
    for Comment { verb, rest, .. } in comments(source) {
        let most_codes = match verb {
            "ignore" | "ignore-file" => usize::MAX,
            "expect" => 1,
            _ => 0,
        };
        for code in rest.split([' ', '\t', ',']).take(most_codes).filter_map(Code::named) {
            if !names.contains(&code.name) {
                names.push(code.name);
            }
        }
    }
    names
}

/// The first line from `start` on that is no comment, blank or `---`. The end of the file counts as one.
fn next_content(source: &Source, start: usize) -> usize {
    let has_content = |line: &usize| {
        let text =
            source.line_span(*line).map(|span| source.text()[span.range()].trim_start_matches('\u{feff}').trim());
        text.is_none_or(|text| !text.is_empty() && !text.starts_with('#') && text != "---")
    };
    (start..).find(has_content).unwrap_or(start)
}

/// In a string, such as a file that a ConfigMap holds, the marker is data.
fn is_in_string(source: &Source, at: usize) -> bool {
    source.tree.node_at(at as u32).filter(|node| node.kind() == Kind::String).is_some_and(|string| {
        let is_block = matches!(string.style(), Style::Literal | Style::Folded);
        !is_block || source.line_of(string.span().start) != source.line_of(at as u32)
    })
}
