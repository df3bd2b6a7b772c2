//! What keeps kubectl from reading a file, before any object reaches the server.

use crdcheck_diagnostics::{Code, Example, Finding, Reason, Severity, has_errors, wording};
use crdcheck_model::{GoType, Manifest, Object, Path, Stray, Type, json_size_over};
use crdcheck_yaml::{Kind, Node, NoticeKind, Span, SyntaxError};

use crate::decode::{self, Declared, KnownFields};
use crate::report::MAX_ERRORS;

pub static SYNTAX: Code = Code {
    name: "syntax",
    severity: Severity::Error,
    summary: "kubectl cannot read the YAML or JSON.",
    explanation: "A document with a syntax error gets no other diagnostic; the file's other documents are still checked. \
        kubectl cuts a file at each line that starts with `---` before it parses, so nothing but a comment may follow the \
        marker, and an anchor does not reach past it.",
    example: Example::Crd { line: "kind: Widget", bad: "kind: \"Widget", good: "kind: \"Widget\"" },
};

/// Raised by whoever turns a file's bytes into text.
pub static ENCODING: Code = Code {
    name: "encoding",
    severity: Severity::Error,
    summary: "kubectl cannot read the file's encoding, or will garble some of it.",
    explanation: "kubectl reads UTF-8, and UTF-16 that starts with a byte order mark. It turns any other byte, such as a \
        Latin-1 `é`, into U+FFFD; that is a warning, and such a file is not fixed.",
    example: Example::None,
};

pub static REPEATED_KEY: Code = Code {
    name: "repeated-key",
    severity: Severity::Warning,
    summary: "A map has the same key twice.",
    explanation: "kubectl keeps the last value and says nothing. Other clients may refuse the file.",
    example: Example::Crd { line: "served: true", bad: "served: false\nserved: true", good: "served: true" },
};

pub static IGNORED_TEXT: Code = Code {
    name: "ignored-text",
    severity: Severity::Warning,
    summary: "kubectl ignores this text.",
    explanation: "It reads one document from each piece between `---` lines. What follows that document, as after `...`, is dropped without a word.",
    example: Example::File {
        bad: "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n...\napiVersion: v1\nkind: Namespace\nmetadata: {name: b}",
        good: "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n---\napiVersion: v1\nkind: Namespace\nmetadata: {name: b}",
    },
};

pub static NOT_AN_OBJECT: Code = Code {
    name: "not-an-object",
    severity: Severity::Error,
    summary: "A document, or an item of a list, is not a Kubernetes object.",
    explanation: "Each needs `apiVersion` and `kind`. kubectl takes any object with top-level `items` for a list and sends \
        only the items, which cannot be lists themselves. A file in which no document has both fields is left alone, except under `--strict`.",
    example: Example::File {
        bad: "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n---\nkind: Namespace\nmetadata: {name: b}",
        good: "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n---\napiVersion: v1\nkind: Namespace\nmetadata: {name: b}",
    },
};

pub static LIMIT: Code = Code {
    name: "limit",
    severity: Severity::Error,
    summary: "The input is past a limit on size, nesting, alias expansion or errors.",
    explanation: "The message names the limit. All are far above real use; [limits](limits.md) lists them.",
    example: Example::None,
};

static IDENTITY: GoType = GoType::Struct(&[("apiVersion", &GoType::Str), ("kind", &GoType::Str)]);

pub fn check(file: &Manifest) -> Vec<Finding> {
    let mut findings = Vec::new();
    for document in file.source.tree.documents() {
        findings.extend(document.errors().iter().map(syntax_error));
        if !document.errors().is_empty() {
            continue;
        }
        for notice in document.notices().iter().take(MAX_ERRORS.saturating_sub(findings.len())) {
            findings.push(match notice.kind {
                NoticeKind::RepeatedKey { first } => repeated_key(file.source.text(), notice.span, first),
                NoticeKind::IgnoredText => {
                    Finding::new(&IGNORED_TEXT, notice.span, "kubectl ignores everything from here to the next `---`")
                }
            });
        }
    }
    findings.extend(file.strays().take(MAX_ERRORS).map(|(node, stray)| stray_finding(node, stray)));
    if file.objects().len() == 0 && !has_errors(&findings) {
        findings.push(Finding::new(&NOT_AN_OBJECT, Span::at(0), "the file holds no object"));
    }
    findings
}

