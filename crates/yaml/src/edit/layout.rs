//! Reads the layout around a node, so that new text can match it.

use crdcheck_order::Order;

use crate::{Kind, Node, Span, Style};

pub(crate) fn line_start(text: &str, at: usize) -> usize {
    let start = memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[..at]).map_or(0, |index| index + 1);
    if text[start..at].starts_with('\u{FEFF}') { start + '\u{FEFF}'.len_utf8() } else { start }
}

pub(crate) fn line_end(text: &str, at: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text.as_bytes()[at..]).map_or(text.len(), |length| at + length)
}

pub(super) fn next_line(text: &str, at: usize) -> usize {
    let end = line_end(text, at);
    text.len().min(end + if text[end..].starts_with("\r\n") { 2 } else { 1 })
}

pub(crate) fn column(text: &str, at: usize) -> usize {
    at - line_start(text, at)
}

pub(super) fn is_blank(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' ' | b'\t'))
}

pub(super) fn starts_line(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end_matches([' ', '\t']);
    before.is_empty() || before.ends_with(['\n', '\r', '\u{FEFF}'])
}

/// The blanks that the line of `at` starts with.
pub(super) fn indentation(text: &str, at: usize) -> &str {
    let line = &text[line_start(text, at)..at];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// The line end in use at `at`.
pub(super) fn newline(text: &str, at: usize) -> &'static str {
    let found = text[at..].find('\n').map(|length| at + length).or_else(|| text[..at].rfind('\n'));
    match found {
        Some(index) if text[..index].ends_with('\r') => "\r\n",
        None if text.contains('\r') => "\r",
        _ => "\n",
    }
}

/// The next byte from `at` on that is neither white space nor part of a comment.
pub(super) fn next_token(text: &str, mut at: usize) -> usize {
    loop {
        at = text.len() - text[at..].trim_start_matches([' ', '\t', '\n', '\r']).len();
        if !text[at..].starts_with('#') {
            return at;
        }
        at = line_end(text, at);
    }
}

/// The comments on the lines right above a node that starts its own, from the top.
pub(super) fn comments_above<'a>(node: Node<'a>) -> Vec<&'a str> {
    let (tree, mut at, mut comments) = (node.tree(), node.span().start as usize, Vec::new());
    let text = tree.text();
    while starts_line(text, at)
        && let Some(above) = text[..line_start(text, at)].strip_suffix('\n')
    {
        let above = above.trim_end_matches('\r');
        let comment = above[line_start(text, above.len())..].trim_start_matches([' ', '\t']);
        at = above.len() - comment.len();
        let is_in_scalar =
            || tree.node_at(at as u32).is_some_and(|node| !matches!(node.kind(), Kind::List | Kind::Map));
        if !comment.starts_with('#') || is_in_scalar() {
            break;
        }
        comments.push(comment);
    }
    comments.reverse();
    comments
}

/// Where a node starts, with its anchor and tag.
pub(super) fn outer_start(node: Node) -> usize {
    node.properties().span().map_or(node.span().start, |span| span.start) as usize
}

/// Where a node's text ends, with the empty lines that a `|+` at its end keeps.
pub(super) fn outer_end(node: Node) -> usize {
    let last = last_leaf(node);
    match last.encoded() {
        Some(encoded) if keeps_empty_lines(last) => {
            let content = &node.tree().text()[..encoded.content.end as usize];
            let content = content.strip_suffix('\n').unwrap_or(content);
            content.strip_suffix('\r').unwrap_or(content).len().max(node.span().end as usize)
        }
        _ => node.span().end as usize,
    }
}

pub(super) fn last_leaf(node: Node) -> Node {
    let last = match node.kind() {
        _ if node.style() != Style::Block || node.is_alias() => None,
        Kind::List => node.items().next_back(),
        _ => node.written_entries().last().map(|entry| entry.value),
    };
    last.map_or(node, last_leaf)
}

/// Whether a node's text ends with a value that is left out, so that a comma would join its `:` or its tag.
pub(super) fn ends_with_nothing(node: Node) -> bool {
    let last = node.descendants().last().unwrap_or(node);
    last.span() == Span::at(node.span().end)
}

pub(super) fn is_block_scalar(node: Node) -> bool {
    matches!(node.style(), Style::Literal | Style::Folded) && !node.is_alias()
}

pub(super) fn is_block_collection(node: Node) -> bool {
    node.style() == Style::Block && !node.is_alias()
}

