//! Values that a script or a reader is meant to replace before the file is applied.

use crdcheck_builtin::INVALID_QUANTITY;
use crdcheck_builtin::vocabulary::codes::{MALFORMED_VALUE, SELECTOR_MISMATCH, UNKNOWN_REFERENCE, UNSUPPORTED_VALUE};
use crdcheck_checks::decode::WRONG_TYPE;
use crdcheck_checks::documents::SYNTAX;
use crdcheck_checks::metadata::{INVALID_LABEL, INVALID_NAME};
use crdcheck_checks::resource::{FORMAT_MISMATCH, NOT_IN_ENUM, PATTERN_MISMATCH};
use crdcheck_diagnostics::{Code, Example, Finding, Severity, Source, wording};
use crdcheck_model::Object;
use crdcheck_yaml::{Node, Style};

use super::dependence::value_behind;

pub static PLACEHOLDER: Code = Code {
    name: "placeholder",
    severity: Severity::Warning,
    summary: "The server refuses a value that looks as if it is replaced before use.",
    explanation: "Such a value holds `<a-word>`, `{A_WORD}` or `$(A_WORD)`, or is `SOME_WORDS` in capitals where another type \
        or a format is expected. Or it holds a template's `{{ x }}`, Tekton's `$(params.x)`, Argo CD's `$ARGOCD_X` or \
        `<path:x>`, or a `${VAR}` in a kustomization that no Flux object in sight applies. Under `--strict` it is the error that the server would give. For any other `${VAR}`, set \
        `placeholders` in [the config](configuration.md).",
    example: Example::File {
        bad: "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: team-<your-team>",
        good: "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: team-billing",
    },
};

const TEKTON_SCOPES: [&str; 11] =
    ["params", "tt.", "context.", "tasks.", "steps.", "results.", "workspaces.", "inputs.", "body.", "header.", "uid)"];

static OF_FORM: [&Code; 3] = [&WRONG_TYPE, &FORMAT_MISMATCH, &INVALID_QUANTITY];
static OF_SPELLING: [&Code; 6] =
    [&MALFORMED_VALUE, &UNSUPPORTED_VALUE, &PATTERN_MISMATCH, &NOT_IN_ENUM, &INVALID_NAME, &INVALID_LABEL];
static OF_AGREEMENT: [&Code; 2] = [&SELECTOR_MISMATCH, &UNKNOWN_REFERENCE];

/// Turns each error on a placeholder into a warning.
pub fn soften(source: &Source, findings: &mut [Finding]) {
    for finding in findings.iter_mut().filter(|finding| finding.is_error()) {
        if let Some(placeholder) = on_either_side(source, finding) {
            *finding = warning(placeholder, finding);
            continue;
        }
        let Some(suspect) = suspect_text(source, finding) else { continue };
        let is_words_in_capitals = is_capitals(suspect.trim_start_matches('_')) && suspect.contains('_');
        let whole = (is_words_in_capitals && wants_another_form(finding)).then_some(suspect);
        if let Some(placeholder) = whole.or_else(|| bracketed(suspect)) {
            *finding = warning(placeholder, finding);
        } else if suspect.contains("${") && finding.help.is_none() && finding.code != &SYNTAX {
            finding.help = Some("if `${…}` is substituted, set `placeholders: true` in .crdcheck.yaml".into());
        }
    }
}

/// Turns an error into a warning if it rests on an expression that some other program may fill in.
pub fn soften_expression(object: Object, finding: Finding, may_have_variables: bool) -> Finding {
    let node = finding.node.map(|id| object.node.tree().node(id));
    let fields = || node.into_iter().flat_map(Node::ancestors).filter_map(Node::as_entry).map(|entry| entry.name);
    // Argo's and Tekton's own objects are stored with their expressions.
    let (group, _) = object.group_and_version();
    let is_stored = (group == "argoproj.io" || group.ends_with("tekton.dev")) && fields().last() != Some("metadata");
    // Whatever fills a quoted string leaves a string, though that may then be base64.
    let stays_mistyped = finding.code == &WRONG_TYPE
        && node.is_some_and(|node| node.style() != Style::Plain)
        && !fields().take(2).any(|name| matches!(name, "data" | "binaryData" | "caBundle"));
    let is_pending = |text: &str| {
        (may_have_variables && text.contains("${")) || (!is_stored && !stays_mistyped && holds_expression(text))
    };
    match value_behind(object, &finding, &is_pending) {
        Some(text) if finding.is_error() && (!object.is_crd() || fields().all(|name| name != "schema")) => {
            warning(text, &finding)
        }
        _ => finding,
    }
}

