//! An index that is read at all gives as many paths as its header counts, and none runs past its end.
#![no_main]

// The parser is private to its crate, and needs nothing else from it.
#[path = "../../crates/project/src/git_index.rs"]
mod git_index;

libfuzzer_sys::fuzz_target!(|index: &[u8]| {
    if let Some(paths) = git_index::tracked_paths(index) {
        assert_eq!(index[8..12], (paths.len() as u32).to_be_bytes());
        assert!(paths.iter().all(|path| !path.contains('\0')));
    }
});
