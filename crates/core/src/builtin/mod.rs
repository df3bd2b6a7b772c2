//! The kinds that Kubernetes itself serves. Their errors are the decoder's and those of `metadata`; their schemas
//! overstate the rest, which is therefore a warning. Only the webhook configurations get their full rules.

mod fields;
mod identity;
mod overstated;
mod selector;
mod versions;
mod webhook_rules;
mod webhooks;

use std::sync::{Arc, OnceLock};

use bumpalo::Bump;
use crdcheck_yaml::Node;

use crate::catalog::{Definition, Origin, SharedDefinition};
use crate::manifest::Object;
use crate::openapi::{self, Document};
use crate::path::Path;
use crate::{Code, Finding, Options, Severity, Source, decode};

pub(crate) use fields::INVALID_QUANTITY;

pub static CODES: &[&Code] = &[
    &versions::REMOVED_VERSION,
    &versions::DISABLED_VERSION,
    &fields::INVALID_QUANTITY,
    &overstated::PROBABLY_REQUIRED,
    &overstated::UNDOCUMENTED_VALUE,
    &webhooks::INVALID_WEBHOOK,
];

/// Written by `scripts/generate-built-ins.mjs`.
const KINDS: &str = include_str!("kinds.json");
/// The name of the bundled text, which is no file.
pub const SOURCE_NAME: &str = "built-in:kinds";

/// The bundled schemas, unpacked on first use.
#[derive(Default)]
pub struct Bundled {
    unpacked: OnceLock<(Arc<Source>, Option<Document>)>,
}

impl Bundled {
    pub fn find(&self, api_version: &str, kind: &str) -> Option<SharedDefinition> {
        self.document_for(api_version)?.find(api_version, kind)?.ok()
    }

    /// Whether a kind is built in, or was.
    pub fn knows(&self, api_version: &str, kind: &str) -> bool {
        self.document_for(api_version).is_some_and(|document| document.has(api_version, kind))
            || versions::was_removed(api_version, kind)
    }

    /// Every `(apiVersion, kind)` that a server has by default.
    pub fn kinds(&self) -> Vec<(String, String)> {
        let (source, document) = self.unpacked();
        let kinds = document.iter().flat_map(Document::kinds);
        kinds.filter(|(api_version, _)| !is_off_by_default(source, api_version)).collect()
    }

    /// The error for a built-in version that is no longer served.
    pub fn removed(&self, object: Object) -> Option<Finding> {
        versions::removed(object, || self.document_for(object.api_version).map(|_| self.kinds()).unwrap_or_default())
    }

    /// Most custom resources can be told by their group, without unpacking anything.
    fn document_for(&self, api_version: &str) -> Option<&Document> {
        if may_be_built_in(crate::manifest::split_api_version(api_version).0) {
            self.unpacked().1.as_ref()
        } else {
            None
        }
    }

    fn unpacked(&self) -> &(Arc<Source>, Option<Document>) {
        self.unpacked.get_or_init(|| {
            let source = Arc::new(Source::parse(SOURCE_NAME, KINDS.to_owned()));
            let document = Document::open(&source, Origin::Bundled).and_then(Result::ok);
            (source, document)
        })
    }
}

fn may_be_built_in(group: &str) -> bool {
    group.ends_with(".k8s.io") || !group.contains('.')
}

fn is_off_by_default(bundled: &Source, api_version: &str) -> bool {
    let listed = || openapi::root_of(bundled).and_then(|root| root.get("x-off-by-default"));
    versions::is_prerelease(api_version)
        && listed().is_some_and(|list| list.items().any(|item| item.as_str() == Some(api_version)))
}

/// Checks an object whose definition is `Flavour::BuiltIn`, metadata included.
pub fn check(
    object: Object,
    definition: &Definition,
    previous: Option<Node>,
    options: Options,
    findings: &mut Vec<Finding>,
) {
    if definition.origin == Origin::Bundled && is_off_by_default(&definition.schemas.source, object.api_version) {
        findings.push(versions::disabled(object).severity(if options.strict {
            Severity::Error
        } else {
            Severity::Warning
        }));
    }
    let (path, arena, start) = (Path::root(object.node), Bump::new(), findings.len());
    let has_full_rules = webhooks::is_configuration(object);
    fields::check(&path, definition, !has_full_rules, findings);
    let decoded = start..findings.len();
    identity::check(object, &path, definition, previous, &arena, findings);
    if has_full_rules {
        webhooks::check(&path, previous, &arena, findings);
    }
    decode::drop_follow_ons(findings, decoded);
}
