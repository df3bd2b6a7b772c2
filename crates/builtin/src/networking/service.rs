//! Service. Which addresses and node ports are free or in range depends on the cluster, and is left alone.

use crdcheck_diagnostics::Reason;
use crdcheck_model::changes;

use super::cluster_ips;
use crate::addresses::{self, PROTOCOLS};
use crate::vocabulary::codes::{DEPRECATED_FIELD, DOUBTFUL_VALUE, IGNORED_FIELD};
use crate::vocabulary::grammar::{dns_label, dns_subdomain, qualified_name};
use crate::vocabulary::{Field, Seen, labels};

const UNLESS_LOAD_BALANCER: &str = "unless `type` is `LoadBalancer`";

pub fn check(service: Field) {
    let (mut spec, annotations) = (service.get("spec"), service.get("metadata").get("annotations"));
    if spec.get("type").unless_empty().one_of(&["ClusterIP", "NodePort", "LoadBalancer", "ExternalName"]).is_fault() {
        // The type may be a placeholder, and most rules depend on it.
        spec = spec.jointly();
    }
    labels::check_labels(spec.get("selector"));
    check_ports(spec);
    check_affinity(spec);
    check_traffic(spec);
    check_load_balancer(spec, annotations);
    for address in spec.get("externalIPs").items() {
        addresses::check_routable_ip(address);
    }
    let external_ips = spec.get("externalIPs").since(changes::DEPRECATED_EXTERNAL_IPS).unless_empty();
    external_ips.warn(&DEPRECATED_FIELD, "is deprecated; use a `LoadBalancer` Service or a Gateway").on_key();
    if kind(spec) == "ExternalName" {
        check_external_name(spec);
    } else {
        cluster_ips::check(spec);
        spec.get("externalName")
            .unless_empty()
            .jointly()
            .warn(&IGNORED_FIELD, "has no effect unless `type` is `ExternalName`");
    }
    if cluster_ips::is_headless(spec) {
        let affinity = spec.get("sessionAffinity");
        for field in [spec.get("loadBalancerIP"), spec.get("externalIPs"), affinity.when(affinity.str() != "None")] {
            field.unless_empty().jointly().warn(&IGNORED_FIELD, "has no effect in a headless Service");
        }
    }
    check_topology(annotations);
}

fn kind(spec: Field<'_>) -> &str {
    spec.get("type").str_or("ClusterIP")
}

fn is_exposed(spec: Field) -> bool {
    let has_external_ips = kind(spec) == "ClusterIP" && !spec.get("externalIPs").is_empty();
    matches!(kind(spec), "NodePort" | "LoadBalancer") || has_external_ips
}

/// A field that this type of Service cannot have. The server clears one that an update merely carries over.
fn leftover(field: Field) -> Field {
    field.ratcheted()
}

fn check_ports(spec: Field) {
    let ports = spec.get("ports");
    if ports.is_empty() && !cluster_ips::is_headless(spec) && kind(spec) != "ExternalName" {
        ports.missing("unless the Service is headless or an `ExternalName`");
    }
    ports.unique_by("name");
    let had_node_ports = matches!(kind(spec.stored()), "NodePort" | "LoadBalancer");
    let was_allocated = |node_port: Field| {
        had_node_ports && ports.stored().items().any(|old| old.get("nodePort").int() == node_port.int())
    };
    let (mut numbers, mut node_ports) = (Seen::default(), Seen::default());
    for port in ports.items() {
        let [name, number, target, node_port] = ["name", "port", "targetPort", "nodePort"].map(|name| port.get(name));
        if name.is_empty() && ports.len() > 1 {
            name.missing("when a Service has several ports");
        }
        name.unless_empty().matches(dns_label);
        let fault = number.port_number();
        if target.is_empty() {
            fault.also(target, Reason::Invalid);
        }
        target.unless_empty().port_number_or_name();
        port.get("protocol").unless_empty().one_of(PROTOCOLS);
        port.get("appProtocol").if_set().matches(qualified_name);

        let key = |number: Field| format!("{}/{}", number.int().unwrap_or(0), port.get("protocol").str_or("TCP"));
        let repeat = numbers.unique_as(&key(number), number.reported_at(port));
        if node_port.is_empty() {
            // Both would get the same node port.
            if matches!(kind(spec), "NodePort" | "LoadBalancer") {
                repeat.also(node_port, Reason::Duplicate);
            }
            continue;
        }
        node_ports.unique_as(&key(node_port), node_port);
        match kind(spec) {
            "ClusterIP" if !was_allocated(node_port) => node_port.forbidden("when `type` is `ClusterIP`, the default"),
            _ if node_port.int().is_some_and(|number| u16::try_from(number).is_err()) => {
                node_port.warn(&DOUBTFUL_VALUE, "is outside any cluster's range of node ports")
            }
            _ => node_port.passes(),
        };
    }
}

fn check_affinity(spec: Field) {
    let affinity = spec.get("sessionAffinity");
    affinity.unless_empty().one_of(&["None", "ClientIP"]);
    let config = spec.get("sessionAffinityConfig").when(affinity.str() == "ClientIP");
    config.get("clientIP").get("timeoutSeconds").if_set().between(1, 86_400);
}

