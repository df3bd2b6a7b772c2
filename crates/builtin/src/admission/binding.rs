//! ValidatingAdmissionPolicyBinding.

use crdcheck_diagnostics::Reason;
use crdcheck_model::changes;

use super::matching::check_match_resources;
use crate::vocabulary::{Field, Seen, grammar, labels};

pub fn check_binding(object: Field) {
    let spec = object.get("spec");
    spec.get("policyName").required().matches(grammar::dns_subdomain);
    check_param_ref(spec.get("paramRef").if_set());
    let reported = if spec.has(changes::BINDING_PATH_SPELLING) { "matchResources" } else { "matchResouces" };
    check_match_resources(spec.get("matchResources").reported_as(reported));

    let (actions, mut seen) = (spec.get("validationActions").required(), Seen::default());
    for action in actions.items() {
        action.one_of(&["Deny", "Warn", "Audit"]);
        seen.unique(action);
    }
    if actions.contains("Deny") && actions.contains("Warn") {
        actions.conflicts("cannot have both `Deny` and `Warn`").help("a denial already tells the client why");
    }
}

fn check_param_ref(reference: Field) {
    let (name, selector) = (reference.get("name").unless_empty(), reference.get("selector"));
    name.matches(grammar::path_segment);
    labels::check_selector(selector);
    if name.is_set() && selector.is_set() {
        selector.excluded_by(name).also(name, Reason::Forbidden);
    } else if !name.is_set() && !selector.is_set() {
        reference.needs_one_of(&["name", "selector"]);
    }
    reference.get("parameterNotFoundAction").required().one_of(&["Allow", "Deny"]);
}
