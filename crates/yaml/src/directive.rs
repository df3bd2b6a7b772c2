//! Finds the comments that speak to a tool, such as `# crdcheck: ignore`, without parsing.

/// The offset of each `marker` that follows a `#` and any blanks. Some may lie within a string.
pub fn directives<'a>(text: &'a str, marker: &'a str) -> impl Iterator<Item = usize> + 'a {
    // `#` is rare in manifests, so this is many times faster than a search for the marker.
    memchr::memchr_iter(b'#', text.as_bytes()).filter_map(move |hash| {
        let words = text[hash + 1..].trim_start_matches([' ', '\t']);
        words.starts_with(marker).then_some(text.len() - words.len())
    })
}
