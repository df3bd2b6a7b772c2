//! Files that are not final: templates, patches, encrypted values and placeholders.

use crdcheck_checks::{decode, documents, metadata};
use crdcheck_diagnostics::{Code, Example, Finding, Severity};
use crdcheck_model::{Manifest, Object, text_of};
use crdcheck_yaml::{Kind, Node};
use memchr::memmem;

pub static TEMPLATE: Code = Code {
    name: "template",
    severity: Severity::Note,
    summary: "The file is a template, so it is not checked.",
    explanation: "It lies in a chart's `templates` folder, or has `{{` outside any scalar. Check what it renders to: \
        `helm template . | crdcheck check -`. Braces inside a string, as in an alert's text, do not make a template.",
    example: Example::File {
        bad: "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: {{ .Release.Name }}",
        good: "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: demo",
    },
};

const ENCRYPTED: &str = "ENC[AES256_GCM,";

/// Only a template of a manifest is worth a note.
pub fn template_note(file: &Manifest) -> Option<Finding> {
    let identity = documents::identity_line(file.source.text())?;
    let span = file.source.tree.braces_outside_scalars().unwrap_or(identity);
    let finding = Finding::new(&TEMPLATE, span, "this file is a template, so it is not checked");
    Some(finding.help("pipe the rendered chart in: `helm template . | crdcheck check -`"))
}

/// How an object differs from what the server will get.
#[derive(Clone, Copy, Default)]
pub struct Unfinished {
    /// Kustomize and kpt never send it.
    pub is_local: bool,
    /// A patch: what is absent may be set elsewhere.
    pub is_partial: bool,
    is_encrypted: bool,
    has_placeholders: bool,
}

impl Unfinished {
    pub fn of(object: Object, is_patch: bool, substitutes: bool) -> Unfinished {
        let (node, text) = (object.node, object.node.source());
        let annotations = node.get("metadata").and_then(|metadata| metadata.get("annotations"));
        let mentions =
            |needle: &str| memchr::memchr_iter(b'$', text.as_bytes()).any(|at| text[at..].starts_with(needle));
        Unfinished {
            is_local: annotations.is_some_and(|all| text_of(all, "config.kubernetes.io/local-config") == "true"),
            is_partial: is_patch || (mentions("$patch") && has_patch_directive(node)),
            is_encrypted: node.get("sops").is_some_and(|sops| sops.kind() == Kind::Map)
                && memmem::find(text.as_bytes(), ENCRYPTED.as_bytes()).is_some(),
            has_placeholders: substitutes && mentions("${"),
        }
    }

    pub fn has_opaque_values(self) -> bool {
        self.is_encrypted || self.has_placeholders
    }

    /// Whether a finding will still hold once the object is final.
    pub fn can_tell(self, object: Object, finding: &Finding) -> bool {
        let tree = object.node.tree();
        let marked = tree.text().get(finding.span.range()).unwrap_or_default().trim_matches(['"', '\'']);
        let node = finding.node.map(|id| tree.node(id));
        if finding.code == &decode::UNKNOWN_FIELD || finding.code == &decode::IGNORED_KEYWORD {
            let is_sops_block = self.is_encrypted
                && node.is_some_and(|node| object.node.get("sops").is_some_and(|sops| sops.id() == node.id()));
            let is_directive = self.is_partial && marked.starts_with('$');
            return !(is_sops_block || is_directive || self.is_opaque(marked));
        }
        // A patch's name only selects its target, and may be a dummy.
        if self.is_partial && (finding.needs_whole || finding.code == &metadata::INVALID_NAME) {
            return false;
        }
        let rests_on_values = finding.needs_whole && finding.absence.is_none();
        !(self.is_opaque(marked)
            || node.and_then(|node| node.as_str()).is_some_and(|text| self.is_opaque(text))
            || (self.has_opaque_values() && rests_on_values))
    }

    fn is_opaque(self, text: &str) -> bool {
        (self.is_encrypted && text.starts_with(ENCRYPTED)) || (self.has_placeholders && text.contains("${"))
    }
}

fn has_patch_directive(node: Node) -> bool {
    node.entries().any(|entry| entry.name == "$patch" || has_patch_directive(entry.value))
        || node.items().any(has_patch_directive)
}
