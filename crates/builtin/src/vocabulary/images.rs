//! The pull policy that the server gives an image that has none.

use super::field::Field;
use super::grammar::dns_subdomain;

/// The policy of a container or an `image` volume, written or not. `None` if it cannot be told.
pub fn pull_policy(owner: Field<'_>) -> Option<&str> {
    let written = owner.get("imagePullPolicy").str_or(owner.get("pullPolicy").str());
    if !written.is_empty() {
        return Some(written);
    }
    let image = owner.get("image").str_or(owner.get("reference").str());
    Some(if is_latest(image)? { "Always" } else { "IfNotPresent" })
}

/// A name with no tag means `latest`, but only if the server can parse it.
fn is_latest(image: &str) -> Option<bool> {
    if image.contains(":latest@") {
        return None;
    }
    let name = image.strip_suffix(":latest").unwrap_or(image);
    let (host, path) = match name.split_once('/') {
        Some((host, path)) if host.contains(|c: char| c == '.' || c == ':' || c.is_ascii_uppercase()) => (host, path),
        _ => ("", name),
    };
    let is_digest = image.len() == 64 && image.bytes().all(|byte| byte.is_ascii_hexdigit());
    let implied = if name.contains('/') { "" } else { "library/" };
    if is_digest || implied.len() + path.len() > 255 || !path.split('/').all(is_path_part) {
        return Some(false);
    }
    let domain = host.split_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    (host.is_empty() || dns_subdomain(domain).is_none()).then_some(true)
}

fn is_path_part(part: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    let is_separator = |text: &str| matches!(text, "." | "_" | "__") || text.bytes().all(|byte| byte == b'-');
    part.starts_with(is_plain) && part.ends_with(is_plain) && part.split(is_plain).all(is_separator)
}
