//! EndpointSlice, and the older Endpoints.

use crdcheck_model::changes;

use crate::addresses::{PROTOCOLS, check_routable_ip};
use crate::vocabulary::codes::DEPRECATED_FIELD;
use crate::vocabulary::grammar::{dns_label, dns_subdomain, label_value, qualified_name, unless};
use crate::vocabulary::{Field, Seen};

pub fn check_slice(slice: Field) {
    let kind = slice.get("addressType");
    kind.required().one_of(&["IPv4", "IPv6", "FQDN"]);
    kind.immutable();
    kind.when(kind.str() == "FQDN").warn(&DEPRECATED_FIELD, "is `FQDN`, which is deprecated");
    let endpoints = slice.get("endpoints");
    endpoints.max_items(1000);
    for endpoint in endpoints.items() {
        let addresses = endpoint.get("addresses").required();
        addresses.max_items(100);
        addresses.items().for_each(|address| check_address(address, addresses, kind));
        endpoint.get("nodeName").if_set().matches(dns_subdomain);
        endpoint.get("hostname").if_set().matches(dns_label);
        check_hints(endpoint.get("hints").get("forZones"), label_value);
        check_hints(endpoint.get("hints").get("forNodes").gated(), dns_subdomain);
    }
    let mut names = Seen::default();
    for port in slice.get("ports").items() {
        port.get("name").unless_empty().matches(dns_label);
        names.unique(port.get("name"));
        port.get("protocol").if_set().one_of(PROTOCOLS);
        port.get("appProtocol").if_set().matches(qualified_name);
    }
}

fn check_address<'a>(address: Field<'a>, list: Field<'a>, kind: Field<'a>) {
    if kind.str() == "FQDN" {
        address.required().jointly().matches(full_domain);
    } else if matches!(kind.str(), "IPv4" | "IPv6") {
        check_ip_address(address.jointly(), list, kind);
    }
}

fn check_ip_address<'a>(address: Field<'a>, list: Field<'a>, kind: Field<'a>) {
    let Some(ip) = check_routable_ip(address) else { return };
    let is_strict = address.has(changes::STANDARD_SLICE_ADDRESSES);
    if ip.is_ipv4() != (kind.str() == "IPv4") {
        let blamed = if is_strict { address.reported_at(list) } else { address };
        blamed.conflicts(&format!("must be an {} address", kind.str())).related(kind, "the type");
    } else if is_strict && ip.is_ipv6() && address.str() != ip.to_string() && !address.is_stored_anywhere() {
        address.malformed("must have its standard spelling").offer(&ip.to_string());
    }
}

fn full_domain(name: &str) -> Option<&'static str> {
    let name = name.strip_suffix('.').unwrap_or(name);
    let is_full = name.contains('.') && name.split('.').all(|label| label.len() <= 63);
    dns_subdomain(name).or(unless(is_full, "must have two or more labels of at most 63 characters"))
}

fn check_hints(hints: Field, grammar: fn(&str) -> Option<&'static str>) {
    hints.max_items(8);
    let mut names = Seen::default();
    for name in hints.items().map(|hint| hint.get("name")) {
        names.unique(name);
        name.matches(grammar);
    }
}

pub fn check(endpoints: Field) {
    let kind = endpoints.get("kind").since(changes::DEPRECATED_ENDPOINTS);
    kind.warn(&DEPRECATED_FIELD, "is `Endpoints`, which is deprecated; use an EndpointSlice");
    for subset in endpoints.get("subsets").items() {
        let lists = [subset.get("addresses"), subset.get("notReadyAddresses")];
        if lists.iter().all(|list| list.is_empty()) {
            subset.needs_one_of(&["addresses", "notReadyAddresses"]);
        }
        for address in lists.iter().flat_map(|list| list.items()) {
            check_routable_ip(address.get("ip"));
            address.get("hostname").unless_empty().matches(dns_label);
            address.get("nodeName").if_set().matches(dns_subdomain);
        }
        let ports = subset.get("ports");
        for port in ports.items() {
            let name = port.get("name");
            name.when(name.is_empty() && ports.len() > 1).missing("when there are several ports");
            name.unless_empty().matches(dns_label);
            port.get("port").port_number();
            port.get("protocol").unless_empty().one_of(PROTOCOLS);
            port.get("appProtocol").if_set().matches(qualified_name);
        }
    }
}
