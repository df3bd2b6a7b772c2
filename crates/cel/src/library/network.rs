//! IP addresses and CIDR ranges.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use super::is_not;
use crate::eval::{Answer, Machine, Problem, Value, no_overload};
use crate::functions::Function;
use crate::{Language, Quirk};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cidr {
    /// It may have host bits.
    pub address: IpAddr,
    pub bits: u32,
}

/// Zones and IPv4-mapped addresses are refused.
fn address(text: &str) -> Result<IpAddr, Problem> {
    let address = text.parse::<IpAddr>().ok().filter(|address| address.to_canonical() == *address);
    address.ok_or_else(|| is_not(text, "an IP address"))
}

fn cidr(text: &str) -> Result<Cidr, Problem> {
    let parsed = text.rsplit_once('/').and_then(|(host, length)| {
        let (address, bits) = (address(host).ok()?, length.parse::<u32>().ok()?);
        (bits <= if address.is_ipv4() { 32 } else { 128 } && bits.to_string() == length)
            .then_some(Cidr { address, bits })
    });
    parsed.ok_or_else(|| is_not(text, "a CIDR range"))
}

impl Cidr {
    fn masked(self) -> Cidr {
        let mask = !u128::MAX.checked_shr(self.bits).unwrap_or(0);
        let address = match self.address {
            IpAddr::V4(address) => Ipv4Addr::from_bits(address.to_bits() & (mask >> 96) as u32).into(),
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() & mask).into(),
        };
        Cidr { address, ..self }
    }

    fn holds(self, address: IpAddr) -> bool {
        Cidr { address, ..self }.masked() == self.masked()
    }

    fn covers(self, other: Cidr, language: Language) -> bool {
        if language.has_quirk(Quirk::ContainsCidrOnlyAtStart) && self.masked().address != other.address {
            return false;
        }
        self.bits <= other.bits && self.holds(other.address)
    }
}

fn is_link_local_unicast(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => address.is_link_local(),
        IpAddr::V6(address) => address.is_unicast_link_local(),
    }
}

pub(crate) fn call<'a>(machine: &mut Machine<'a>, function: Function, args: &[Value<'a>]) -> Answer<'a> {
    use Function as F;
    let arena = machine.arena;
    Ok(Value::Bool(match (function, args) {
        (F::ToIp, [Value::String(text)]) => return Ok(Value::Ip(arena.alloc(address(text)?))),
        (F::ToIp, &[Value::Cidr(range)]) => return Ok(Value::Ip(&range.address)),
        (F::ToCidr, [Value::String(text)]) => return Ok(Value::Cidr(arena.alloc(cidr(text)?))),
        (F::Masked, [Value::Cidr(range)]) => return Ok(Value::Cidr(arena.alloc(range.masked()))),
        (F::PrefixLength, [Value::Cidr(range)]) => return Ok(Value::Int(range.bits.into())),
        (F::Family, [Value::Ip(address)]) => return Ok(Value::Int(if address.is_ipv4() { 4 } else { 6 })),
        (F::IsIp, [Value::String(text)]) => address(text).is_ok(),
        (F::IsCidr, [Value::String(text)]) => cidr(text).is_ok(),
        (F::IsCanonical, [Value::String(text)]) => address(text)?.to_string() == *text,
        (F::IsUnspecified, [Value::Ip(address)]) => address.is_unspecified(),
        (F::IsLoopback, [Value::Ip(address)]) => address.is_loopback(),
        (F::IsLinkLocalUnicast, [Value::Ip(address)]) => is_link_local_unicast(**address),
        (F::IsLinkLocalMulticast, [Value::Ip(IpAddr::V4(address))]) => address.octets()[..3] == [224, 0, 0],
        (F::IsLinkLocalMulticast, [Value::Ip(IpAddr::V6(address))]) => address.segments()[0] & 0xff0f == 0xff02,
        (F::IsGlobalUnicast, &[Value::Ip(&address)]) => {
            let is_local = address.is_unspecified() || address.is_loopback() || is_link_local_unicast(address);
            !is_local && !address.is_multicast() && address != Ipv4Addr::BROADCAST
        }
        (F::ContainsIp, [Value::Cidr(range), Value::Ip(address)]) => range.holds(**address),
        (F::ContainsIp, [Value::Cidr(range), Value::String(text)]) => range.holds(address(text)?),
        (F::ContainsCidr, [Value::Cidr(range), Value::Cidr(other)]) => range.covers(**other, machine.language),
        (F::ContainsCidr, [Value::Cidr(range), Value::String(text)]) => range.covers(cidr(text)?, machine.language),
        _ => return Err(no_overload(function, args)),
    }))
}
