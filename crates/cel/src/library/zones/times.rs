//! Where a TZif file (RFC 8536, version 2 or later) keeps its times. The build script shares this.

const HEADER: usize = 44;

/// Passes each 64-bit transition time through `change`, in order.
pub fn rewrite(tzif: &mut [u8], mut change: impl FnMut(i64) -> i64) {
    let counts = |header: usize| -> [usize; 6] {
        let words = tzif[header + 20..header + HEADER].as_chunks().0;
        std::array::from_fn(|index| u32::from_be_bytes(words[index]) as usize)
    };
    let [universal, standard, leaps, times, types, letters] = counts(0);
    let second_header = HEADER + times * 5 + types * 6 + letters + leaps * 8 + standard + universal;
    let times = counts(second_header)[3];
    for time in &mut tzif[second_header + HEADER..].as_chunks_mut().0[..times] {
        *time = change(i64::from_be_bytes(*time)).to_be_bytes();
    }
}
