//! From a bare JSON Schema to a CRD that the server accepts.

use crdcheck_diagnostics::Source;
use crdcheck_model::{Manifest, Options};
use crdcheck_rewrite::{Part, new_crd};
use crdcheck_yaml::{Span, Tree, edit};
use serde::Serialize;

pub use crdcheck_rewrite::{CrdNames, is_bare_schema};

use crate::workspace::Workspace;

#[derive(Clone, Debug, Serialize)]
pub struct Conversion {
    /// The CRD as YAML.
    pub crd: String,
    pub loosened: Vec<Loosened>,
}

/// Something that the JSON Schema says and the CRD does not.
#[derive(Clone, Debug, Serialize)]
pub struct Loosened {
    pub file: String,
    pub line: u32,
    pub column: u32,
    /// The field, as in `spec.ports[*].name`.
    pub path: String,
    pub message: String,
}

/// The error is one line that says why there is no CRD.
pub fn convert(names: &CrdNames, spec: &Source, status: Option<&Source>) -> Result<Conversion, String> {
    let mut loosened = Vec::new();
    let spec = convert_part("spec", spec, &mut loosened)?;
    let status = status.map(|status| convert_part("status", status, &mut loosened)).transpose()?;
    let crd = new_crd(names, &spec, status.as_ref());
    let findings = Workspace::new(Options { strict: true, ..Options::default() })
        .findings(&Manifest::parse("crd.yaml", crd.clone()));
    match findings.iter().find(|finding| finding.is_error()) {
        Some(error) => Err(format!("the server would refuse the CRD: {}", error.message)),
        None => Ok(Conversion { crd, loosened }),
    }
}

fn convert_part(name: &str, source: &Source, loosened: &mut Vec<Loosened>) -> Result<Part, String> {
    let tree = with_words_quoted(source.text());
    let source = Source::parse(&*source.name, tree.text().to_owned());
    let at = |span: Span, message: &str| {
        let position = source.position(span.start);
        format!("{}:{}:{}: {message}", source.name, position.line, position.column)
    };
    if let Some(error) = tree.documents().flat_map(|document| document.errors()).next() {
        return Err(at(error.span, &error.message));
    }
    let mut roots = tree.documents().filter_map(|document| document.root()).filter(|root| !root.is_null());
    let root = roots.next().ok_or_else(|| format!("{} holds no schema", source.name))?;
    if let Some(second) = roots.next() {
        return Err(at(second.span(), "expected one schema; found a second document"));
    }
    let mut part = Part::convert(name, root).map_err(|refusal| at(refusal.span, &refusal.message))?;
    for loosening in part.loosened.drain(..) {
        let position = source.position(loosening.span.start);
        let (line, column) = (position.line, position.column);
        loosened.push(Loosened {
            file: source.name.clone(),
            line,
            column,
            path: loosening.path,
            message: loosening.message,
        });
    }
    Ok(part)
}

/// kubectl would take a field named `y`, or the member `on` of an enum, for a boolean. A JSON Schema's tools do not.
fn with_words_quoted(text: &str) -> Tree {
    let tree = Tree::parse_standard(text.to_owned());
    let mut edits = Vec::new();
    for node in tree.documents().filter_map(|document| document.root()).flat_map(|root| root.descendants()) {
        let keys = node.written_entries().into_iter().map(|entry| entry.key);
        let values =
            ["const", "default", "example", "title", "description"].into_iter().filter_map(|name| node.get(name));
        for word in keys.chain(node.items()).chain(values) {
            if ["y", "n", "yes", "no", "on", "off"].iter().any(|it| word.source().eq_ignore_ascii_case(it)) {
                edits.push(edit::Edit { span: word.span(), text: format!("\"{}\"", word.source()) });
            }
        }
    }
    edits.sort_unstable_by_key(|edit| edit.span);
    edits.dedup_by_key(|edit| edit.span);
    Tree::parse_standard(edit::apply(text, &edits))
}
