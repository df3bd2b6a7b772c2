//! A Service's addresses within the cluster, and their families.

use crdcheck_diagnostics::Reason;

use crate::addresses::{check_ip, parse_ip};
use crate::vocabulary::{Field, Seen};

/// An update that names no address keeps the stored one.
pub fn is_headless(spec: Field) -> bool {
    let address = spec.get("clusterIP");
    address.str_or(address.stored().str()) == "None"
}

fn has_stored_addresses(spec: Field) -> bool {
    spec.is_update() && spec.get("type").stored().str() != "ExternalName"
}

pub fn check(spec: Field) {
    let (primary, list) = (spec.get("clusterIP"), spec.get("clusterIPs"));
    // The list defaults to the one address, and an update that changes only that one resets the list.
    let is_derived = list.is_empty() || (primary.is_changed() && !list.is_changed());
    let is_new = !has_stored_addresses(spec);
    let mut addresses: Vec<_> = list.when(!is_derived).items().collect();
    if is_derived {
        addresses.extend([primary.reported_at(list.item(0))].into_iter().filter(|address| !address.is_empty()));
    } else if primary.is_empty() && is_new {
        list.conflicts("needs `clusterIP`, with the same first address");
    } else if !primary.is_empty() && primary.str() != list.item(0).str() {
        list.conflicts("must start with the address in `clusterIP`").related(primary, "the other address");
    }
    list.max_items(2).reason(Reason::Invalid);
    check_addresses(spec, &addresses);
    check_families(spec, &addresses);

    if let Some(first) = addresses.first().filter(|_| !is_new && !primary.stored().is_empty())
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
        let is_foreign =
            |address: Field| parse_ip(address.str()).is_some_and(|ip| ip.is_ipv4() != (family.str() == "IPv4"));
        if let Some(&address) = addresses.get(index) {
            let problem = format!("must be an {} address", family.str());
            address.when(is_foreign(address)).conflicts(&problem).related(family, "the family");
        } else if index == 0 && is_foreign(spec.get("clusterIP").stored()) {
            family.reported_at(spec.get("clusterIPs").item(0)).cannot_change("cannot change, since the address stays");
        }
    }
    check_policy(spec, policy, [families, spec.get("clusterIPs")]);
}

/// `lists` have an item for each family.
fn check_policy(spec: Field, policy: Field, lists: [Field; 2]) {
    let is_single = |spec: Field| {
        // A headless Service without a selector has both families by default.
        let has_both = is_headless(spec) && spec.get("selector").is_empty();
        spec.get("ipFamilyPolicy").str_or(if has_both { "" } else { "SingleStack" }) == "SingleStack"
    };
    // An update that names no policy keeps the stored one.
    let is_kept = has_stored_addresses(spec) && !policy.is_set();
    if is_single(if is_kept { spec.stored() } else { spec }) {
        // An update to `SingleStack` gives up the second item of a list that it leaves alone.
        let had_two = has_stored_addresses(spec) && !is_single(spec.stored());
        let is_given_up = |list: &Field| had_two && (list.stored().is_empty() || !list.is_changed());
        if lists.iter().any(|list| list.len() == 2 && !is_given_up(list)) {
            policy.conflicts("must be `PreferDualStack` or `RequireDualStack` for two families");
        }
    } else if lists.iter().any(|list| list.len() == 1 && list.stored().len() == 2) {
        policy.cannot_change("must be `SingleStack` to give up the second family");
    }
}
