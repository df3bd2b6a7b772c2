//! The names of resources such as `cpu`, and what each allows of its amount.

use crdcheck_cel::Quantity;

use super::vocabulary::Field;
use super::vocabulary::codes::DOUBTFUL_VALUE;
use super::vocabulary::grammar::{qualified_name, unless};

/// The kinds of object that a quota counts under a name of their own.
const COUNTS: [&str; 9] = [
    "pods",
    "resourcequotas",
    "services",
    "replicationcontrollers",
    "secrets",
    "configmaps",
    "persistentvolumeclaims",
    "services.nodeports",
    "services.loadbalancers",
];

pub fn is_huge_pages(name: &str) -> bool {
    name.starts_with("hugepages-")
}

fn is_native(name: &str) -> bool {
    !name.contains('/') || name.contains("kubernetes.io/")
}

/// One that a device plugin or an operator adds, as in `nvidia.com/gpu`.
fn is_extended(name: &str) -> bool {
    !is_native(name) && !name.starts_with("requests.") && qualified_name(&format!("requests.{name}")).is_none()
}

pub fn can_overcommit(name: &str) -> bool {
    is_native(name) && !is_huge_pages(name)
}

fn is_of_container(name: &str) -> bool {
    matches!(name, "cpu" | "memory" | "ephemeral-storage") || is_huge_pages(name)
}

pub fn is_standard_in_quota(name: &str) -> bool {
    let is_limit = name.strip_prefix("limits.").is_some_and(|rest| is_of_container(rest) && !is_huge_pages(rest));
    let is_request = name.strip_prefix("requests.").is_some_and(|rest| is_of_container(rest) || rest == "storage");
    is_of_container(name) || is_limit || is_request || COUNTS.contains(&name)
}

pub fn of_container(name: &str) -> Option<&'static str> {
    let is_known = if name.contains('/') { is_native(name) || is_extended(name) } else { is_of_container(name) };
    qualified_name(name)
        .or(unless(is_known, "must be `cpu`, `memory`, `ephemeral-storage`, `hugepages-*` or have a domain"))
}

pub fn of_quota(name: &str) -> Option<&'static str> {
    let is_known = name.contains('/') || is_standard_in_quota(name);
    qualified_name(name)
        .or(unless(is_known, "must be a standard one like `requests.cpu`, or hold a `/` like `count/jobs.batch`"))
}

pub fn of_any(name: &str) -> Option<&'static str> {
    let is_known = name.contains('/') || is_standard_in_quota(name) || name == "storage";
    qualified_name(name).or(unless(is_known, "must be a standard resource or have a domain"))
}

/// For an entry of a list of resources.
pub fn check_quantity(amount: Field) {
    let Some(thousandths) = amount.thousandths() else { return };
    if thousandths < 0 {
        amount.not_negative_quantity();
    } else if thousandths % 1000 != 0 && (COUNTS.contains(&amount.name()) || is_extended(amount.name())) {
        amount.invalid("must be a whole number");
    } else if thousandths % 1000 != 0 && matches!(amount.name(), "memory" | "ephemeral-storage" | "storage") {
        let outcome =
            amount.warn(&DOUBTFUL_VALUE, &format!("is {}, which is not a whole number of bytes", amount.shown()));
        if let Some(number) = amount.str().strip_suffix('m').filter(|number| number.len() <= 5) {
            outcome.help("`m` is a thousandth; `Mi` is 1024 × 1024").offer(&format!("{number}Mi"));
        }
    }
}

pub fn is_whole_pages(amount: Field) -> bool {
    let size = amount.name().strip_prefix("hugepages-").and_then(|size| Quantity::parse(size).ok());
    let Some(size) = size.map(|size| size.thousandths()).filter(|size| *size > 0 && size % 1000 == 0) else {
        return false;
    };
    let bytes = amount.thousandths().unwrap_or(0).saturating_add(999) / 1000;
    bytes % (size / 1000) == 0
}
