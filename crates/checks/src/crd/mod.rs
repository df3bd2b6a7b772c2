//! Is this CRD acceptable?

mod choice;
mod conversion;
mod dead_paths;
mod names;
mod schema;
mod subresources;
mod update;
mod versions;

use bumpalo::Bump;
use crdcheck_diagnostics::{Code, Example, Finding, Severity, has_errors};
use crdcheck_formats::NameRule;
use crdcheck_model::{Crd, Object, Path, Value, changes, coerce_metadata, crd_fields, json_size_over};
use crdcheck_yaml::Node;

use crate::context::Context;
use crate::decode::{self, Declared, KnownFields};
use crate::metadata;
use crate::report::Report;
use crate::rules::{self, Holes};

pub use schema::{
    CODES as SCHEMA_CODES, IMPOSSIBLE_BOUNDS, MISSING_ITEMS, MISSING_TYPE, NOT_STRUCTURAL, UNDECLARED_PROPERTY,
    is_usable,
};

pub const REMOVED_API_VERSION: &str = "apiextensions.k8s.io/v1beta1";

pub static CODES: &[&Code] = &[
    &REMOVED_CRD_VERSION,
    &names::INVALID_CRD_NAME,
    &names::PROTECTED_GROUP,
    &versions::INVALID_VERSION,
    &subresources::INVALID_SUBRESOURCE,
    &subresources::INVALID_COLUMN,
    &subresources::INVALID_SELECTABLE_FIELD,
    &dead_paths::DEAD_PATH,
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
pub fn check(crd: &Crd, stored: Option<&Crd>, context: Context) -> Report {
    let (path, mut report) = (Path::root(crd.node()), Report::default());
    let spec = path.get("spec");
    let known_fields = KnownFields::new(Declared::GoType(&crd_fields::CRD), &path);
    decode::check(&path, &crd_fields::CRD, known_fields, context.options.features, &mut report.decoded);

    let findings = &mut report.findings;
    check_metadata(&path, stored.map(Crd::node), findings);
    names::check(&path, stored.map(Crd::node), findings);
    versions::check(crd, &path, stored, findings);
    conversion::check(&spec, stored.map(Crd::node), context.options, findings);
    subresources::check(crd, &spec, stored, context.options, findings);
    if let Some(stored) = stored {
        update::check(crd, stored, &path, findings);
    }
    check_schemas(crd, &spec, stored, context, &mut report);
    // A fault in a path or in the schema may be why the path leads nowhere.
    if !has_errors(&report.findings) && report.decoded.unknown.is_empty() {
        dead_paths::check(crd, &mut report.findings);
    }
    report.findings.extend(too_large_to_apply(crd.node()));

    if let Some(stored) = stored
        && has_errors(&report.findings)
    {
        report.forgiven = update::forgiven_codes(stored, context);
    }
    report
}

fn check_schemas(crd: &Crd, spec: &Path, stored: Option<&Crd>, context: Context, report: &mut Report) {
    let is_shared = crd.shares("schema");
    for version in crd.distinct_versions(is_shared) {
        let Some(definition) = crd.definition(version) else { continue };
        let root = definition.schemas.root();
        let has_status =
            if is_shared { crd.versions().iter().any(|any| crd.has_status(any)) } else { crd.has_status(version) };
        crd.at_part(spec, version, "schema", is_shared, |part| {
            let path = part.get("openAPIV3Schema");
            let mut verdict = schema::check(root, &path, has_status, &report.decoded, context);
            if let (false, Some(keyword)) = (verdict.is_sound, verdict.forbidden_keyword)
                && context.options.has(changes::SELECTABLE_FIELDS)
            {
                report.echoes.extend(subresources::selectable_echo(crd, spec, version, is_shared, keyword));
            }
            report.findings.append(&mut verdict.findings);
            report.echoes.append(&mut verdict.echoes);
            if verdict.is_sound {
                // In an update, the faults that make the holes may yet be forgiven.
                let holes = if stored.is_some() { Holes::default() } else { verdict.holes };
                let before = stored.map(|stored| update::stored_rules(crd, version, stored));
                report.findings.extend(rules::check_schema(root, &path, &holes, before.as_ref(), context));
            } else {
                report.findings.extend(rules::check_without_compiling(root, &path, context));
            }
        });
    }
}

fn check_metadata(root: &Path, stored: Option<Node>, findings: &mut Vec<Finding>) {
    let (arena, path) = (Bump::new(), root.get("metadata"));
    let read = |node| coerce_metadata(Value::read(node, &arena), &arena);
    let rules = metadata::Expectations {
        name: NameRule::DnsSubdomain,
        namespaced: Some(false),
        old: stored.and_then(|stored| stored.get("metadata")).map(read),
    };
    metadata::check(path.node().map(read), &path, rules, &arena, findings);
}

fn too_large_to_apply(node: Node) -> Option<Finding> {
    const ANNOTATION_LIMIT: usize = 256 * 1024;
    let kibibytes = json_size_over(node, ANNOTATION_LIMIT)? / 1024;
    let message = format!("this CRD is about {kibibytes} KiB as JSON; client-side `kubectl apply` fails above 256");
    Some(Path::root(node).finding(&TOO_LARGE_TO_APPLY, message).help("apply it with `kubectl apply --server-side`"))
}
