//! What to say about an object's schema, or its lack of one.

use crdcheck_builtin as builtin;
use crdcheck_checks::Report;
use crdcheck_diagnostics::{Code, Example, Finding, Related, Severity, wording};
use crdcheck_model::{BuiltInKinds, Definition, Manifest, Object, Path, file_names};
use crdcheck_yaml::{Fragment, Span};

use super::copies::distance;
use super::lookup::{Location, Lookup};
use super::mistyped::{self, MISTYPED_KEYWORD};

pub static CODES: &[&Code] = &[
    &UNKNOWN_KIND,
    &UNSERVED_VERSION,
    &DEPRECATED_VERSION,
    &AMBIGUOUS_CRD,
    &BROKEN_CRD,
    &SCHEMA_LIMIT,
    &MISTYPED_KEYWORD,
];

/// These say the same of every object of a kind, so a file gets each only once.
pub static ONCE_PER_FILE: &[&Code] = &[&UNKNOWN_KIND, &AMBIGUOUS_CRD, &BROKEN_CRD, &SCHEMA_LIMIT, &MISTYPED_KEYWORD];

/// Help that each host follows up in its own terms, with a flag or a button.
pub const SUPPLY_A_SCHEMA: &str = "its CRD, a catalog or a cluster can supply the schema";
/// See [`SUPPLY_A_SCHEMA`].
pub const UNDOWNLOADED_MODELINE: &str =
    "it may be newer than the catalog, and the schema that this file names was not downloaded";

pub static UNKNOWN_KIND: Code = Code {
    name: "unknown-kind",
    severity: Severity::Warning,
    summary: "There is no schema for this `apiVersion` and `kind`, so the object is not checked.",
    explanation: "Check its CRD in the same run or keep it in the workspace, name it with `--schema` or under `schemas` in \
        `.crdcheck.yaml`, take its schema from a catalog with `--catalog`, or ask a cluster with `--cluster`. The text \
        report lists such kinds once, at its end. Under `--strict` this is an error. Kinds that only client-side \
        tools read, such as `Kustomization`, are passed over in silence.",
    example: Example::File {
        bad: "apiVersion: v1\nkind: Configmap\nmetadata:\n  name: demo",
        good: "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: demo",
    },
};

static UNSERVED_VERSION: Code = Code {
    name: "unserved-version",
    severity: Severity::Error,
    summary: "The kind's CRD, or the cluster, does not serve this version.",
    explanation: "The version is not in the CRD's `versions`, or does not have `served: true`. Or the kind is \
        built in, and the cluster that was asked or pulled does not have it.",
    example: Example::None,
};

static DEPRECATED_VERSION: Code = Code {
    name: "deprecated-version",
    severity: Severity::Warning,
    summary: "The kind's CRD marks this version as deprecated.",
    explanation: "The server accepts the object and sends the same warning.",
    example: Example::None,
};

pub static AMBIGUOUS_CRD: Code = Code {
    name: "ambiguous-crd",
    severity: Severity::Warning,
    summary: "Two different CRDs define this kind.",
    explanation: "The one nearest in the folder tree is used. To choose another, or to say that this is the right one, name it \
        under `schemas` in `.crdcheck.yaml` or with `--schema`. Identical copies raise nothing. The text report says it once \
        for each kind.",
    example: Example::None,
};

static BROKEN_CRD: Code = Code {
    name: "broken-crd",
    severity: Severity::Warning,
    summary: "The schema in this kind's CRD has errors, so the object is not checked.",
    explanation: "A schema that cannot be read, or is not structural, would blame its own faults on the object. Faults in \
        other parts of the CRD do not stop the check. Under `--strict` this is an error.",
    example: Example::None,
};

static SCHEMA_LIMIT: Code = Code {
    name: "schema-limit",
    severity: Severity::Warning,
    summary: "The kind's OpenAPI schema or schema file is over a limit or cannot be read, so the object is not checked.",
    explanation: "References can make a small document stand for a huge schema. The message names the limit, which is far \
        above what real kinds need. Under `--strict` this is an error.",
    example: Example::None,
};

