//! The server's full rules for Mutating- and ValidatingWebhookConfiguration, but for the CEL of `matchConditions`.

use bumpalo::Bump;
use crdcheck_diagnostics::{Finding, Reason, wording};
use crdcheck_formats::NameRule;
use crdcheck_model::{Object, Path};
use crdcheck_yaml::{Node, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::webhook_code::{CODE, choice_fault};
use super::{selector, webhook_rules};
use crate::client_config;

const MAX_CONDITIONS: usize = 64;
const SELECTORS: [&str; 2] = ["namespaceSelector", "objectSelector"];
const SIDE_EFFECTS: [&str; 2] = ["None", "NoneOnDryRun"];
const OLD_SIDE_EFFECTS: [&str; 4] = ["None", "NoneOnDryRun", "Some", "Unknown"];
const REVIEW_VERSIONS: [&str; 2] = ["v1", "v1beta1"];

pub fn is_configuration(object: Object) -> bool {
    object.api_version == "admissionregistration.k8s.io/v1"
        && matches!(object.kind, "MutatingWebhookConfiguration" | "ValidatingWebhookConfiguration")
}

/// The rules that an update is spared, because the stored object, made through an older version, breaks them too.
#[derive(Clone, Copy, Default)]
struct Allowances {
    side_effects: bool,
    unknown_review_versions: bool,
    repeated_names: bool,
    invalid_label_values: bool,
}

impl Allowances {
    fn of(stored: &Path) -> Allowances {
        let (mut allowances, mut names) = (Allowances::default(), FxHashSet::default());
        let webhooks = stored.get("webhooks");
        for webhook in webhooks.items() {
            allowances.side_effects |= !SIDE_EFFECTS.contains(&webhook.get("sideEffects").str());
            allowances.unknown_review_versions |= !has_known_version(&webhook.get("admissionReviewVersions"));
            allowances.repeated_names |= !names.insert(webhook.get("name").str().to_owned());
            allowances.invalid_label_values |=
                SELECTORS.iter().any(|name| selector::has_invalid_value(&webhook.get(name)));
        }
        allowances
    }
}

pub fn check(root: &Path, previous: Option<Node>, arena: &Bump) -> Vec<Finding> {
    let allowances = previous.map(|stored| Allowances::of(&Path::root(stored))).unwrap_or_default();
    let (mut findings, webhooks) = (Vec::new(), root.get("webhooks"));
    let is_mutating = root.get("kind").str().starts_with("Mutating");
    for webhook in webhooks.items() {
        findings.extend(name_fault(&webhook.get("name")));
        client_config::check(&webhook.get("clientConfig"), CODE, &mut findings);
        check_options(&webhook, is_mutating, allowances, &mut findings);
        check_review_versions(&webhook.get("admissionReviewVersions"), allowances, &mut findings);
        webhook.get("rules").items().for_each(|rule| webhook_rules::check(&rule, &mut findings));
        for name in SELECTORS {
            selector::check(&webhook.get(name), CODE, allowances.invalid_label_values, arena, &mut findings);
        }
        check_conditions(&webhook.get("matchConditions"), &mut findings);
    }
    if !allowances.repeated_names {
        check_unique_names(&webhooks, "webhook", &mut findings);
    }
    findings
}

fn name_fault(name: &Path) -> Option<Finding> {
    if name.str().is_empty() {
        return Some(name.required(CODE));
    }
    let is_short = name.str().split('.').count() < 3;
    let too_short = is_short.then_some("must have three or more segments, as in `check.example.com`");
    let problem = NameRule::DnsSubdomain.problem(name.str()).or(too_short)?;
    Some(name.error(
        CODE,
        Reason::Invalid,
        format!("a webhook's `name` {problem}; found {}", wording::code(name.str())),
    ))
}

fn check_options(webhook: &Path, is_mutating: bool, allowances: Allowances, findings: &mut Vec<Finding>) {
    let choices = [
        ("failurePolicy", ["Fail", "Ignore"]),
        ("matchPolicy", ["Equivalent", "Exact"]),
        ("reinvocationPolicy", ["IfNeeded", "Never"]),
    ];
    for (name, allowed) in choices.iter().filter(|(name, _)| is_mutating || *name != "reinvocationPolicy") {
        findings.extend(choice_fault(&webhook.get(name), allowed));
    }
    let side_effects = webhook.get("sideEffects");
    let allowed: &[&str] = if allowances.side_effects { &OLD_SIDE_EFFECTS } else { &SIDE_EFFECTS };
    findings.extend(choice_fault(&side_effects, allowed));
    if side_effects.present().is_none() {
        findings.push(side_effects.required(CODE).help("set it to `None` or `NoneOnDryRun`"));
    }
    let timeout = webhook.get("timeoutSeconds");
    if let Some(seconds) = timeout.node().and_then(|node| node.as_i64()).filter(|seconds| !(1..=30).contains(seconds)) {
        findings.push(timeout.error(
            CODE,
            Reason::Invalid,
            format!("`timeoutSeconds` must be from 1 to 30; found {seconds}"),
        ));
    }
}

fn has_known_version(list: &Path) -> bool {
    list.items().any(|version| REVIEW_VERSIONS.contains(&version.str()))
}

fn check_review_versions(list: &Path, allowances: Allowances, findings: &mut Vec<Finding>) {
    if list.items().next().is_none() {
        return findings.push(list.required(CODE).help("list the versions that the webhook understands, as in `[v1]`"));
    }
    let mut seen = FxHashSet::default();
    for version in list.items() {
        let repeated = (!seen.insert(version.str())).then_some("is listed twice");
        if let Some(problem) = repeated.or_else(|| NameRule::Dns1035Label.problem(version.str())) {
            findings.push(version.error(
                CODE,
                Reason::Invalid,
                format!("the version {} {problem}", wording::code(version.str())),
            ));
        }
    }
    if !has_known_version(list) && !allowances.unknown_review_versions {
        findings.push(list.error(CODE, Reason::Invalid, "`admissionReviewVersions` must include `v1` or `v1beta1`"));
    }
}

fn check_conditions(list: &Path, findings: &mut Vec<Finding>) {
    let count = list.items().count();
    if count > MAX_CONDITIONS {
        let message = format!("`matchConditions` may have at most {MAX_CONDITIONS} items; found {count}");
        findings.push(list.error(CODE, Reason::TooMany, message));
    }
    for condition in list.items() {
        let (name, expression) = (condition.get("name"), condition.get("expression"));
        if expression.str().trim().is_empty() {
            findings.push(expression.required(CODE));
        }
        if name.str().is_empty() {
            findings.push(name.required(CODE));
        } else if let Some(problem) = NameRule::Qualified.problem(name.str()) {
            findings.push(name.error(CODE, Reason::Invalid, format!("a condition's `name` {problem}")));
        }
    }
    check_unique_names(list, "condition", findings);
}

fn check_unique_names(list: &Path, noun: &str, findings: &mut Vec<Finding>) {
    let mut first_uses = FxHashMap::<String, Span>::default();
    for item in list.items() {
        let name = item.get("name");
        if let Some(&first) = first_uses.get(name.str()) {
            let message = format!("another {noun} is already named {}", wording::code(name.str()));
            findings.push(name.error(CODE, Reason::Duplicate, message).related(first, "first used here"));
        } else if !name.str().is_empty() {
            first_uses.insert(name.str().to_owned(), name.span());
        }
    }
}
