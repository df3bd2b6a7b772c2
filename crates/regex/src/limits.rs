//! Go's limits on a pattern, which it measures on its own simplified syntax tree.
//!
//! That tree joins runs of characters and flattens nested sequences and choices, as is counted here. It also factors
//! common prefixes out of a choice, which is not: that matters only within reach of the limits themselves.

use crate::tree::{Count, MAX_COUNT};

const MAX_HEIGHT: u32 = 1000;
/// Go allows 128 MiB of instructions at 40 bytes each, and as much again of class ranges at 8.
const MAX_INSTRUCTIONS: u64 = (128 << 20) / 40;
pub(crate) const MAX_RANGES: usize = (128 << 20) / 8;
pub(crate) const TOO_LARGE: &str = "the pattern is larger than Go allows";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Construct {
    Character,
    Text,
    Class,
    Sequence,
    Choice,
    Other,
}

#[derive(Clone, Copy)]
pub(crate) struct Measure {
    construct: Construct,
    height: u32,
    instructions: u64,
    /// The largest product of nested repeat counts.
    copies: u32,
}

impl Measure {
    pub fn leaf(construct: Construct) -> Self {
        Self { construct, height: 1, instructions: 1, copies: 1 }
    }

    pub fn followed_by(self, next: Self) -> Self {
        let is_text = |part: Self| matches!(part.construct, Construct::Character | Construct::Text);
        let joined = self.join(next, Construct::Sequence);
        if is_text(self) && is_text(next) { Self { construct: Construct::Text, height: 1, ..joined } } else { joined }
    }

    pub fn is_one_character(self) -> bool {
        matches!(self.construct, Construct::Character | Construct::Class)
    }

    pub fn or(self, other: Self) -> Self {
        let joined = self.join(other, Construct::Choice);
        Self { instructions: joined.instructions + 1, ..joined }
    }

    fn join(self, other: Self, construct: Construct) -> Self {
        let height = |part: Self| part.height + u32::from(part.construct != construct);
        Self {
            construct,
            height: height(self).max(height(other)),
            instructions: self.instructions + other.instructions,
            copies: self.copies.max(other.copies),
        }
    }

    pub fn captured(self) -> Self {
        Self { construct: Construct::Other, height: self.height + 1, instructions: self.instructions + 2, ..self }
    }

    pub fn repeated(self, Count { min, max, .. }: Count) -> Self {
        let instructions = match (u64::from(min), max.map(u64::from)) {
            (0, None) => self.instructions + 2,
            (min, None) => self.instructions * min + 1,
            (min, Some(max)) => (self.instructions * max + max - min).max(1),
        };
        let copies = (self.copies * max.unwrap_or(min.max(1))).max(1);
        Self { construct: Construct::Other, height: self.height + 1, instructions, copies }
    }

    pub fn within_limits(self) -> Result<Self, &'static str> {
        if self.copies > MAX_COUNT {
            Err("nested repeat counts may multiply to at most 1000")
        } else if self.height > MAX_HEIGHT {
            Err("the pattern nests more than 1000 levels deep")
        } else if self.instructions > MAX_INSTRUCTIONS {
            Err(TOO_LARGE)
        } else {
            Ok(self)
        }
    }
}
