//! What changes when a CRD replaces a stored one.

use crdcheck_diagnostics::{Code, Finding, Reason, wording};
use crdcheck_model::{Crd, Path, Step, Version, crd_fields, decodes_alike};
use crdcheck_yaml::Node;

use super::schema;
use crate::context::Context;
use crate::metadata::IMMUTABLE_FIELD;
use crate::rules;
use crdcheck_model::text_of;

/// A file without conditions stands for a CRD that was applied long ago.
pub fn is_established(stored: Node) -> bool {
    let conditions = stored.get("status").and_then(|status| status.get("conditions")).filter(|list| !list.is_empty());
    conditions.is_none_or(|list| {
        list.items().any(|one| text_of(one, "type") == "Established" && text_of(one, "status") == "True")
    })
}

pub fn check(crd: &Crd, stored: &Crd, root: &Path, findings: &mut Vec<Finding>) {
    let old_root = Path::root(stored.node());
    let (spec, old_spec) = (root.get("spec"), old_root.get("spec"));
    let (names, old_names) = (spec.get("names"), old_spec.get("names"));
    let established = is_established(stored.node());
    let fixed = [
        (&spec, &old_spec, "group", true),
        (&names, &old_names, "plural", true),
        (&spec, &old_spec, "scope", established),
        (&names, &old_names, "kind", established),
    ];
    for (new, old, name, is_fixed) in fixed {
        let (new, old) = (new.get(name), old.get(name));
        if is_fixed && new.str() != old.str() {
            let message = format!("an update cannot change `{name}`, which is {}", wording::code(old.str()));
            findings.push(
                new.error(&IMMUTABLE_FIELD, Reason::Invalid, message)
                    .related_in(&stored.source, old.span(), "as stored")
                    .needs_whole(),
            );
        }
    }

    let status = old_root.get("status");
    let listed = status.get("storedVersions");
    let mut in_storage: Vec<&str> =
        listed.node().into_iter().flat_map(|list| list.items()).filter_map(|name| name.as_str()).collect();
    if in_storage.is_empty() {
        in_storage.extend(stored.versions().iter().filter(|version| version.storage).map(|version| &*version.name));
    }
    for (index, name) in in_storage.into_iter().enumerate().filter(|(_, name)| crd.version(name).is_none()) {
        let message = format!("version {} cannot be removed while objects may be stored in it", wording::code(name));
        let finding = spec.get("versions").finding(&IMMUTABLE_FIELD, message).needs_whole();
        let finding = finding.cause(listed.child(Step::Index(index), None).field(), Reason::Invalid);
        findings.push(finding.help("migrate the objects, then take it out of `status.storedVersions`"));
    }
}

pub fn stored_rules<'a>(crd: &Crd, version: &Version, stored: &'a Crd) -> rules::Stored<'a> {
    let is_same = |(old, go_type)| decodes_alike(crd.part(version, "schema"), stored.part(old, "schema"), go_type);
    rules::Stored {
        schemas: stored.versions().iter().filter_map(|old| Some(stored.definition(old)?.schemas.root())).collect(),
        unchanged: stored.version(&version.name).zip(crd_fields::VERSION.field("schema")).is_some_and(is_same),
    }
}

/// The server has grown stricter over time. It drops each later check for a CRD that was stored without passing it.
pub fn forgiven_codes(stored: &Crd, context: Context) -> Vec<&'static Code> {
    let roots = stored.versions().iter().filter_map(|version| Some(stored.definition(version)?.schemas.root()));
    roots.flat_map(|root| schema::grandfathered(root, context)).collect()
}
