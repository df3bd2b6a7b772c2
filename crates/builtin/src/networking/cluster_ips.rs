//! A Service's addresses within the cluster, and their families.

use crdcheck_diagnostics::Reason;

use crate::addresses::{check_ip, parse_ip};
use crate::vocabulary::{Field, Seen};

/// An update that names no address keeps the stored one.
pub fn is_headless(spec: Field) -> bool {
    let address = spec.get("clusterIP");
    address.str_or(address.stored().str()) == "None"
}

pub fn check(spec: Field) {
    let (primary, list) = (spec.get("clusterIP"), spec.get("clusterIPs"));
    // The list defaults to the one address, and an update that changes only that one resets the list.
    let is_derived = list.is_empty() || (primary.is_changed() && !list.is_changed());
    let mut addresses: Vec<_> = list.when(!is_derived).items().collect();
    if is_derived {
        addresses.extend([primary.reported_at(list.item(0))].into_iter().filter(|address| !address.is_empty()));
    } else if primary.is_empty() && !spec.is_update() {
        list.conflicts("needs `clusterIP`, with the same first address");
    } else if !primary.is_empty() && primary.str() != list.item(0).str() {
        list.conflicts("must start with the address in `clusterIP`").related(primary, "the other address");
    }
    list.max_items(2).reason(Reason::Invalid);
    check_addresses(spec, &addresses);
    check_families(spec, &addresses);

    let was_external = spec.get("type").stored().str() == "ExternalName";
    if let Some(first) = addresses.first().filter(|_| !was_external && !primary.stored().is_empty())
        && first.str() != primary.stored().str()
    {
        first.cannot_change("cannot change once it is set");
    }
}

fn check_addresses(spec: Field, addresses: &[Field]) {
    let kind = spec.get("type");
    match addresses {
        [first, rest @ ..] if first.str() == "None" => {
            if !rest.is_empty() {
                spec.get("clusterIPs").conflicts("can have nothing after `None`");
            } else if matches!(kind.str(), "NodePort" | "LoadBalancer") {
                first.conflicts(&format!("cannot be `None` when `type` is {}", kind.shown())).related(kind, "the type");
            }
        }
        _ => {
            let parsed: Vec<_> = addresses.iter().map(|address| check_ip(*address)).collect();
            if let [Some(first), Some(second)] = parsed[..]
                && first.is_ipv4() == second.is_ipv4()
            {
                spec.get("clusterIPs").conflicts("may have only one address of each family");
            }
        }
    }
}

fn check_families(spec: Field, addresses: &[Field]) {
    let (families, policy) = (spec.get("ipFamilies"), spec.get("ipFamilyPolicy"));
    policy.if_set().one_of(&["SingleStack", "PreferDualStack", "RequireDualStack"]);
    let mut seen = Seen::default();
    for (index, family) in families.items().enumerate() {
        if family.one_of(&["IPv4", "IPv6"]).is_fault() | seen.unique(family).is_fault() {
            continue;
        }
        if let Some(address) = addresses.get(index)
            && parse_ip(address.str()).is_some_and(|ip| ip.is_ipv4() != (family.str() == "IPv4"))
        {
            address.conflicts(&format!("must be an {} address", family.str())).related(family, "the family");
        }
    }
    // A headless Service without a selector has both families by default, and an update keeps the stored policy.
    let has_both = is_headless(spec) && spec.get("selector").is_empty();
    let is_single = policy.str() == "SingleStack" || (!policy.is_set() && !has_both);
    // An update from two families to `SingleStack` gives up the second.
    let stays_single = policy.str() == "SingleStack" && families.stored().len() == 1;
    if is_single && (!spec.is_update() || stays_single) && (families.len() == 2 || addresses.len() == 2) {
        policy.conflicts("must be `PreferDualStack` or `RequireDualStack` for two families");
    }
}
