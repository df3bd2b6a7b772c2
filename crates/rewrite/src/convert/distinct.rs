//! Dropping repeats from a list without comparing each member with every other.

use std::hash::BuildHasher;

use crdcheck_yaml::{Fragment, Kind};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::demand::{Demand, Json};
use crate::draft::{Draft, items, kind, same, text};

pub trait Comparable {
    /// Equal for those that are the same.
    fn fingerprint(&self) -> u64;

    fn is_same(&self, other: &Self) -> bool;
}

/// The first of each, in order.
pub fn distinct<T: Comparable>(all: Vec<T>) -> Vec<T> {
    let (mut kept, mut alike) = (Vec::new(), FxHashMap::<u64, Vec<usize>>::default());
    for member in all {
        let positions = alike.entry(member.fingerprint()).or_default();
        if !positions.iter().any(|&at| member.is_same(&kept[at])) {
            positions.push(kept.len());
            kept.push(member);
        }
    }
    kept
}

fn sum(parts: impl Iterator<Item = u64>) -> u64 {
    parts.fold(0, u64::wrapping_add)
}

impl Comparable for &str {
    fn fingerprint(&self) -> u64 {
        FxBuildHasher.hash_one(self)
    }

    fn is_same(&self, other: &Self) -> bool {
        self == other
    }
}

impl Comparable for Fragment<'_> {
    fn fingerprint(&self) -> u64 {
        match (kind(self), self) {
            (Kind::List, _) => sum(items(self).iter().map(Self::fingerprint)),
            (Kind::Map, _) => sum(Draft::of(self)
                .entries
                .iter()
                .map(|(name, value)| name.as_str().fingerprint() ^ value.fingerprint())),
            (_, Fragment::Int(number)) => number.cast_unsigned(),
            (Kind::Int, Fragment::Copy(node)) => node.as_i64().unwrap_or_default().cast_unsigned(),
            _ => text(self).unwrap_or_default().fingerprint(),
        }
    }

    fn is_same(&self, other: &Self) -> bool {
        same(self, other)
    }
}

impl Comparable for Json<'_> {
    fn fingerprint(&self) -> u64 {
        Fragment::Copy(self.0).fingerprint()
    }

    fn is_same(&self, other: &Self) -> bool {
        self == other
    }
}

impl Comparable for Demand<'_> {
    fn fingerprint(&self) -> u64 {
        match self {
            Self::Members(members) => sum(members.iter().map(Json::fingerprint)),
            Self::Limit(_, value) => value.fingerprint(),
            Self::Required(names) => sum(names.iter().map(Comparable::fingerprint)),
            Self::Fields(fields) => {
                sum(fields.named.iter().map(|(name, field)| name.fingerprint() ^ field.fingerprint()))
            }
            Self::AllOf(all) | Self::AnyOf(all) | Self::OneOf(all) => sum(all.iter().map(Self::fingerprint)),
            _ => 0,
        }
    }

    fn is_same(&self, other: &Self) -> bool {
        self == other
    }
}