fn holds_expression(text: &str) -> bool {
    let is_of_tekton = |start: &&str| text.split("$(").skip(1).any(|rest| rest.starts_with(start));
    text.split_once("{{").is_some_and(|(_, rest)| rest.contains("}}"))
        || ["$ARGOCD_", "${ARGOCD_", "<path:"].iter().any(|start| text.contains(start))
        || TEKTON_SCOPES.iter().any(is_of_tekton)
}

fn warning(placeholder: &str, error: &Finding) -> Finding {
    let message = format!("{} looks like a placeholder; replace it before applying", wording::code(placeholder));
    let finding = Finding::new(&PLACEHOLDER, error.span, message);
    if error.code == &SYNTAX {
        return finding
            .help("this is not valid YAML, so the rest of the object is not checked; put the value in quotes");
    }
    finding.help(&error.message)
}

/// `MY_NAME` may be a slip for a name, but not for a number, an address or a schedule.
fn wants_another_form(finding: &Finding) -> bool {
    let is_of_form = |field: &str| ["IP", "cidr", "schedule"].iter().any(|word| field.contains(word));
    OF_FORM.contains(&finding.code)
        || (finding.code == &MALFORMED_VALUE && finding.causes.iter().any(|cause| is_of_form(&cause.field)))
}

/// Two names that differ may agree once a placeholder in one of them is replaced.
fn on_either_side<'a>(source: &'a Source, finding: &Finding) -> Option<&'a str> {
    if !OF_AGREEMENT.contains(&finding.code) {
        return None;
    }
    let other_sides = finding.related.iter().map(|related| related.span);
    let mut sides = other_sides.chain([finding.span]).filter_map(|span| source.tree.node_at(span.start));
    sides.find_map(|marked| {
        // A list is marked on its key.
        let value = marked.as_entry().map_or(marked, |entry| entry.value);
        let names = value.items().filter_map(|item| item.get("name"));
        names.chain([value]).filter_map(Node::as_str).find_map(bracketed)
    })
}

fn suspect_text<'a>(source: &'a Source, finding: &Finding) -> Option<&'a str> {
    const MAX_LENGTH: usize = 256;
    let text = if finding.code == &SYNTAX {
        // `{NAME}` reads as a map, so what follows it is a syntax error.
        let line = source.line_span(source.line_of(finding.span.start))?;
        let before = source.text().get(line.start as usize..finding.span.start as usize)?.trim_end();
        before.ends_with('}').then(|| before.rsplit(' ').next())??
    } else if OF_FORM.contains(&finding.code) || OF_SPELLING.contains(&finding.code) {
        // A map is marked on its key.
        let map = finding.node.map(|id| source.tree.node(id)).filter(|node| node.style() == Style::Flow);
        source.text().get(map.map_or(finding.span, |map| map.span()).range())?.trim_matches(['"', '\''])
    } else {
        return None;
    };
    (text.len() <= MAX_LENGTH).then_some(text)
}

fn bracketed(text: &str) -> Option<&str> {
    let is_words = |inside: &str| {
        inside.starts_with(|first: char| first.is_ascii_alphabetic())
            && inside.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_ ".contains(&byte))
    };
    let find = |open: &str, close: char, fits: &dyn Fn(&str) -> bool| {
        text.match_indices(open).filter(|(at, _)| !text[..*at].ends_with(['$', '{'])).find_map(|(at, _)| {
            let (inside, _) = text[at + open.len()..].split_once(close)?;
            (inside.len() > 1 && fits(inside)).then(|| &text[at..=at + open.len() + inside.len()])
        })
    };
    find("<", '>', &is_words).or_else(|| find("{", '}', &is_capitals)).or_else(|| find("$(", ')', &is_capitals))
}

fn is_capitals(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_uppercase())
        && text.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_')
}
