//! Scanning text eight bytes at a time. Most runs are too short to repay the setup of a vector search.

pub const LOW_BITS: u64 = u64::from_le_bytes([0x01; 8]);
pub const HIGH_BITS: u64 = u64::from_le_bytes([0x80; 8]);

/// Marks bytes of `word` that are below `limit`. The lowest mark is exact.
#[inline]
pub fn bytes_below(word: u64, limit: u8) -> u64 {
    word.wrapping_sub(LOW_BITS * u64::from(limit)) & !word & HIGH_BITS
}

#[inline]
pub fn bytes_equal(word: u64, byte: u8) -> u64 {
    bytes_below(word ^ (LOW_BITS * u64::from(byte)), 1)
}

/// The first offset from `at` on that `marks` picks out, or the end.
#[inline]
pub fn find(bytes: &[u8], mut at: usize, marks: impl Fn(u64) -> u64) -> usize {
    while let Some(word) = bytes.get(at..at + 8).and_then(|bytes| bytes.first_chunk()) {
        let found = marks(u64::from_le_bytes(*word));
        if found != 0 {
            return at + found.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    (at..bytes.len()).find(|&at| marks(u64::from(bytes[at])) & 0xFF != 0).unwrap_or(bytes.len())
}

#[inline]
pub fn after_spaces(bytes: &[u8], at: usize) -> usize {
    find(bytes, at, |word| word ^ (LOW_BITS * u64::from(b' ')))
}
