//! Any text is read into a sound tree, and edits to that tree do just what they say.
#![no_main]

#[path = "../../crates/yaml/tests/it/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let tree = crdcheck_yaml::Tree::parse(text.to_owned());
    invariants::check_spans(&tree);
    invariants::check_edits(&tree, text.bytes().map(usize::from).sum());
});
