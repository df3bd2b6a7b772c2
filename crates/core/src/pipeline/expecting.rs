//! Comments that make a file a test: `# crdcheck: expect`, `update` and `update-status`.

use crdcheck_diagnostics::{Code, Finding, Source, wording};
use crdcheck_model::Manifest;
use crdcheck_yaml::{NodeId, Span};
use rustc_hash::FxHashMap;

use super::comments::comments;
use crate::testing::UNMET_EXPECTATION;

/// Takes out the findings that are expected, and adds one for each expectation that none meets.
pub fn apply(source: &Source, findings: &mut Vec<Finding>) {
    let mut expectations = comments(source);
    expectations.retain(|comment| comment.verb == "expect");
    if expectations.is_empty() {
        return;
    }
    let mut by_line: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
    for (index, finding) in findings.iter().enumerate() {
        // A rule's finding on a list also points at the item that failed.
        let related = finding.related.iter().filter(|related| related.source.is_none()).map(|related| related.span);
        let string = source.tree.node_at(finding.span.start).filter(|node| node.as_str().is_some());
        for span in [finding.span].into_iter().chain(related).chain(string.map(|string| string.span())) {
            by_line.entry(source.line_of(span.start)).or_default().push(index);
        }
    }
    let (mut is_expected, mut unmet) = (vec![false; findings.len()], Vec::new());
    for comment in expectations {
        let (code, part) = comment.rest.split_once([' ', '\t']).unwrap_or((comment.rest, ""));
        let part = unquoted(part.trim());
        let on_line = by_line.get(&comment.line).map_or(&[][..], Vec::as_slice);
        let meets = |index: &&usize| findings[**index].code.name == code && findings[**index].message.contains(part);
        let meeting: Vec<&usize> = on_line.iter().filter(meets).collect();
        meeting.iter().for_each(|index| is_expected[**index] = true);
        if meeting.is_empty() {
            unmet.push(failure(comment.span, code, part, on_line.first().map(|index| &findings[*index])));
        }
    }
    let mut is_expected = is_expected.into_iter();
    findings.retain(|_| is_expected.next() != Some(true));
    findings.append(&mut unmet);
}

fn unquoted(text: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text)
}

fn failure(span: Span, code: &str, part: &str, instead: Option<&Finding>) -> Finding {
    let finding = |message: String| Finding::new(&UNMET_EXPECTATION, span, message);
    if code.is_empty() {
        return finding("this comment expects nothing; name the code to expect".to_owned());
    } else if Code::named(code).is_none() {
        let help =
            wording::nearest(code, Code::all().map(|code| code.name)).map(|name| format!("did you mean `{name}`?"));
        return Finding { help, ..finding(format!("{} is not a diagnostic code", wording::code(code))) };
    }
    let words = if part.is_empty() { String::new() } else { format!(" that says {}", wording::code(part)) };
    let help = instead.map(|other| format!("it gets `{}`: {}", other.code.name, other.message));
    Finding { help, ..finding(format!("this line gets no `{code}`{words}")) }
}

/// An object that a comment makes an update.
#[derive(Clone, Copy)]
pub struct Update {
    pub comment: Span,
    pub is_of_status: bool,
    /// The index of the object that it replaces, if that is in the file.
    pub stored: Option<usize>,
}

/// By the object that each comment stands in or above.
pub fn updates(file: &Manifest) -> FxHashMap<NodeId, Update> {
    let (comments, mut updates) = (comments(&file.source), FxHashMap::default());
    if !comments.iter().any(|comment| comment.verb.starts_with("update")) {
        return updates;
    }
    let (mut rest, mut stored) = (comments.as_slice(), FxHashMap::default());
    for (index, object) in file.objects().enumerate() {
        let last_line = file.source.line_of(object.node.span().end.saturating_sub(1));
        let own;
        (own, rest) = rest.split_at(rest.partition_point(|comment| comment.line <= last_line));
        let key = (object.group_and_version().0, object.kind, object.meta("namespace"), object.meta("name"));
        if let Some(comment) = own.iter().find(|comment| matches!(comment.verb, "update" | "update-status")) {
            let (is_of_status, stored) = (comment.verb == "update-status", stored.get(&key).copied());
            updates.insert(object.node.id(), Update { comment: comment.span, is_of_status, stored });
        }
        // What the server refuses is not stored.
        if own.iter().all(|comment| comment.verb != "expect") {
            stored.insert(key, index);
        }
    }
    updates
}
