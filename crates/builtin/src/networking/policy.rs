//! NetworkPolicy.

use crdcheck_diagnostics::Reason;

use crate::addresses::{PROTOCOLS, check_range};
use crate::vocabulary::{Field, labels};

pub fn check(policy: Field) {
    let spec = policy.get("spec");
    labels::check_selector(spec.get("podSelector"));
    for (direction, peers) in [("ingress", "from"), ("egress", "to")] {
        for rule in spec.get(direction).items() {
            rule.get("ports").items().for_each(check_port);
            rule.get(peers).items().for_each(check_peer);
        }
    }
    let types = spec.get("policyTypes");
    types.max_items(2).reason(Reason::Invalid);
    for kind in types.items() {
        kind.one_of(&["Ingress", "Egress"]);
    }
}

fn check_port(range: Field) {
    range.get("protocol").if_set().one_of(PROTOCOLS);
    let (first, last) = (range.get("port"), range.get("endPort").if_set());
    first.if_set().port_number_or_name();
    match first.int() {
        Some(number) if last.int().is_some_and(|last| last < number) => {
            last.conflicts("must not be less than `port`").related(first, "the first port")
        }
        Some(_) => last.port_number(),
        None => last.forbidden("unless `port` is a number").reason(Reason::Invalid),
    };
}

fn check_peer(peer: Field) {
    let [pods, namespaces, block] = ["podSelector", "namespaceSelector", "ipBlock"].map(|name| peer.get(name).if_set());
    labels::check_selector(pods);
    labels::check_selector(namespaces);
    let selector = if pods.is_set() { pods } else { namespaces };
    if selector.is_set() {
        block.reported_at(peer).excluded_by(selector);
    } else if !block.is_set() {
        peer.needs_one_of(&["podSelector", "namespaceSelector", "ipBlock"]);
    }

    let cidr = block.get("cidr").required();
    let Some(range) = check_range(cidr, cidr.str()) else { return };
    for exception in block.get("except").items() {
        if check_range(exception, exception.str()).is_some_and(|part| !part.is_strictly_within(range)) {
            exception.conflicts(&format!("must be a smaller range within {}", cidr.shown())).related(cidr, "the range");
        }
    }
}
