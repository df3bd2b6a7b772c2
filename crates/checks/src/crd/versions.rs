//! The list of versions.

use crdcheck_diagnostics::{Code, Example, Finding, Reason, Severity, wording};
use crdcheck_formats::NameRule;
use crdcheck_model::{Crd, Path};
use crdcheck_yaml::Fragment;
use rustc_hash::FxHashMap;

pub static INVALID_VERSION: Code = Code {
    name: "invalid-version",
    severity: Severity::Error,
    summary: "A CRD's `versions` are missing, repeated or malformed.",
    explanation: "Each version needs a schema and a name of its own, made of lower-case letters, digits and `-` and \
        starting with a letter. Exactly one has `storage: true`. A `deprecationWarning` needs `deprecated: true` and is \
        one line of at most 256 bytes.",
    example: Example::Crd { line: "storage: true", bad: "storage: false", good: "storage: true" },
};

pub fn check(crd: &Crd, root: &Path, stored: Option<&Crd>, findings: &mut Vec<Finding>) {
    let spec = root.get("spec");
    let list = spec.get("versions");
    // A stored CRD from before schemas were required may go on without one, if it prunes nothing.
    let may_lack_schemas = spec.get("preserveUnknownFields").is_true()
        && stored.is_some_and(|old| old.versions().iter().any(|version| old.definition(version).is_none()));
    let mut seen = FxHashMap::default();
    for (index, version) in list.items().enumerate() {
        let name = version.get("name");
        if let Some(problem) = NameRule::Dns1035Label.problem(name.str()) {
            let finding =
                name.lacking(name.error(&INVALID_VERSION, Reason::Invalid, format!("a version's `name` {problem}")));
            // The server keeps a copy of the first name in `spec.version`.
            findings.push(if index == 0 && !name.str().is_empty() {
                finding.cause("spec.version", Reason::Invalid)
            } else {
                finding
            });
        }
        if let Some(first) = seen.insert(name.str().to_owned(), name.span()) {
            let finding =
                name.finding(&INVALID_VERSION, format!("there is already a version {}", wording::code(name.str())));
            findings.push(finding.cause(list.field(), Reason::Invalid).related(first, "the other one"));
        }
        let schema = version.get("schema");
        let content = schema.get("openAPIV3Schema");
        if content.present().is_none() && !may_lack_schemas {
            let finding = content.missing(&INVALID_VERSION, "each version needs a `schema.openAPIV3Schema`");
            findings.push(
                schema
                    .lacking(finding)
                    .help("to allow anything, use `type: object` with `x-kubernetes-preserve-unknown-fields: true`"),
            );
        }
        findings.extend(warning_fault(&version));
    }
    findings.extend(storage_fault(crd, &list));
}

fn storage_fault(crd: &Crd, list: &Path) -> Option<Finding> {
    let mut stores = list.items().filter(|version| version.get("storage").is_true());
    let finding = match (stores.next(), stores.next()) {
        (Some(_), None) => return None,
        (Some(first), Some(second)) => (second.get("storage"))
            .finding(&INVALID_VERSION, "only one version can have `storage: true`")
            .related(first.get("storage").span(), "so has this one"),
        (None, _) => match list.items().last() {
            None => list.lacking(list.finding(&INVALID_VERSION, "a CRD needs at least one entry in `versions`")),
            Some(version) => {
                let storage = version.get("storage");
                let finding =
                    storage.lacking(storage.finding(&INVALID_VERSION, "one version must have `storage: true`"));
                let title = format!("Store {}", wording::code(&crd.versions().last()?.name));
                storage.offer(finding, title, &Fragment::Bool(true))
            }
        },
    };
    Some(finding.cause(list.field(), Reason::Invalid).cause("status.storedVersions", Reason::Invalid))
}

fn warning_fault(version: &Path) -> Option<Finding> {
    let path = version.get("deprecationWarning");
    let text = path.present()?.as_str()?;
    let problem = match text.len() {
        _ if !version.get("deprecated").is_true() => "needs `deprecated: true`",
        0 => "must not be empty",
        257.. => "may have at most 256 bytes",
        _ if text.contains('\n') => "must be one line, with no line break at its end",
        _ if !text.chars().all(wording::is_printable) => "must hold only printable characters",
        _ => return None,
    };
    Some(path.error(&INVALID_VERSION, Reason::Invalid, format!("`deprecationWarning` {problem}")))
}
