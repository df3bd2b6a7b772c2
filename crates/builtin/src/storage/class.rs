//! StorageClass.

use crdcheck_diagnostics::Reason;
use crdcheck_formats::lowered;
use crdcheck_order::Order;

use crate::nodes;
use crate::vocabulary::grammar::{qualified_name, unless};
use crate::vocabulary::{Field, Seen};

pub fn check(class: Field) {
    class.get("provisioner").required().matches(|name| qualified_name(&lowered(name)));
    class.get("reclaimPolicy").unless_empty().one_of(&["Delete", "Retain"]);
    class.get("volumeBindingMode").if_set().one_of(&["Immediate", "WaitForFirstConsumer"]);
    let parameters = class.get("parameters");
    parameters.max_items(512).reason(Reason::TooLong);
    for parameter in parameters.entries() {
        parameter.reported_at(parameters).key_matches(|key| unless(!key.is_empty(), "must not be empty"));
    }
    let mut terms = Seen::default();
    for requirements in class.get("allowedTopologies").items().map(|term| term.get("matchLabelExpressions")) {
        if requirements.is_empty() {
            requirements.missing("").reason(Reason::Duplicate);
            continue;
        }
        check_topology(requirements);
        terms.unique_as(&summary(requirements), requirements);
    }

    parameters.strictly_immutable().reason(Reason::Forbidden);
    for name in ["provisioner", "reclaimPolicy"] {
        class.get(name).immutable().reason(Reason::Forbidden);
    }
    class.get("volumeBindingMode").immutable();
}

fn check_topology(requirements: Field) {
    requirements.unique_by("key");
    for requirement in requirements.items() {
        requirement.get("key").matches(qualified_name);
        nodes::warn_if_deprecated(requirement.get("key"));
        let mut values = Seen::default();
        for value in requirement.get("values").required().items() {
            values.unique(value);
        }
    }
}

/// The same for two terms that differ only in order.
fn summary(requirements: Field) -> String {
    let mut pairs = Vec::new();
    for requirement in requirements.items() {
        let key = requirement.get("key").str();
        pairs.extend(requirement.get("values").items().map(|value| format!("{key}={}", value.str())));
    }
    pairs.order();
    pairs.join(",")
}
