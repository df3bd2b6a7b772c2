//! The user's say over what is reported: severities in the config, and `# crdcheck: ignore` comments.

use crdcheck_diagnostics::{Code, Example, Finding, Severity, Source, wording};
use crdcheck_order::Order;
use crdcheck_yaml::{Kind, Node, Span, Style};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::config::Config;
use crate::{comparison, testing};

pub static BAD_IGNORE: Code = Code {
    name: "bad-ignore",
    severity: Severity::Warning,
    summary: "An ignore comment names no code, or one that does not exist.",
    explanation: "Write `# crdcheck: ignore CODE`, with commas between several codes. A reason may follow after ` -- `.",
    example: Example::Schema {
        bad: "type: string\nformat: url # crdcheck: ignore unknown-format, no-such-code",
        good: "type: string\nformat: url # crdcheck: ignore unknown-format -- checked by the controller",
    },
};

pub static UNUSED_IGNORE: Code = Code {
    name: "unused-ignore",
    severity: Severity::Warning,
    summary: "An ignore comment silences nothing.",
    explanation: "What it was written for is gone or has moved, and it would hide a new fault. It is not reported in a file \
        that was checked only in part.",
    example: Example::Schema {
        bad: "type: string\nformat: uri # crdcheck: ignore unknown-format",
        good: "type: string\nformat: uri",
    },
};

pub const MARKER: &str = "crdcheck:";

/// An ignored code with its line, or `None` for the whole file.
type Ignored = (&'static str, Option<usize>);

pub fn apply(
    source: &Source,
    config: Option<&Config>,
    is_wholly_checked: &dyn Fn() -> bool,
    findings: &mut Vec<Finding>,
) {
    let comments = read_comments(source, findings);
    if !comments.is_empty() {
        let used = silence(source, &comments, findings);
        let unused = comments.iter().filter(|(ignored, _)| !used.contains(ignored) && is_of_a_check(ignored.0));
        let mut unused: Vec<Finding> = unused
            .map(|((name, _), span)| {
                Finding::new(&UNUSED_IGNORE, *span, format!("there is no `{name}` here to ignore"))
            })
            .collect();
        if !unused.is_empty() && is_wholly_checked() {
            unused.order_by(|a, b| a.message.cmp(&b.message));
            silence(source, &comments, &mut unused);
            findings.append(&mut unused);
        }
    }
    set_severities(config, findings);
}

/// Whether a check can tell that a comment with this code is needless.
fn is_of_a_check(name: &str) -> bool {
    comparison::CODES.iter().chain(&[&UNUSED_IGNORE, &testing::UNTESTED_RULE]).all(|code| code.name != name)
}

/// A comment that accepts a break has done its job once the CRD is released, so an idle one is no fault.
pub fn apply_without_check(source: &Source, config: Option<&Config>, findings: &mut Vec<Finding>) {
    if !findings.is_empty() {
        silence(source, &read_comments(source, findings), findings);
        set_severities(config, findings);
    }
}

fn set_severities(config: Option<&Config>, findings: &mut Vec<Finding>) {
    findings.retain_mut(|finding| {
        let Some(level) = config.and_then(|config| config.severity.get(finding.code.name)) else { return true };
        level.severity().map(|severity| finding.severity = severity).is_some()
    });
}

/// Drops the findings that are ignored, and returns what ignored them.
fn silence(source: &Source, comments: &FxHashMap<Ignored, Span>, findings: &mut Vec<Finding>) -> FxHashSet<Ignored> {
    let mut used = FxHashSet::default();
    findings.retain(|finding| {
        // No comment can stand inside a string of several lines, so one for its first line covers it all.
        let string = source.tree.node_at(finding.span.start).filter(|node| node.kind() == Kind::String);
        let starts = [Some(finding.span.start), Some(string.map_or(finding.span, Node::span).start), None];
        let mut places = starts.into_iter().map(|start| (finding.code.name, start.map(|at| source.line_of(at))));
        let ignored = places.find(|place| comments.contains_key(place));
        used.extend(ignored);
        ignored.is_none()
    });
    used
}

/// What is ignored, each with its comment.
fn read_comments(source: &Source, findings: &mut Vec<Finding>) -> FxHashMap<Ignored, Span> {
    let text = source.text();
    let line_text = |line| source.line_span(line).map(|span| text[span.range()].trim_start_matches('\u{feff}').trim());
    let has_content =
        |line: &usize| line_text(*line).is_none_or(|text| !text.is_empty() && !text.starts_with('#') && text != "---");
    let (mut ignored, mut first_content, mut next_content, mut last_line) = (FxHashMap::default(), None, 0, None);
    for at in memchr::memmem::find_iter(text.as_bytes(), MARKER).filter(|&at| starts_comment(source, at)) {
        let line = source.line_of(at as u32);
        if last_line.replace(line) == Some(line) {
            continue;
        }
        let Some(span) = source.line_span(line) else { continue };
        let rest = &text[at + MARKER.len()..span.end as usize];
        let mut words = rest
            .split(" -- ")
            .next()
            .unwrap_or_default()
            .split([' ', '\t', ','])
            .filter(|word| !word.is_empty())
            .peekable();
        let Some(verb @ ("ignore" | "ignore-file")) = words.next() else { continue };
        if next_content < line || line == 0 {
            next_content = (line..).find(has_content).unwrap_or(line);
        }
        let is_at_top = line < *first_content.get_or_insert_with(|| (0..).find(has_content).unwrap_or(0));
        let target = (verb == "ignore" && !is_at_top).then_some(next_content);
        let comment = Span::new(at as u32, span.end);
        if words.peek().is_none() {
            findings.push(Finding::new(&BAD_IGNORE, comment, "this comment ignores nothing; name the code to ignore"));
        }
        for word in words {
            match Code::named(word) {
                Some(code) => drop(ignored.insert((code.name, target), comment)),
                None => {
                    let help = wording::nearest(word, Code::all().map(|code| code.name))
                        .map(|name| format!("did you mean `{name}`?"));
                    findings.push(Finding {
                        help,
                        ..Finding::new(
                            &BAD_IGNORE,
                            comment,
                            format!("{} is not a diagnostic code", wording::code(word)),
                        )
                    });
                    break;
                }
            }
        }
    }
    ignored
}

/// In a string, such as a file that a ConfigMap holds, the marker is data.
pub fn starts_comment(source: &Source, at: usize) -> bool {
    let is_data = || {
        source.tree.node_at(at as u32).filter(|node| node.kind() == Kind::String).is_some_and(|string| {
            let is_block = matches!(string.style(), Style::Literal | Style::Folded);
            !is_block || source.line_of(string.span().start) != source.line_of(at as u32)
        })
    };
    source.text()[..at].trim_end_matches(' ').ends_with('#') && !is_data()
}
