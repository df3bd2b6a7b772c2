//! Files that are not final: templates, patches, encrypted values and variables.

use std::cell::LazyCell;

use crdcheck_checks::{decode, documents, metadata};
use crdcheck_diagnostics::{Code, Example, Finding, Severity};
use crdcheck_model::builds::Patch;
use crdcheck_model::sops::ENCRYPTED;
use crdcheck_model::trail::scalar_text;
use crdcheck_model::{Manifest, Object, text_of};
use crdcheck_yaml::{Kind, Node};
use memchr::memmem;

use super::cures::Cures;
use super::dependence::value_behind;
use super::placeholders;
use crate::summary::UncheckedReason;

pub static TEMPLATE: Code = Code {
    name: "template",
    severity: Severity::Note,
    summary: "The file is a template, so it is not checked.",
    explanation: "It has `{{` outside any scalar, or lies in a chart's `templates` folder and is no manifest as it stands. \
        `--render` checks what a chart renders to, and so does `helm template --include-crds . | crdcheck check -`. Braces \
        inside a string, as in an alert's text, do not make a template.",
    example: Example::File {
        bad: "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: {{ .Release.Name }}",
        good: "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: demo",
    },
};

const FLUX_SWITCH: &str = "kustomize.toolkit.fluxcd.io/substitute";

/// Only a template of a manifest is worth a note.
pub fn template_note(file: &Manifest) -> Option<Finding> {
    let identity = documents::identity_line(file.source.text())?;
    let span = file.source.tree.braces_outside_scalars().unwrap_or(identity);
    let finding = Finding::new(&TEMPLATE, span, "this file is a template, so it is not checked");
    Some(finding.help("what it renders to can be checked"))
}

/// What a file's objects are to the program that reads it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Resource,
    Patch,
    /// A chart's template that is sound YAML as it stands.
    Template,
    /// A file that a chart's templates read.
    Fragment,
}

/// What is known of a file besides its text.
pub struct Setting<'a> {
    pub role: Role,
    /// Everything is taken as it stands.
    pub is_strict: bool,
    /// The config says that `${VAR}` is replaced.
    pub has_placeholders: bool,
    /// The entries that name the file as a patch.
    pub entries: Vec<&'a Patch>,
    /// Most files have no finding, and are spared this.
    pub cures: LazyCell<Cures<'a>, Box<dyn FnOnce() -> Cures<'a> + 'a>>,
    pub is_spare_patch: Box<dyn Fn(Object) -> bool + 'a>,
}

/// How an object differs from what the server will get.
#[derive(Clone, Copy)]
pub struct Unfinished<'s, 'a> {
    setting: &'s Setting<'a>,
    object: Object<'s>,
    /// Kustomize and kpt never send it.
    pub is_local: bool,
    /// What is absent may be set elsewhere.
    pub is_partial: bool,
    is_encrypted: bool,
}

impl<'s, 'a> Unfinished<'s, 'a> {
    pub fn of(object: Object<'s>, setting: &'s Setting<'a>) -> Unfinished<'s, 'a> {
        if setting.is_strict {
            return Unfinished { setting, object, is_local: false, is_partial: false, is_encrypted: false };
        }
        let (node, text) = (object.node, object.node.source());
        let mentions_directive = memchr::memchr_iter(b'$', text.as_bytes()).any(|at| text[at..].starts_with("$patch"));
        Unfinished {
            setting,
            object,
            is_local: mark(object, "annotations", "config.kubernetes.io/local-config") == "true",
            is_partial: setting.role != Role::Resource || (mentions_directive && has_patch_directive(node)),
            is_encrypted: node.get("sops").is_some_and(|sops| sops.kind() == Kind::Map)
                && memmem::find(text.as_bytes(), ENCRYPTED.as_bytes()).is_some(),
        }
    }

    /// Why the object cannot be held against any schema.
    pub fn obstacle(self) -> Option<UncheckedReason> {
        let Object { api_version, kind, .. } = self.object;
        let is_aimed_elsewhere = |entry: &&Patch| {
            entry
                .target()
                .map(|target| text_of(target, "kind"))
                .is_some_and(|aim| !aim.is_empty() && !aim.contains(kind))
        };
        if self.setting.is_strict {
            None
        } else if self.is_encrypted && kind.starts_with(ENCRYPTED) {
            Some(UncheckedReason::Encrypted)
        } else if self.is_opaque(api_version) || self.is_opaque(kind) {
            Some(UncheckedReason::Template)
        } else if !self.setting.entries.is_empty() && self.setting.entries.iter().all(is_aimed_elsewhere) {
            Some(UncheckedReason::PatchOfOtherKind)
        } else {
            None
        }
    }

