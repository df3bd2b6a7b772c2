//! How large an object is as JSON, which is what the server's limits count.

use crdcheck_yaml::{Kind, Node};

/// The object's size if it is over `limit`. Decoding every description would take as long as the rest of a check,
/// so an estimate from the text decides unless it is close.
pub fn json_size_over(node: Node, limit: usize) -> Option<usize> {
    if (node.span().len() as usize) < limit / 2 && !node.tree().has_aliases() {
        return None;
    }
    let size = match measure(node, estimated_string) {
        estimate if estimate.abs_diff(limit) < limit / 25 => measure(node, exact_string),
        estimate => estimate,
    };
    (size > limit).then_some(size)
}

fn measure(node: Node, string: fn(Node) -> usize) -> usize {
    let brackets_and_commas = || 1 + node.len().max(1);
    match node.kind() {
        Kind::String => 2 + string(node),
        Kind::Map => {
            let entries = node.entries().map(|entry| entry.name.len() + 3 + measure(entry.value, string));
            brackets_and_commas() + entries.sum::<usize>()
        }
        Kind::List => brackets_and_commas() + node.items().map(|item| measure(item, string)).sum::<usize>(),
        Kind::Null => 4,
        Kind::Bool => 5 - usize::from(node.as_bool() == Some(true)),
        Kind::Int | Kind::Float => node.source().len(),
    }
}

fn exact_string(node: Node) -> usize {
    let width = |byte: u8| match byte {
        b'"' | b'\\' | b'\n' | b'\r' | b'\t' => 2,
        b'<' | b'>' | b'&' | 0..0x20 => 6,
        _ => 1,
    };
    node.as_str().unwrap_or_default().bytes().map(width).sum()
}

/// The text without its indentation.
fn estimated_string(node: Node) -> usize {
    let text = node.source().as_bytes();
    if node.is_alias() {
        return exact_string(node);
    }
    if let Some(length) = node.block_length() {
        return length;
    }
    let Some(first_break) = memchr::memchr(b'\n', text) else { return text.len() };
    let indent = text[first_break + 1..].iter().take_while(|&&byte| byte == b' ').count();
    let (mut size, mut start) = (0, 0);
    for end in memchr::memchr_iter(b'\n', text).chain([text.len()]) {
        size += (end - start).saturating_sub(if start == 0 { 0 } else { indent }) + 1;
        start = end + 1;
    }
    size
}
