//! How names, paths and addresses are spelled.

use crdcheck_formats::{NameRule, lowered, network};

/// Says what is wrong with a text, as the end of a sentence about it.
pub type Grammar = fn(&str) -> Option<&'static str>;

pub fn dns_label(text: &str) -> Option<&'static str> {
    NameRule::DnsLabel.problem(text)
}

pub fn dns_1035_label(text: &str) -> Option<&'static str> {
    NameRule::Dns1035Label.problem(text)
}

pub fn dns_subdomain(text: &str) -> Option<&'static str> {
    NameRule::DnsSubdomain.problem(text)
}

/// Like a label's key.
pub fn qualified_name(text: &str) -> Option<&'static str> {
    NameRule::Qualified.problem(text)
}

pub fn label_value(text: &str) -> Option<&'static str> {
    NameRule::LabelValue.problem(text)
}

pub fn path_segment(text: &str) -> Option<&'static str> {
    NameRule::PathSegment.problem(text)
}

pub fn unless(is_fine: bool, problem: &'static str) -> Option<&'static str> {
    if is_fine { None } else { Some(problem) }
}

/// Whether the text has only ASCII letters, digits and these other characters.
pub fn is_made_of(text: &str, others: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric() || others.as_bytes().contains(&byte))
}

pub fn port_name(text: &str) -> Option<&'static str> {
    unless(text.len() <= 15, "may have at most 15 characters")
        .or(dns_label(text))
        .or(unless(text.bytes().any(|byte| byte.is_ascii_lowercase()), "must be a number, or a name with a letter"))
        .or(unless(!text.contains("--"), "must not hold `--`"))
}

/// A key of a ConfigMap or a Secret.
pub fn data_key(text: &str) -> Option<&'static str> {
    unless(!text.is_empty(), "must not be empty")
        .or(unless(is_made_of(text, "-_."), "may hold only letters, digits, `-`, `_` and `.`"))
        .or(unless(text.len() <= 253, "may have at most 253 characters"))
        .or(unless(text != "." && !text.starts_with(".."), "must not be `.` or start with `..`"))
}

pub fn variable_name(text: &str) -> Option<&'static str> {
    let is_allowed = |byte| matches!(byte, b' '..=b'~') && byte != b'=';
    unless(text.bytes().all(is_allowed), "may hold only printable ASCII characters, and no `=`")
}

/// What older servers allow of a variable's name.
pub fn plain_variable_name(text: &str) -> Option<&'static str> {
    unless(is_made_of(text, "-_."), "may hold only letters, digits, `-`, `_` and `.`")
        .or(unless(!text.starts_with(|first: char| first.is_ascii_digit()), "must not start with a digit"))
        .or(unless(text != "." && !text.starts_with(".."), "must not be `.` or start with `..`"))
}

pub fn header_name(text: &str) -> Option<&'static str> {
    unless(!text.is_empty() && is_made_of(text, "-"), "must be made of letters, digits and `-`")
}

/// `example.com/my-controller`.
pub fn domain_prefixed_path(text: &str) -> Option<&'static str> {
    let (domain, path) = text.split_once('/').unwrap_or_default();
    let is_fine = dns_subdomain(domain).is_none() && !path.is_empty() && is_made_of(path, "/-._~%!$&'()*+,;=:");
    unless(is_fine, "must be a domain and a path, as in `example.com/controller`")
}

/// A CSI driver's name, whose case does not matter.
pub fn driver_name(text: &str) -> Option<&'static str> {
    dns_subdomain(&lowered(text)).map(|_| "must be a domain name, as in `csi.example.com`")
}

pub fn path_without_backsteps(text: &str) -> Option<&'static str> {
    unless(!text.split('/').any(|part| part == ".."), "must not hold `..`")
}

/// A path that stays within its volume.
pub fn relative_path(text: &str) -> Option<&'static str> {
    unless(!text.starts_with('/'), "must be a relative path").or(path_without_backsteps(text))
}

/// The path of a file that the kubelet writes, which keeps the names that start with `..` for itself.
pub fn projected_path(text: &str) -> Option<&'static str> {
    relative_path(text).or(unless(!text.starts_with(".."), "must not start with `..`"))
}

pub fn absolute_path(text: &str) -> Option<&'static str> {
    unless(text.starts_with('/'), "must start with `/`")
}

/// Leading zeros pass.
pub fn ip_address(text: &str) -> Option<&'static str> {
    unless(network::lax_address(text).is_some(), "must be an IP address")
}

pub fn cidr(text: &str) -> Option<&'static str> {
    unless(network::is_cidr(text), "must be a range of addresses, as in `10.0.0.0/8`")
}