    /// The finding, as far as it will still hold once the object is final.
    pub fn review(self, finding: Finding) -> Option<Finding> {
        if self.setting.is_strict {
            return Some(finding);
        } else if self.is_of_tooling(&finding)
            || value_behind(self.object, &finding, &|text| self.is_opaque(text)).is_some()
            || self.setting.cures.may_cure(self.object, &finding)
            || (finding.needs_whole && self.may_be_completed())
        {
            return None;
        }
        let may_have_variables = self.setting.cures.has_unknown_user() && self.allows_substitution();
        Some(placeholders::soften_expression(self.object, finding, may_have_variables))
    }

    fn may_be_completed(self) -> bool {
        self.is_partial || is_merged_into_stored(self.object) || (self.setting.is_spare_patch)(self.object)
    }

    /// Whether it is about something that only speaks to SOPS or Kustomize.
    fn is_of_tooling(self, finding: &Finding) -> bool {
        let Some(node) = finding.node.map(|id| self.object.node.tree().node(id)) else { return false };
        let name = node.as_entry().map_or("", |entry| entry.name);
        let is_top_level = node.parent().is_some_and(|parent| parent.id() == self.object.node.id());
        if self.is_encrypted && is_top_level && name == "sops" {
            return true;
        } else if !self.is_partial {
            return false;
        }
        let is_directive = node.ancestors().filter_map(Node::as_entry).any(|entry| entry.name.starts_with('$'))
            || (finding.code != &decode::UNKNOWN_FIELD && node.get("$patch").is_some());
        if self.setting.role == Role::Template {
            return is_directive;
        }
        // A patch's name only selects its target, and with a `target` so does nothing in it.
        let has_target = self.setting.entries.iter().any(|entry| entry.target().is_some());
        is_directive
            || node.is_null()
            || (finding.code == &metadata::INVALID_NAME && is_in_own_metadata(self.object, node))
            || (has_target && is_top_level && finding.is_error() && matches!(name, "apiVersion" | "kind"))
    }

    /// Whether a text is sure to be replaced.
    fn is_opaque(self, text: &str) -> bool {
        let Setting { role, has_placeholders, cures, .. } = self.setting;
        (self.is_encrypted && text.starts_with(ENCRYPTED))
            || (matches!(role, Role::Template | Role::Fragment) && text.contains("{{"))
            || (*has_placeholders && text.contains("${"))
            || (has_flux_variable(text) && cures.substitutes() && self.allows_substitution())
            || (text.contains("$(") && cures.expands(text))
    }

    fn allows_substitution(self) -> bool {
        ["annotations", "labels"].iter().all(|marks| mark(self.object, marks, FLUX_SWITCH) != "disabled")
    }
}

/// These marks are how Flux and Argo CD patch an object that something else has installed.
fn is_merged_into_stored(object: Object) -> bool {
    let argo_options = mark(object, "annotations", "argocd.argoproj.io/sync-options");
    mark(object, "annotations", "kustomize.toolkit.fluxcd.io/ssa").eq_ignore_ascii_case("merge")
        || (argo_options.contains("ServerSideApply=true") && argo_options.contains("Validate=false"))
}

/// `$${A}` is how to write `${A}` itself.
fn has_flux_variable(text: &str) -> bool {
    text.split("$$").any(|part| part.contains("${"))
}

/// The text of an annotation or a label, quoted or not.
fn mark<'a>(object: Object<'a>, marks: &str, name: &str) -> &'a str {
    let value = object.node.get("metadata").and_then(|metadata| metadata.get(marks)?.get(name));
    value.map_or("", scalar_text)
}

fn is_in_own_metadata(object: Object, node: Node) -> bool {
    object.node.get("metadata").is_none_or(|metadata| node.ancestors().any(|above| above.id() == metadata.id()))
}

fn has_patch_directive(node: Node) -> bool {
    node.entries().any(|entry| entry.name == "$patch" || has_patch_directive(entry.value))
        || node.items().any(has_patch_directive)
}
