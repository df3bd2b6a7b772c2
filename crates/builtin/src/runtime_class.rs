//! RuntimeClass, whose overhead and scheduling become those of its pods.

use super::vocabulary::grammar::dns_label;
use super::vocabulary::{Field, Seen, labels};
use super::{nodes, pod};

pub fn check(class: Field) {
    let (handler, scheduling) = (class.get("handler"), class.get("scheduling"));
    nodes::warn_of_deprecated_keys(scheduling.get("nodeSelector"));
    handler.matches(dns_label);
    handler.immutable();
    pod::check_overhead(class.get("overhead").get("podFixed").reported_at(class.get("overhead")));
    labels::check_labels(scheduling.get("nodeSelector"));
    let mut seen = Seen::default();
    let tolerations = scheduling.get("tolerations");
    // The server's paths have the list's name twice.
    tolerations.reported_at(tolerations.get("tolerations")).items().for_each(pod::check_toleration);
    for toleration in tolerations.items() {
        let parts = ["key", "operator", "value", "effect"].map(|name| toleration.get(name).str());
        seen.unique_as(&parts.join(" "), toleration);
    }
}