/// The indicators after a block scalar's `|` or `>`.
pub(super) fn header<'a>(node: Node<'a>) -> &'a str {
    let source = &node.source()[1..];
    &source[..source.find(|c: char| !matches!(c, '+' | '-' | '1'..='9')).unwrap_or(source.len())]
}

pub(super) fn keeps_empty_lines(node: Node) -> bool {
    is_block_scalar(node) && header(node).contains('+')
}

/// Whether lines around `node` are what they seem. YAML 1.1 also breaks lines at NEL, LS and PS, and counts a stray
/// byte order mark as a column, and kubectl would cut at a key that starts with `---` once a line stood above it.
/// No edit is offered next to those.
pub(super) fn is_editable(node: Node) -> bool {
    let (tree, scope) = (node.tree(), node.parent().unwrap_or(node));
    let starts_key = |&at: &usize| {
        let is_text = tree.text[at + 3..].starts_with(|next: char| !next.is_ascii_whitespace());
        is_text && (at == 0 || tree.text[..at].ends_with(['\n', '\r', '\u{FEFF}']))
    };
    let is_odd = |&at: &usize| {
        let rest = &tree.text[at..];
        rest.starts_with(['\u{85}', '\u{2028}', '\u{2029}']) || (at > 0 && rest.starts_with('\u{FEFF}'))
    };
    let odd = tree.odd_characters.get_or_init(|| {
        let found =
            memchr::memchr3_iter(0x85, 0xE2, 0xEF, tree.text.as_bytes()).map(|at| tree.text.floor_char_boundary(at));
        let mut odd: Vec<usize> = found
            .filter(is_odd)
            .chain(memchr::memmem::find_iter(tree.text.as_bytes(), "---").filter(starts_key))
            .collect();
        odd.order();
        odd.into()
    });
    let Some(first) = odd.first().map(|_| tree.text[..outer_start(scope)].rfind('\n').unwrap_or(0)) else {
        return true;
    };
    let last = line_end(&tree.text, next_token(&tree.text, outer_end(scope)));
    odd.get(odd.partition_point(|&at| at < first)).is_none_or(|&at| at > last)
}

pub(super) fn is_in_flow(node: Node) -> bool {
    node.parent().is_some_and(|parent| parent.style() == Style::Flow)
}

/// Whether the nearest key is in double quotes between brackets, so that new text should be JSON too.
pub(super) fn is_json(node: Node) -> bool {
    node.ancestors()
        .filter(|node| !node.is_alias())
        .find_map(|node| node.entries().next().map(|entry| (node.style(), entry.key.style())))
        .map_or_else(
            || node.tree().text().trim_start().starts_with('{'),
            |styles| styles == (Style::Flow, Style::DoubleQuoted),
        )
}

/// The offset after the `:` that follows `key`, if one does.
pub(super) fn after_colon(key: Node) -> Option<usize> {
    let text = key.tree().text();
    let at = next_token(text, key.span().end as usize);
    let rest = text[at..].strip_prefix(':')?;
    // Outside brackets, a colon that touches text starts the next key.
    let is_indicator = is_in_flow(key) || !rest.starts_with(|next: char| !next.is_ascii_whitespace());
    is_indicator.then_some(at + 1)
}

/// The offset of the `-` before an item of a block list.
pub(super) fn dash(item: Node) -> Option<usize> {
    let list = item.parent().filter(|list| list.kind() == Kind::List && list.style() == Style::Block)?;
    let previous = list.items().take_while(|other| other.id() != item.id()).last();
    let at =
        previous.map_or(list.span().start as usize, |node| next_token(item.tree().text(), node.span().end as usize));
    item.tree().text()[at..].starts_with('-').then_some(at)
}

/// How far a nested map, and a nested list, are indented from their key near `node`.
pub(super) fn steps(node: Node) -> (usize, usize) {
    let text = node.tree().text();
    let step = |kind: Kind| {
        let ancestors = node.ancestors();
        let nearby = ancestors.flat_map(|node| node.entries().take(32).map(|entry| entry.value));
        nearby.filter(|value| value.kind() == kind && is_block_collection(*value)).find_map(|value| {
            column(text, value.span().start as usize).checked_sub(column(text, value.parent()?.span().start as usize))
        })
    };
    (step(Kind::Map).unwrap_or(2).max(1), step(Kind::List).unwrap_or(0))
}