/// The findings about where an object's schema comes from.
pub fn report(
    built_in: BuiltInKinds,
    lookup: &Lookup,
    file: &Manifest,
    object: Object,
    is_strict: bool,
    is_version_meant: bool,
    report: &mut Report,
) {
    if let Lookup::Found { definition, .. } = lookup {
        name_schema_file(definition, report);
        if !is_strict && !report.decoded.unknown.is_empty() && is_stand_in(definition, file.modeline_of(object)) {
            doubt_new_fields(object, &mut report.decoded.unknown);
        }
        report.findings.extend(mistyped::finding(&definition.schemas, object, is_strict));
    }
    let findings = &mut report.findings;
    if matches!(lookup, Lookup::Found { definition, rivals: None } if definition.deprecation.is_none()) {
        return;
    }
    let root = Path::root(object.node);
    let (kind, api_version, name) = (root.get("kind"), root.get("apiVersion"), wording::code(object.kind));
    let unchecked = if is_strict { Severity::Error } else { Severity::Warning };
    match lookup {
        Lookup::Found { definition, rivals } => {
            findings.extend(
                definition.deprecation.as_ref().map(|warning| api_version.finding(&DEPRECATED_VERSION, warning)),
            );
            findings.extend(rivals.as_deref().map(|rivals| ambiguous(file, object, rivals)));
        }
        Lookup::Broken(crd) => {
            let finding =
                kind.finding(&BROKEN_CRD, format!("{name} is not checked, because the schema in its CRD has errors"));
            findings.push(finding.severity(unchecked).related_in(&crd.source, crd.span, "the CRD"));
        }
        Lookup::Unserved { crd, served } => {
            let (group, version) = object.group_and_version();
            let offer = if served.is_empty() {
                "no version".to_owned()
            } else {
                wording::all(served.iter().map(|name| wording::code(name)))
            };
            let message = format!("the CRD of {name} does not serve {}; it serves {offer}", wording::code(version));
            let finding = api_version.finding(&UNSERVED_VERSION, message).related_in(&crd.source, crd.span, "the CRD");
            findings.push(served.iter().take(5).map(|version| format!("{group}/{version}")).fold(
                finding,
                |finding, other| {
                    api_version.offer(finding, format!("Change to {}", wording::code(&other)), &Fragment::Str(other))
                },
            ));
        }
        Lookup::OverLimit(why) => {
            findings.push(kind.finding(&SCHEMA_LIMIT, format!("{name} is not checked: {why}")).severity(unchecked));
        }
        Lookup::Missing if !is_strict && is_client_side(object) => {}
        Lookup::Missing if built_in.find(object.api_version, object.kind).is_some() => {
            let message = format!("the cluster does not serve {name} in {}", wording::code(object.api_version));
            findings.push(api_version.finding(&UNSERVED_VERSION, message));
        }
        Lookup::Missing => {
            findings.push(builtin::absent_version(object, built_in, is_version_meant).unwrap_or_else(|| {
                let finding = kind.finding(
                    &UNKNOWN_KIND,
                    format!("no schema for {name} in {}, so it is not checked", wording::code(object.api_version)),
                );
                finding.severity(unchecked).help(match file.modeline_of(object) {
                    Some(address) if !file_names::is_url(address) => "the file that its modeline names is not there",
                    _ => SUPPLY_A_SCHEMA,
                })
            }))
        }
    }
}

