//! A pod's host name and name resolution.

use crdcheck_diagnostics::Reason;
use crdcheck_model::changes;

use super::view::Pod;
use crate::addresses;
use crate::vocabulary::grammar::{dns_label, dns_subdomain};
use crate::vocabulary::{Field, Seen};

const MAX_SEARCH_BYTES: usize = 2048;

pub fn check(pod: &Pod) {
    let spec = pod.spec;
    // A StatefulSet names its pods itself.
    let naming = spec.when(pod.claim_templates.is_skipped());
    naming.get("hostname").unless_empty().matches(dns_label);
    naming.get("subdomain").unless_empty().matches(dns_label);
    check_hostname_override(spec.get("hostnameOverride").unless_empty().gated(), spec);
    let mut aliased = Seen::default();
    for alias in spec.get("hostAliases").items() {
        addresses::check_ip(alias.get("ip"));
        aliased.warn_if_repeated(alias.get("ip").unless_empty(), "");
        alias.get("hostnames").each_matches(dns_subdomain);
    }

    let (policy, config) = (spec.get("dnsPolicy"), spec.get("dnsConfig"));
    policy.unless_empty().one_of(&["ClusterFirst", "ClusterFirstWithHostNet", "Default", "None"]);
    if policy.str() == "None" && config.get("nameservers").is_empty() {
        let lacking = if config.is_set() { config.get("nameservers") } else { config };
        lacking.missing("when `dnsPolicy` is `None`").related(policy, "the policy");
    }
    check_dns_config(config.if_set());
}

fn check_hostname_override<'a>(name: Field<'a>, spec: Field<'a>) {
    name.matches(dns_subdomain);
    name.max_bytes(64);
    for other in ["hostNetwork", "setHostnameAsFQDN"].map(|other| spec.get(other)) {
        name.when(other.is_true()).excluded_by(other);
    }
}

fn check_dns_config(config: Field) {
    let (servers, searches) = (config.get("nameservers"), config.get("searches"));
    servers.max_items(3).reason(Reason::Invalid);
    for server in servers.items() {
        addresses::check_ip(server);
    }
    searches.max_items(32).reason(Reason::Invalid);
    if searches.items().map(|domain| domain.str().len() + 1).sum::<usize>() > MAX_SEARCH_BYTES + 1 {
        searches.invalid("may have at most 2048 characters in all");
    }
    searches.each_matches(if config.has(changes::RELAXED_SEARCH_DOMAINS) {
        search_domain
    } else {
        plain_search_domain
    });
    for option in config.get("options").items() {
        option.get("name").reported_at(option).required();
    }
}

fn plain_search_domain(text: &str) -> Option<&'static str> {
    dns_subdomain(text.strip_suffix('.').unwrap_or(text))
}

/// A domain that may end with a dot, and have `_` within a label or once at its start.
fn search_domain(text: &str) -> Option<&'static str> {
    if text == "." {
        return None;
    }
    let labels = text.strip_suffix('.').unwrap_or(text).split('.');
    let plain: Vec<_> = labels.map(|label| label.strip_prefix('_').unwrap_or(label).replace('_', "-")).collect();
    dns_subdomain(&plain.join("."))
}
