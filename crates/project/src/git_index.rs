//! The paths that git tracks, from its index file. A library for this would bring its own I/O.

const SIGNATURE: &[u8] = b"DIRC";
/// Times, device, inode, mode, owner and size.
const STAT_BYTES: usize = 40;
/// SHA-1 or SHA-256. The index does not say which.
const HASH_BYTES: [usize; 2] = [20, 32];
const HAS_MORE_FLAGS: u16 = 0x4000;
const LENGTH_BITS: u16 = 0xfff;
/// The extension which says that most entries are in another file.
const SPLIT: &[u8] = b"link";
/// In version 4, a few bytes can stand for a long path.
const MAX_BYTES_OF_PATHS: usize = 128 << 20;

/// From the repository's root. `None` if the index is damaged, too large, split over two files, or newer than version 4.
pub fn tracked_paths(index: &[u8]) -> Option<Vec<String>> {
    HASH_BYTES.into_iter().find_map(|hash_bytes| read(index, hash_bytes))
}

fn read(index: &[u8], hash_bytes: usize) -> Option<Vec<String>> {
    let (version, rest) = index.strip_prefix(SIGNATURE)?.split_first_chunk()?;
    let (count, mut rest) = rest.split_first_chunk()?;
    let version = u32::from_be_bytes(*version);
    if !(2..=4).contains(&version) {
        return None;
    }
    let (mut paths, mut path, mut room) = (Vec::new(), Vec::new(), MAX_BYTES_OF_PATHS);
    for _ in 0..u32::from_be_bytes(*count) {
        let entry = rest;
        let (flags, after) = entry.get(STAT_BYTES + hash_bytes..)?.split_first_chunk()?;
        let flags = u16::from_be_bytes(*flags);
        rest = if flags & HAS_MORE_FLAGS == 0 { after } else { after.get(2..)? };
        // Version 4 writes only how a path differs from the one before.
        let kept = if version == 4 { path.len().checked_sub(take_number(&mut rest)?)? } else { 0 };
        let end = rest.iter().position(|&byte| byte == 0)?;
        path.truncate(kept);
        path.extend(&rest[..end]);
        if path.len() != usize::from(flags & LENGTH_BITS) {
            return None;
        }
        let length = entry.len() - rest.len() + end + 1;
        rest = entry.get(if version == 4 { length } else { length.next_multiple_of(8) }..)?;
        room = room.checked_sub(path.len())?;
        paths.push(String::from_utf8_lossy(&path).into_owned());
    }
    if rest.starts_with(SPLIT) { None } else { Some(paths) }
}

/// Seven bits in each byte. The top bit says that another follows, and adds one.
fn take_number(bytes: &mut &[u8]) -> Option<usize> {
    let mut number: usize = 0;
    loop {
        let byte = *bytes.split_off_first()?;
        number = number.checked_add(usize::from(byte & 0x7f))?;
        if byte & 0x80 == 0 {
            return Some(number);
        }
        number = number.checked_add(1)?.checked_mul(0x80)?;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PATHS: [&str; 2] = ["apps/a.yaml", "apps/b.yaml"];

    fn index(version: u8, hash_bytes: usize) -> Vec<u8> {
        let mut index = [SIGNATURE, &[0, 0, 0, version, 0, 0, 0, 2]].concat();
        for (path, dropped, added) in [(PATHS[0], 0, PATHS[0]), (PATHS[1], 6, "b.yaml")] {
            let mut entry = vec![1; STAT_BYTES + hash_bytes];
            entry.extend([0, path.len() as u8]);
            if version == 4 {
                entry.extend([&[dropped], added.as_bytes(), &[0]].concat());
            } else {
                entry.extend(path.as_bytes());
                entry.resize((entry.len() + 1).next_multiple_of(8), 0);
            }
            index.extend(entry);
        }
        index
    }

    fn indexes() -> [Vec<u8>; 4] {
        [index(2, 20), index(2, 32), index(4, 20), index(4, 32)]
    }

    #[test]
    fn only_a_whole_index_is_read() {
        for index in indexes() {
            assert_eq!(tracked_paths(&index).unwrap(), PATHS);
            assert!((0..index.len()).all(|end| tracked_paths(&index[..end]).is_none()));
        }
    }

    #[test]
    fn a_damaged_index_gives_nothing_or_as_many_paths_as_it_counts() {
        for index in indexes() {
            for (at, byte) in (0..index.len()).flat_map(|at| [0, 1, 0x40, 0x80, 0xff].map(|byte| (at, byte))) {
                let mut damaged = index.clone();
                damaged[at] = byte;
                if let Some(paths) = tracked_paths(&damaged) {
                    assert_eq!(damaged[8..12], (paths.len() as u32).to_be_bytes());
                    assert!(paths.iter().all(|path| !path.contains('\0')));
                }
            }
        }
    }
}
