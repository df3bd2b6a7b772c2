//! Sets of code points.

use crdcheck_order::Order;

use crate::unicode;

pub(crate) const MAX_CHAR: u32 = char::MAX as u32;
const KELVIN_SIGN: u32 = 0x212a;
const LONG_S: u32 = 0x17f;

/// Inclusive ranges, sorted, that neither overlap nor touch.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CharSet(Vec<(u32, u32)>);

impl CharSet {
    pub fn new(mut ranges: Vec<(u32, u32)>) -> Self {
        ranges.order();
        ranges.dedup_by(|next, kept| {
            let joins = next.0 <= kept.1 + 1;
            if joins {
                kept.1 = kept.1.max(next.1);
            }
            joins
        });
        Self(ranges)
    }

    /// From the first and last character of each range, as in `"09az"`.
    pub fn from_bounds(bounds: &str) -> Self {
        Self::new(bounds.as_bytes().chunks(2).map(|pair| (pair[0].into(), pair[1].into())).collect())
    }

    pub fn ranges(&self) -> &[(u32, u32)] {
        &self.0
    }

    pub fn contains(&self, code: u32) -> bool {
        self.0.get(self.0.partition_point(|range| range.1 < code)).is_some_and(|range| range.0 <= code)
    }

    pub fn complement(&self) -> Self {
        let (mut gaps, mut start) = (Vec::with_capacity(self.0.len() + 1), 0);
        for &(first, last) in &self.0 {
            if start < first {
                gaps.push((start, first - 1));
            }
            start = last + 1;
        }
        if start <= MAX_CHAR {
            gaps.push((start, MAX_CHAR));
        }
        Self(gaps)
    }

    /// Adds every character that differs from a member only by case.
    pub fn with_all_cases(self) -> Self {
        if self.0.last().is_none_or(|range| range.1 < 0x80) {
            let letters = (u32::from(b'a')..=u32::from(b'z')).map(|lower| (lower ^ 0x20, lower));
            self.closed_over(|| letters.clone().chain([(KELVIN_SIGN, b'k'.into()), (LONG_S, b's'.into())]))
        } else {
            self.closed_over(unicode::foldings)
        }
    }

    /// All cases of a letter fold to one of them, so going there and back reaches each.
    fn closed_over<I: Iterator<Item = (u32, u32)>>(self, foldings: impl Fn() -> I) -> Self {
        self.with_images(foldings()).with_images(foldings().map(|(from, to)| (to, from)))
    }

    fn with_images(self, pairs: impl Iterator<Item = (u32, u32)>) -> Self {
        let mut ranges = self.0.clone();
        ranges.extend(pairs.filter(|(from, _)| self.contains(*from)).map(|(_, to)| (to, to)));
        Self::new(ranges)
    }
}