fn ambiguous(file: &Manifest, object: Object, [taken, other]: &[Location; 2]) -> Finding {
    let [taken_name, other_name] = [taken.source.name.as_str(), other.source.name.as_str()];
    let opening = format!("two different CRDs define {}", wording::code(object.kind));
    let (message, help) = if taken_name == other_name {
        (format!("{opening} in one file; the first is used"), "remove one of them")
    } else {
        let [used, unused] = telling_parts(taken_name, other_name).map(|part| wording::shorten(part, 60));
        let is_tie = distance(file.name(), taken_name) == distance(file.name(), other_name);
        let help = if is_tie {
            "they are equally near; to choose, name one under `schemas` in `.crdcheck.yaml`"
        } else {
            "the nearer one is used; to choose, name one under `schemas` in `.crdcheck.yaml`"
        };
        (format!("{opening}; the one in `{used}` is used, not the one in `{unused}`"), help)
    };
    (Path::root(object.node).get("kind").finding(&AMBIGUOUS_CRD, message).help(help))
        .related_in(&taken.source, taken.span, "used")
        .related_in(&other.source, other.span, "not used")
}

/// Two paths without the folders that they start with alike, and without a file name that they share.
fn telling_parts<'a>(one: &'a str, other: &'a str) -> [&'a str; 2] {
    let steps = one.split_inclusive('/').zip(other.split_inclusive('/'));
    let shared: usize = steps.take_while(|(a, b)| a == b).map(|(step, _)| step.len()).sum();
    let (one, other) = (&one[shared..], &other[shared..]);
    match (one.rsplit_once('/'), other.rsplit_once('/')) {
        (Some((folder, name)), Some((other_folder, other_name))) if name == other_name => [folder, other_folder],
        _ => [one, other],
    }
}

/// A catalog may be older than the cluster, so a reader should see whose word an error rests on.
fn name_schema_file(definition: &Definition, report: &mut Report) {
    let Report { decoded, findings, .. } = report;
    for finding in decoded.mistyped.iter_mut().chain(&mut decoded.unknown).chain(findings) {
        if definition.is_from_schema_file() && finding.related.iter().all(|related| related.source.is_none()) {
            let source = Some(definition.schemas.source.clone());
            finding.related.push(Related { source, span: Span::at(0), message: "the schema is from here".to_owned() });
        }
    }
}

/// Whether a catalog's schema is used only because the one that the object asks for was not downloaded.
fn is_stand_in(definition: &Definition, modeline: Option<&str>) -> bool {
    let is_elsewhere = |url: &str| url != definition.schemas.source.name && !url.contains("/CRDs-catalog/");
    definition.is_from_schema_file()
        && modeline.is_some_and(|address| file_names::is_url(address) && is_elsewhere(address))
}

/// A field that is no slip for another may simply be newer than the stand-in.
fn doubt_new_fields(object: Object, unknown: &mut [Finding]) {
    for finding in unknown.iter_mut().filter(|finding| finding.absence.is_none() && finding.help.is_none()) {
        let map = finding.node.and_then(|id| object.node.tree().node(id).parent());
        if map.is_some_and(|map| map.id() != object.node.id()) {
            *finding = finding.clone().severity(Severity::Warning).help(UNDOWNLOADED_MODELINE);
        }
    }
}

/// Configuration that looks like an object but is never sent to a server.
pub fn is_client_side(object: Object) -> bool {
    const GROUPS: &[&str] = &[
        "apiserver.k8s.io",
        "audit.k8s.io",
        "backstage.io",
        "client.authentication.k8s.io",
        "config.kubernetes.io",
        "controller-runtime.sigs.k8s.io",
        "ctlptl.dev",
        "eksctl.io",
        "k3d.io",
        "kind.sigs.k8s.io",
        "kind.x-k8s.io",
        "kpt.dev",
        "krew.googlecontainertools.github.com",
        "kubeadm.k8s.io",
        "kuttl.dev",
        "scorecard.operatorframework.io",
        "skaffold",
    ];
    let (group, _) = object.group_and_version();
    let annotations = object.node.get("metadata").and_then(|metadata| metadata.get("annotations"));
    GROUPS.contains(&group)
        || group.ends_with(".config.k8s.io")
        || matches!((object.api_version, object.kind), ("v1", "Config") | ("builtin", _))
        || annotations.is_some_and(|all| all.get("config.kubernetes.io/function").is_some())
}
