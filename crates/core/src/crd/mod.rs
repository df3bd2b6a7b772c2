//! Is this CRD acceptable?

mod conversion;
mod model;
mod names;
pub mod schema;
pub mod shape;
mod subresources;
mod update;
mod versions;

use bumpalo::Bump;
use crdcheck_yaml::Node;

pub use model::{Crd, Version};

use crate::code::Example;
use crate::decode::{self, Layout, Scope};
use crate::finding::has_errors;
use crate::formats::NameRule;
use crate::manifest::Object;
use crate::path::Path;
use crate::value::Value;
use crate::{Code, Finding, Reason, Severity, fix, metadata, rules, size};

pub const KIND: &str = "CustomResourceDefinition";
pub const API_VERSION: &str = "apiextensions.k8s.io/v1";
pub const REMOVED_API_VERSION: &str = "apiextensions.k8s.io/v1beta1";

pub static CODES: &[&Code] = &[
    &REMOVED_CRD_VERSION,
    &names::INVALID_CRD_NAME,
    &names::PROTECTED_GROUP,
    &versions::INVALID_VERSION,
    &subresources::INVALID_SUBRESOURCE,
    &subresources::INVALID_COLUMN,
    &subresources::INVALID_SELECTABLE_FIELD,
    &conversion::INVALID_CONVERSION,
    &TOO_LARGE_TO_APPLY,
];

static REMOVED_CRD_VERSION: Code = Code {
    name: "removed-crd-version",
    severity: Severity::Error,
    summary: "The CRD is written for `apiextensions.k8s.io/v1beta1`, which was removed in Kubernetes 1.22.",
    explanation: "In `apiextensions.k8s.io/v1`, `scope` is required and `version` is gone. `validation` (now `schema`), \
        `subresources` and `additionalPrinterColumns` move into each entry of `versions`, and a column's `JSONPath` \
        becomes `jsonPath`. Each version needs a structural schema, and unknown fields are pruned. The conversion \
        webhook moves to `conversion.webhook.clientConfig`, beside `conversionReviewVersions`.",
    example: Example::Crd {
        line: "apiVersion: apiextensions.k8s.io/v1",
        bad: "apiVersion: apiextensions.k8s.io/v1beta1",
        good: "apiVersion: apiextensions.k8s.io/v1",
    },
};

static TOO_LARGE_TO_APPLY: Code = Code {
    name: "too-large-to-apply",
    severity: Severity::Warning,
    summary: "The CRD is too large for client-side `kubectl apply`.",
    explanation: "`kubectl apply` keeps a JSON copy of the object in an annotation, and annotations are limited to \
        256 KiB. `kubectl apply --server-side` and `kubectl create` have no such limit.",
    example: Example::None,
};

/// The one finding for a CRD of the removed version.
pub fn removed_version(object: Object) -> Finding {
    let message = "`apiextensions.k8s.io/v1beta1` was removed in Kubernetes 1.22; use `apiextensions.k8s.io/v1`";
    Path::root(object.node).get("apiVersion").finding(&REMOVED_CRD_VERSION, message).help(
        "in v1, `scope` is required, and each entry of `versions` has its own structural `schema`, subresources and columns",
    )
}

/// `stored` makes it an update.
pub fn check(crd: &Crd, stored: Option<&Crd>, context: rules::Context, findings: &mut Vec<Finding>) {
    let (node, features) = (crd.node(), context.options.features);
    let (path, mut found) = (Path::root(node), Vec::new());
    let spec = path.get("spec");
    decode::check(&path, &shape::CRD, Scope::new(Layout::Shape(&shape::CRD), &path), features, &mut found);
    let decoded = 0..found.len();

    check_metadata(&path, stored.map(Crd::node), &mut found);
    names::check(&path, stored.map(Crd::node), &mut found);
    versions::check(crd, &path, stored, &mut found);
    conversion::check(&spec, stored.map(Crd::node), &mut found);
    subresources::check(crd, &spec, &mut found);
    if let Some(stored) = stored {
        update::check(crd, stored, &path, &mut found);
    }
    decode::drop_follow_ons(&mut found, decoded);

    let shared = crd.shares("schema");
    for version in crd.versions().iter().take(if shared { 1 } else { usize::MAX }) {
        let Some(definition) = crd.definition(version) else { continue };
        let (root, first) = (definition.schemas.root(), found.len());
        crd.at_part(&spec, version, "schema", shared, |part| {
            let path = part.get("openAPIV3Schema");
            let has_status =
                crd.versions().iter().any(|other| (shared || other.index == version.index) && crd.has_status(other));
            let is_sound = schema::check(root, &path, has_status, context, &mut found);
            if !is_sound {
                subresources::blame_selectable(crd, &spec, version, shared, &mut found[first..]);
            }
            let before = stored.map(|stored| update::stored_rules(crd, version, stored));
            rules::check_schema(root, &path, is_sound, before.as_ref(), context, &mut found);
        });
        if let Some(stored) = stored.filter(|_| has_errors(&found[first..])) {
            update::forgive_old_faults(stored, context, &mut found, first);
        }
        fix::explain(root, context.options, &mut found);
    }
    if shared {
        relate_copies(crd, &mut found);
    }
    found.extend(too_large_to_apply(node));
    findings.append(&mut found);
}

fn check_metadata(root: &Path, stored: Option<Node>, findings: &mut Vec<Finding>) {
    let (arena, path) = (Bump::new(), root.get("metadata"));
    let read = |node| metadata::coerce(Value::read(node, &arena), &arena);
    let rules = metadata::Rules {
        name: NameRule::DnsSubdomain,
        namespaced: Some(false),
        old: stored.and_then(|stored| stored.get("metadata")).map(read),
    };
    metadata::check(path.node().map(read), &path, rules, &arena, findings);
}

/// A schema that all versions share is checked once, as on the server; its findings point at the other copies.
fn relate_copies(crd: &Crd, findings: &mut [Finding]) {
    let mut schemas = crd.versions().iter().filter_map(|version| Some((version, crd.part(version, "schema")?)));
    let Some((_, first)) = schemas.next() else { return };
    for (version, copy) in schemas.filter(|(_, copy)| !copy.is_alias()).take(5) {
        for finding in findings.iter_mut().filter(|finding| first.span().contains(finding.span.start)) {
            let message = format!("version {} has the same schema", crate::words::code(&version.name));
            finding.related.push(crate::finding::Related { source: None, span: crate::path::key_span(copy), message });
        }
    }
}

fn too_large_to_apply(node: Node) -> Option<Finding> {
    const ANNOTATION_LIMIT: usize = 256 * 1024;
    let kibibytes = size::exceeding(node, ANNOTATION_LIMIT)? / 1024;
    let message = format!("this CRD is about {kibibytes} KiB as JSON; client-side `kubectl apply` fails above 256");
    Some(Path::root(node).finding(&TOO_LARGE_TO_APPLY, message).help("apply it with `kubectl apply --server-side`"))
}

/// A string that must be one of a few, and is not.
fn choice_fault(path: &Path, code: &'static Code, reason: Reason, allowed: &[&str]) -> Option<Finding> {
    match path.str() {
        "" => Some(path.required(code).help(format!(
            "set it to {}",
            crate::words::either(allowed.iter().map(|value| crate::words::code(value)))
        ))),
        value => (!allowed.contains(&value)).then(|| path.not_one_of(code, reason, allowed)),
    }
}