fn check_traffic(spec: Field) {
    spec.get("internalTrafficPolicy").if_set().one_of(&["Cluster", "Local"]);
    check_distribution(spec.get("trafficDistribution").gated().if_set());
    let policy = spec.get("externalTrafficPolicy").unless_empty();
    if is_exposed(spec) {
        policy.one_of(&["Cluster", "Local"]);
    } else if !is_exposed(spec.stored()) || policy.str() != policy.stored().str_or("Cluster") {
        policy.forbidden("in a Service that cannot be reached from outside").reason(Reason::Invalid);
    }

    let health_port = spec.get("healthCheckNodePort").unless_empty();
    if kind(spec) == "LoadBalancer" && policy.str() == "Local" {
        health_port.port_number();
        health_port.when(!health_port.stored().is_empty()).immutable().reason(Reason::Forbidden);
    } else {
        let circumstance = "unless `type` is `LoadBalancer` and `externalTrafficPolicy` is `Local`";
        leftover(health_port).forbidden(circumstance).reason(Reason::Invalid);
    }
}

fn check_distribution(distribution: Field) {
    if distribution.str() == "PreferClose" {
        let old_name = distribution.since(changes::DEPRECATED_PREFER_CLOSE);
        old_name.warn(&DEPRECATED_FIELD, "is `PreferClose`, which is deprecated").offer("PreferSameZone");
    } else if distribution.has(changes::PREFER_SAME_TRAFFIC_DISTRIBUTION) {
        distribution.one_of(&["PreferClose", "PreferSameZone", "PreferSameNode"]);
    } else {
        distribution.one_of(&["PreferClose"]);
    }
}

fn check_load_balancer<'a>(spec: Field<'a>, annotations: Field<'a>) {
    let ranges = spec.get("loadBalancerSourceRanges").reported_as("LoadBalancerSourceRanges").unless_empty();
    let annotation = annotations.key("service.beta.kubernetes.io/load-balancer-source-ranges").when(ranges.is_empty());
    let check_ranges = || {
        for range in ranges.items() {
            addresses::check_range(range, range.str().trim());
        }
        if !annotation.str().trim().is_empty() {
            for range in annotation.str().split(',') {
                addresses::check_range(annotation, range.trim());
            }
        }
    };
    let address = spec.get("loadBalancerIP").unless_empty();
    addresses::warn_of_spelling(address);
    if addresses::parse_ip(address.str()).is_none() {
        address.before(changes::SILENT_LOAD_BALANCER_IP).warn(&DOUBTFUL_VALUE, "is not an IP address");
    }
    let class = spec.get("loadBalancerClass");
    if kind(spec) == "LoadBalancer" {
        check_ranges();
        class.if_set().matches(qualified_name);
        class.when(kind(spec.stored()) == "LoadBalancer").immutable();
        return;
    }
    ranges.forbidden(UNLESS_LOAD_BALANCER).explains(&check_ranges);
    annotation.forbidden(UNLESS_LOAD_BALANCER).explains(&check_ranges);
    leftover(class).forbidden(UNLESS_LOAD_BALANCER);
    let allocates = spec.get("allocateLoadBalancerNodePorts");
    let is_carried_over =
        kind(spec.stored()) == "LoadBalancer" && allocates.bool() == allocates.stored().bool().or(Some(true));
    allocates.when(!is_carried_over).forbidden(UNLESS_LOAD_BALANCER);
}

fn check_external_name(spec: Field) {
    const WHY: &str = "when `type` is `ExternalName`";
    let name = spec.get("externalName");
    if matches!(name.str(), "" | ".") {
        name.missing(WHY);
    } else {
        name.matches(|name| dns_subdomain(name.strip_suffix('.').unwrap_or(name)));
    }
    spec.get("externalIPs")
        .unless_empty()
        .jointly()
        .warn(&IGNORED_FIELD, "has no effect when `type` is `ExternalName`");
    // The server clears the addresses of another type of Service, and whatever else an update carries over.
    let was_other = spec.is_update() && kind(spec.stored()) != "ExternalName";
    let list = spec.get("clusterIPs");
    let written = if list.is_empty() { spec.get("clusterIP").reported_at(list) } else { list };
    written.when(!was_other).unless_empty().forbidden(WHY);
    for field in [spec.get("ipFamilies").unless_empty(), spec.get("ipFamilyPolicy")] {
        field.when(!was_other || (field.stored().is_set() && field.is_changed())).forbidden(WHY);
    }
}

fn check_topology(annotations: Field) {
    const MODE: &str = "service.kubernetes.io/topology-mode";
    let (old, new) = (annotations.key("service.kubernetes.io/topology-aware-hints").if_set(), annotations.key(MODE));
    if old.is_set() && new.is_set() && old.str() != new.str() {
        new.conflicts("must agree with `topology-aware-hints`").related(old, "the older annotation");
    } else {
        old.warn(&DEPRECATED_FIELD, &format!("is deprecated; use `{MODE}`")).on_key().offer_key(MODE);
    }
}
