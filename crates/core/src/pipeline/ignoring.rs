//! The user's say over what is reported: severities in the config, and `# crdcheck: ignore` comments.

use crdcheck_diagnostics::{Code, Example, Finding, Severity, Source, wording};
use crdcheck_order::Order;
use crdcheck_yaml::{Kind, Node, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::comments::{Comment, VERBS, comments};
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

/// An error that the config softens keeps its causes, since the server still refuses it.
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
    let mut ignored = FxHashMap::default();
    for Comment { span, verb, rest, line, is_at_top } in comments(source) {
        let target = match verb {
            "ignore" if !is_at_top => Some(line),
            "ignore" | "ignore-file" => None,
            _ => {
                findings.extend(misspelt_verb(verb, span));
                continue;
            }
        };
        let names: Vec<&str> = rest.split([' ', '\t', ',']).filter(|name| !name.is_empty()).collect();
        ignored.extend(names.iter().filter_map(|name| Some(((Code::named(name)?.name, target), span))));
        if names.is_empty() {
            findings.push(Finding::new(&BAD_IGNORE, span, "this comment ignores nothing; name the code to ignore"));
        }
        // A reason that lacks its ` -- ` is many words, and one fault.
        findings.extend(names.iter().find(|name| Code::named(name).is_none()).map(|name| unknown_code(name, span)));
    }
    ignored
}

fn misspelt_verb(verb: &str, comment: Span) -> Option<Finding> {
    if VERBS.contains(&verb) {
        return None;
    }
    let nearest = wording::nearest(verb, VERBS)?;
    let message = format!("{} does nothing; did you mean `{nearest}`?", wording::code(verb));
    Some(Finding::new(&BAD_IGNORE, comment, message))
}

fn unknown_code(name: &str, comment: Span) -> Finding {
    let help = wording::nearest(name, Code::all().map(|code| code.name)).map(|near| format!("did you mean `{near}`?"));
    Finding { help, ..Finding::new(&BAD_IGNORE, comment, format!("{} is not a diagnostic code", wording::code(name))) }
}
