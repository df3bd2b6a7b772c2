//! A CRD's group, scope and names.

use crdcheck_diagnostics::{Code, Example, Finding, Reason, Severity, wording};
use crdcheck_formats::url::Url;
use crdcheck_formats::{NameRule, lowered};
use crdcheck_model::{Path, crd_fields};
use crdcheck_yaml::{Fragment, Node};

use super::choice::choice_fault;
use crate::metadata::offer_valid_name;

pub static INVALID_CRD_NAME: Code = Code {
    name: "invalid-crd-name",
    severity: Severity::Error,
    summary: "A CRD's name, group, scope or one of its `names` is missing or malformed.",
    explanation: "`metadata.name` must be the plural, a dot and the group. The group is a lower-case domain with a dot. \
        Each of `names` is up to 63 letters, digits and `-`, starting with a letter, and only `kind` and `listKind` may \
        have capitals. An omitted `listKind` is the kind plus `List`, and must fit too.",
    example: Example::Crd {
        line: "name: widgets.example.com",
        bad: "name: widget.example.com",
        good: "name: widgets.example.com",
    },
};

pub static PROTECTED_GROUP: Code = Code {
    name: "protected-group",
    severity: Severity::Error,
    summary: "A CRD in a `k8s.io` or `kubernetes.io` group lacks its approval annotation.",
    explanation: "Those groups belong to the Kubernetes project. The annotation `api-approved.kubernetes.io` must hold \
        the URL of the approval, or a text that starts with `unapproved`. `x-k8s.io` needs neither.",
    example: Example::None,
};

const APPROVAL: &str = "api-approved.kubernetes.io";

pub fn check(root: &Path, stored: Option<Node>, findings: &mut Vec<Finding>) {
    let spec = root.get("spec");
    let (group, names) = (spec.get("group"), spec.get("names"));
    let problem = NameRule::DnsSubdomain.problem(group.str());
    let group_fault = match problem.or_else(|| (!group.str().contains('.')).then_some("must be a domain with a dot")) {
        _ if group.str().is_empty() => Some(group.required(&INVALID_CRD_NAME)),
        problem => problem.map(|problem| offer_valid_name(malformed(&group, problem), &group, NameRule::DnsSubdomain)),
    };
    let plural = names.get("plural");
    let plural_fault =
        if plural.str().is_empty() { Some(plural.required(&INVALID_CRD_NAME)) } else { label_fault(&plural) };
    let is_sound = group_fault.is_none() && plural_fault.is_none();
    findings.extend(group_fault.into_iter().chain(plural_fault));
    if stored.is_none() {
        check_own_name(root, &format!("{}.{}", plural.str(), group.str()), is_sound, findings);
    }

    findings.extend(choice_fault(&spec.get("scope"), &INVALID_CRD_NAME, Reason::NotSupported, crd_fields::SCOPES));
    check_kinds(&names, findings);
    for list in [names.get("shortNames"), names.get("categories")] {
        findings.extend(list.items().filter_map(|name| label_fault(&name)));
    }
    findings.extend(approval_fault(root, &group, stored));
}

/// `is_sound` says that the plural and the group are, so that `wanted` can be offered.
fn check_own_name(root: &Path, wanted: &str, is_sound: bool, findings: &mut Vec<Finding>) {
    let metadata = root.get("metadata");
    let (name, prefix) = (metadata.get("name"), metadata.get("generateName"));
    if !prefix.str().is_empty() && (prefix.str() != wanted || name.str().is_empty()) {
        let finding = prefix.error(&INVALID_CRD_NAME, Reason::Invalid, "a CRD's name cannot be generated");
        findings.push(if name.str().is_empty() { finding.cause(name.field(), Reason::Invalid) } else { finding });
    }
    if name.str() == wanted || name.str().is_empty() {
        return;
    }
    let finding = name.error(&INVALID_CRD_NAME, Reason::Invalid, "`name` must be the plural, a dot and the group");
    let title = format!("Change to `{}`", wording::shorten(wanted, 80));
    findings.push(
        match is_sound {
            true => name.offer(finding.help(title.to_ascii_lowercase()), title, &Fragment::Str(wanted.to_owned())),
            false => finding,
        }
        .needs_whole(),
    );
}

/// `singular` and `listKind` default from `kind`, so the server repeats a fault of the kind for them.
fn check_kinds(names: &Path, findings: &mut Vec<Finding>) {
    let (kind, singular, list_kind) = (names.get("kind"), names.get("singular"), names.get("listKind"));
    let problem = |name: &str| NameRule::Dns1035Label.problem(&lowered(name)).map(wording::any_case);
    let mut own = match kind.str() {
        "" => Some(kind.required(&INVALID_CRD_NAME)),
        name => problem(name).map(|problem| malformed(&kind, &problem)),
    };
    let reason = if kind.str().is_empty() { Reason::Required } else { Reason::Invalid };
    if singular.str().is_empty() {
        own = own.map(|finding| finding.cause(singular.field(), reason));
    } else {
        findings.extend(label_fault(&singular));
    }
    match list_kind.str() {
        "" if kind.str().is_empty() || problem(&format!("{}List", kind.str())).is_some() => {
            let too_long =
                || kind.finding(&INVALID_CRD_NAME, "with `List` added for `listKind`, `kind` has over 63 characters");
            own = Some(own.unwrap_or_else(too_long).cause(list_kind.field(), reason));
        }
        "" => {}
        name if name == kind.str() => findings.push(malformed(&list_kind, "must differ from `kind`")),
        name => findings.extend(problem(name).map(|problem| malformed(&list_kind, &problem))),
    }
    findings.extend(own);
}

fn label_fault(path: &Path) -> Option<Finding> {
    let problem = NameRule::Dns1035Label.problem(path.str())?;
    Some(offer_valid_name(malformed(path, problem), path, NameRule::Dns1035Label))
}

fn malformed(path: &Path, problem: &str) -> Finding {
    path.error(
        &INVALID_CRD_NAME,
        Reason::Invalid,
        format!("{} {problem}; found {}", path.label(), wording::code(path.str())),
    )
}

fn approval_fault(root: &Path, group: &Path, stored: Option<Node>) -> Option<Finding> {
    let is_under = |domain| group.str().strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
    if !is_under("k8s.io") && !is_under("kubernetes.io") {
        return None;
    }
    let reason = refusal(root)?;
    if stored.is_some_and(|stored| refusal(&Path::root(stored)) == Some(reason)) {
        return None;
    }
    let metadata = root.get("metadata");
    let annotations = metadata.get("annotations");
    let message = format!("the group {} needs the annotation `{APPROVAL}`", wording::code(group.str()));
    let finding = annotations.key(APPROVAL).error(&PROTECTED_GROUP, reason, message).needs_whole();
    Some(
        finding
            .related(group.span(), "a protected group")
            .help("give it the approval's URL, or a text that starts with `unapproved`"),
    )
}

fn refusal(root: &Path) -> Option<Reason> {
    let is_url = |text| Url::parse_request(text).is_ok_and(|url| !url.host.is_empty());
    match root.get("metadata").get("annotations").get(APPROVAL).str() {
        "" => Some(Reason::Required),
        text => (!text.starts_with("unapproved") && !is_url(text)).then_some(Reason::Invalid),
    }
}