pub fn too_large(object: Object) -> Option<Finding> {
    const MAX_REQUEST_BYTES: usize = 3 * 1024 * 1024;
    json_size_over(object.node, MAX_REQUEST_BYTES)?;
    let message = "this object is over 3 MiB as JSON, which is the most that the server reads";
    Some(Path::root(object.node).finding(&LIMIT, message))
}

fn repeated_key(text: &str, span: Span, first: Span) -> Finding {
    let key = &text[span.range()];
    let message = format!("the key {} is repeated; only its last value counts", wording::code(key));
    let finding = Finding::new(&REPEATED_KEY, span, message).related(first, "this one is lost");
    match matches!(key, "apiVersion" | "kind") && text[..span.start as usize].ends_with('\n') {
        true => finding.help("if this is another object, start it with a `---` line"),
        false => finding,
    }
}

/// A syntax error can swallow the lines that make a file a manifest.
pub fn hides_a_manifest(file: &Manifest) -> bool {
    let errors = || file.source.tree.documents().flat_map(|document| document.errors());
    errors().next().is_some() && identity_line(file.source.text()).is_some()
}

/// Where the text has a top-level `apiVersion`, if it has a `kind` too; judged by lines, for text that does not parse.
pub fn identity_line(text: &str) -> Option<Span> {
    let is_json = text.trim_start_matches('\u{feff}').trim_start().starts_with("{\"")
        || text.lines().next().is_some_and(|line| line.trim() == "{");
    let find = |key: &str| {
        let needle = if is_json { format!("\"{key}\":") } else { format!("{key}:") };
        let starts_line =
            |at: usize| is_json || matches!(text[..at].chars().next_back(), None | Some('\n' | '\r' | '\u{feff}'));
        let at = memchr::memmem::find_iter(text.as_bytes(), &needle).find(|&at| starts_line(at))?;
        Some(Span::new(at as u32, (at + needle.len() - 1) as u32))
    };
    find("kind").and(find("apiVersion"))
}

fn syntax_error(error: &SyntaxError) -> Finding {
    let finding = Finding {
        help: error.help.clone(),
        ..Finding::new(if error.is_limit { &LIMIT } else { &SYNTAX }, error.span, &error.message)
    };
    error.fix.iter().fold(finding, |finding, (title, edits)| finding.fix(title, false, edits.clone()))
}

fn stray_finding(node: Node, stray: Stray) -> Finding {
    let path = Path::root(node);
    let found = wording::typed_value(node);
    match stray {
        Stray::NotAMap => {
            path.finding(&NOT_AN_OBJECT, format!("expected an object with `apiVersion` and `kind`; found {found}"))
        }
        Stray::ItemsNotAList => path.finding(
            &NOT_AN_OBJECT,
            format!("kubectl takes an object with `items` for a list, but `items` is {found}"),
        ),
        Stray::NestedList => path.get("items").finding(&NOT_AN_OBJECT, "a list cannot hold another list"),
        Stray::Unidentified => unidentified(node, &path),
    }
}

fn unidentified(object: Node, path: &Path) -> Finding {
    let lacking: Vec<_> = ["apiVersion", "kind"].into_iter().filter(|name| path.get(name).str().is_empty()).collect();
    let first = path.get(lacking.first().unwrap_or(&"kind"));
    if let Some(value) = first.present().filter(|value| value.kind() != Kind::String) {
        return decode::wrong_type(&first, &[Type::String], &wording::typed_value(value), Reason::Undecodable);
    }
    let finding = first.finding(
        &NOT_AN_OBJECT,
        format!("the object lacks {}", wording::all(lacking.iter().map(|name| wording::code(name)))),
    );
    let slip = object.entries().take(100).find(|entry| wording::nearest(entry.name, lacking.iter().copied()).is_some());
    match slip
        .map(|entry| decode::unknown_field(&path.get(entry.name), KnownFields::new(Declared::GoType(&IDENTITY), path)))
    {
        Some(slip) => Finding { span: slip.span, help: slip.help, fixes: slip.fixes, ..finding },
        None => finding,
    }
}
