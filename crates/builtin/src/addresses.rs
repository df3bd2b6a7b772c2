//! IP addresses and their ranges. The server takes some spellings that programs read in different ways, and warns,
//! until it becomes strict.

use std::net::IpAddr;

use crdcheck_formats::network::lax_address;
use crdcheck_model::changes;

use super::vocabulary::Field;
use super::vocabulary::codes::DOUBTFUL_VALUE;
use super::vocabulary::grammar::{cidr, ip_address};

pub const PROTOCOLS: &[&str] = &["TCP", "UDP", "SCTP"];
const UNAMBIGUOUS: &str = "must have no leading zeros, and must not write IPv4 as IPv6";

/// An IPv4 address that is written as IPv6 counts as IPv4.
pub fn parse_ip(text: &str) -> Option<IpAddr> {
    lax_address(text).map(|address| address.to_canonical())
}

pub fn check_ip(field: Field) -> Option<IpAddr> {
    if field.matches(ip_address).is_fault() {
        return None;
    }
    let address = parse_ip(field.str())?;
    if is_strict(field) && is_ambiguous(field.str()) {
        field.malformed(UNAMBIGUOUS).offer(&address.to_string());
    } else {
        warn_of_spelling(field);
    }
    Some(address)
}

/// An update may keep an address that is stored already.
fn is_strict(field: Field) -> bool {
    field.has(changes::STRICT_ADDRESSES) && !field.is_stored_anywhere()
}

fn is_ambiguous(address: &str) -> bool {
    !address.parse::<IpAddr>().is_ok_and(|parsed| parsed == parsed.to_canonical())
}

pub fn warn_of_spelling(field: Field) {
    let Some(usual) = parse_ip(field.str()).map(|address| address.to_string()) else { return };
    if field.str() != usual {
        field.warn(&DOUBTFUL_VALUE, &format!("should have its standard spelling, `{usual}`")).offer(&usual);
    }
}

/// An address that traffic is sent to from other hosts.
pub fn check_routable_ip(field: Field) -> Option<IpAddr> {
    let address = check_ip(field)?;
    let is_link_local = match address {
        IpAddr::V4(address) => matches!(address.octets(), [169, 254, ..] | [224, 0, 0, _]),
        IpAddr::V6(address) => address.is_unicast_link_local() || address.segments()[0] & 0xff0f == 0xff02,
    };
    if address.is_unspecified() || address.is_loopback() || is_link_local {
        field.invalid("must not be an unspecified, loopback or link-local address");
    }
    Some(address)
}

/// A range of IPv6 addresses, in which those of IPv4 have their usual place.
#[derive(Clone, Copy)]
pub struct Range {
    first: u128,
    prefix_length: u32,
    /// The server compares these as they are, even where IPv4 is written as IPv6.
    written_length: u32,
}

impl Range {
    fn mask(self) -> u128 {
        u128::MAX.checked_shl(128 - self.prefix_length).unwrap_or(0)
    }

    pub fn is_strictly_within(self, other: Range) -> bool {
        let is_ipv4 = |range: Range| range.first >> 32 == 0xffff;
        is_ipv4(self) == is_ipv4(other)
            && self.written_length > other.written_length
            && (self.first ^ other.first) & other.mask() == 0
    }
}

/// `text` is the field's, or a part of it.
pub fn check_range(field: Field, text: &str) -> Option<Range> {
    if let Some(problem) = cidr(text) {
        field.malformed(problem);
        return None;
    }
    let (written, length) = text.split_once('/')?;
    let (address, length) = (lax_address(written)?, length.parse::<u32>().ok()?);
    let range = match address {
        IpAddr::V4(address) => {
            Range { first: address.to_ipv6_mapped().to_bits(), prefix_length: length + 96, written_length: length }
        }
        IpAddr::V6(address) => Range { first: address.to_bits(), prefix_length: length, written_length: length },
    };
    let has_host_bits = range.first & !range.mask() != 0;
    if is_strict(field) && (is_ambiguous(written) || text != format!("{written}/{length}")) {
        field.malformed(UNAMBIGUOUS);
    } else if is_strict(field) && has_host_bits {
        field.malformed("must have no bits set beyond its prefix");
    } else if has_host_bits {
        field.warn(&DOUBTFUL_VALUE, "has bits set beyond its prefix, so it may mean one address or the whole range");
    } else if text != format!("{}/{length}", address.to_canonical()) {
        field.warn(&DOUBTFUL_VALUE, "should have its standard spelling, without leading zeros or capitals");
    }
    Some(range)
}
