//! Anchors, aliases and tags.

use std::sync::OnceLock;

use super::Reader;
use super::build::Open;
use super::cursor::is_white;
use super::resolve::{Resolved, is_timestamp, resolve};
use super::scalar::Token;
use crate::decode::{Encoded, Encoding, hex};
use crate::limits::{MAX_ALIASED_BYTES, MAX_ALIASED_NODES};
use crate::problem::excerpt;
use crate::span::span;
use crate::tree::{Data, Properties, flag};
use crate::{Kind, Span, SyntaxError};

pub(super) struct Anchor {
    pub node: u32,
    /// `None` while the node is still being read.
    size: Option<Size>,
}

/// What a node amounts to with its aliases written out.
#[derive(Clone, Copy)]
struct Size {
    nodes: u64,
    bytes: u64,
    height: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Expansion {
    /// The deepest nesting since the innermost open anchor began.
    pub deepest: u32,
    pub first_node: usize,
    /// Values that the aliases of this document stand for.
    pub document_nodes: u64,
    file_nodes: u64,
    file_bytes: u64,
}

/// The share of a document's values that go-yaml lets come from aliases.
fn allowed_alias_share(values: u64) -> f64 {
    0.99 - 0.89 * ((values as f64 - 400_000.0) / 3_600_000.0).clamp(0.0, 1.0)
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}

impl<'t> Reader<'t> {
    /// Reads an anchor and a tag, if they stand here, and the blanks after them.
    #[inline]
    pub(super) fn properties(&mut self) -> Properties {
        let mut properties = Properties::default();
        while matches!(self.byte(), b'&' | b'!') {
            let found = match self.byte() {
                b'&' => Properties { anchor: Some(self.anchor_name()), tag: None },
                _ => Properties { anchor: None, tag: Some(self.tag()) },
            };
            properties = self.join(properties, found);
            self.pos = self.after_blanks(self.pos);
            if let Some(tag) = found.tag
                && matches!([self.byte(), self.byte_at(self.pos + 1)], [b'|', b'|'] | [b'&', b'&'])
            {
                self.negation_as_tag(tag);
            }
        }
        properties
    }

    #[inline]
    pub(super) fn join(&mut self, first: Properties, second: Properties) -> Properties {
        if let Some(extra) = first.anchor.and(second.anchor).or(first.tag.and(second.tag)) {
            self.fail(SyntaxError::new(extra, "a value can have only one anchor and one tag"));
        }
        Properties { anchor: first.anchor.or(second.anchor), tag: first.tag.or(second.tag) }
    }

    /// Reads `&name` or `*name`.
    pub(super) fn anchor_name(&mut self) -> Span {
        let start = self.pos;
        self.pos += 1 + self.bytes[start + 1..].iter().take_while(|&&byte| is_name_byte(byte)).count();
        if self.pos == start + 1 || !(is_white(self.byte()) || b"?:,]}%@`".contains(&self.byte())) {
            self.bad_property(start);
        }
        span(start, self.pos)
    }

    pub(super) fn tag(&mut self) -> Span {
        let start = self.pos;
        let is_verbatim = self.byte_at(start + 1) == b'<';
        let first = start + 1 + usize::from(is_verbatim);
        let is_tag_byte = |byte: &&u8| is_name_byte(**byte) || b";/?:@&=+$,.!~*'()[]%".contains(byte);
        self.pos = first + self.bytes[first..].iter().take_while(is_tag_byte).count();
        let name = &self.bytes[first..self.pos];
        let is_valid = if is_verbatim {
            let is_closed = self.byte() == b'>';
            self.pos += usize::from(is_closed);
            is_closed && !name.is_empty()
        } else {
            // `!name!` would need a `%TAG` directive, which kubectl does not let through.
            let handle = name.iter().take_while(|&&byte| is_name_byte(byte)).count();
            name.get(handle) != Some(&b'!') || (handle == 0 && name.len() > 1)
        };
        if !is_valid
            || !is_white(self.byte())
            || percent_decoded(name).is_none_or(|name| str::from_utf8(&name).is_err())
        {
            self.bad_property(start);
        }
        span(start, self.pos)
    }

    fn anchor_text(&self, name: Span) -> &'t str {
        &self.text[name.start as usize + 1..name.end as usize]
    }

    /// Registers the properties of a collection. What it returns goes to [`Self::end_anchor`].
    #[inline]
    pub(super) fn begin_anchor(&mut self, open: &Open, properties: Properties) -> Option<(Span, Expansion)> {
        properties.span()?;
        self.arena.properties.push((open.id, properties));
        let name = properties.anchor?;
        self.anchors.insert(self.anchor_text(name), Anchor { node: open.id, size: None });
        let before = self.expansion;
        self.expansion.deepest = self.depth;
        Some((name, before))
    }

    #[inline]
    pub(super) fn end_anchor(&mut self, node: u32, begun: Option<(Span, Expansion)>) -> u32 {
        let Some((name, before)) = begun else { return node };
        let written = self.arena.nodes.len() as u64 - u64::from(node);
        let size = Size {
            nodes: written + self.expansion.document_nodes - before.document_nodes,
            bytes: u64::from(self.data(node).span.len()) + self.expansion.file_bytes - before.file_bytes,
            height: self.expansion.deepest - self.depth,
        };
        self.expansion.deepest = self.expansion.deepest.max(before.deepest);
        if let Some(anchor) = self.anchors.get_mut(self.anchor_text(name)).filter(|anchor| anchor.node == node) {
            anchor.size = Some(size);
        }
        node
    }

    #[cold]
    pub(super) fn decorated_scalar(&mut self, token: &Token, properties: Properties) -> u32 {
        if token.is_alias {
            if let Some(place) = properties.span() {
                self.fail(SyntaxError::new(place, "an alias cannot have an anchor or a tag of its own"));
            }
            return self.alias(token.span);
        }
        let node = match properties.tag {
            Some(tag) => self.tagged_scalar(token, tag),
            None => self.untagged_scalar(token),
        };
        self.arena.properties.push((node, properties));
        if let Some(name) = properties.anchor {
            let size = Size { nodes: 1, bytes: u64::from(token.span.len()), height: 0 };
            self.anchors.insert(self.anchor_text(name), Anchor { node, size: Some(size) });
        }
        node
    }

    fn alias(&mut self, place: Span) -> u32 {
        let name = self.anchor_text(place);
        match self.anchors.get(name) {
            Some(&Anchor { node: target, size: Some(size) }) => {
                self.reach_depth(self.depth + size.height, place.start as usize);
                self.check_alias_share(size.nodes, place);
                if self.expand(size.nodes, size.bytes, place) {
                    let original = self.data(target);
                    original.flags |= flag::ALIASED;
                    let flags = original.flags & !(flag::ALIASED | flag::KEY | flag::VALUE | flag::MERGE) | flag::ALIAS;
                    let copy = Data { span: place, flags, ..*original };
                    self.check_finite(&copy);
                    let node = self.push(copy);
                    self.arena.alias_targets.push((node, target));
                    return node;
                }
            }
            Some(_) => {
                self.report(SyntaxError::new(
                    place,
                    format!("`*{}` is inside the value that it refers to", excerpt(name)),
                ));
            }
            None => {
                let error = SyntaxError::new(place, format!("no anchor `&{}` comes before this alias", excerpt(name)));
                self.report(error.help("an anchor counts from where it is written to the end of its document"));
            }
        }
        self.resolved_node(&Token::plain(place.start as usize, place.end as usize), Resolved::String)
    }

    fn check_alias_share(&mut self, added: u64, place: Span) {
        self.expansion.document_nodes += added;
        let aliased = self.expansion.document_nodes;
        let all = aliased + (self.arena.nodes.len() - self.expansion.first_node) as u64 + 2;
        if aliased > 100 && all > 1000 && aliased as f64 / all as f64 > allowed_alias_share(all) {
            let message = format!("aliases expand this document to {all} values, past the limit that kubectl allows");
            self.report(SyntaxError::limit(place, message));
        }
    }

    /// Counts values that are used again towards the file's limits. False if reading has stopped.
    pub(super) fn expand(&mut self, nodes: u64, bytes: u64, place: Span) -> bool {
        self.expansion.file_nodes += nodes;
        self.expansion.file_bytes += bytes;
        if self.expansion.file_nodes > MAX_ALIASED_NODES || self.expansion.file_bytes > MAX_ALIASED_BYTES {
            let limit = format!("{MAX_ALIASED_NODES} values or {} MiB", MAX_ALIASED_BYTES >> 20);
            self.report(SyntaxError::limit(place, format!("aliases expand this file past the limit of {limit}")));
        }
        !self.has_stopped
    }

    fn tagged_scalar(&mut self, token: &Token, tag: Span) -> u32 {
        let written = &self.text[tag.range()];
        let full = percent_decoded(written.as_bytes()).unwrap_or_default();
        let name = match full.strip_prefix(b"!<tag:yaml.org,2002:") {
            Some(rest) => rest.strip_suffix(b">"),
            None => full.strip_prefix(b"!!"),
        };
        let text = token.encoded().map_or_else(|| self.text[token.content.range()].to_owned(), |e| e.decode(self.text));
        let value = match (name.unwrap_or_default(), resolve(&text)) {
            (b"binary", _) => match base64(&text) {
                Some(bytes) => return self.computed_string(token, &bytes),
                None => None,
            },
            (b"null", value @ Resolved::Null)
            | (b"bool", value @ Resolved::Bool(_))
            | (b"int", value @ (Resolved::Int(_) | Resolved::Unsigned(_)))
            | (b"float", value @ Resolved::Float(_))
            | (b"merge", value @ Resolved::Merge) => Some(value),
            (b"float", Resolved::Int(value)) => Some(Resolved::Float(value as f64)),
            (b"timestamp", _) => is_timestamp(&text).then_some(Resolved::String),
            (b"null" | b"bool" | b"int" | b"float", _) => None,
            (_, Resolved::Merge) if matches!(written, "!" | "!<!>") => Some(Resolved::Merge),
            _ => Some(Resolved::String),
        };
        if value.is_none() {
            let message = format!("`{}` does not fit its tag `{}`", excerpt(&text), excerpt(written));
            self.report(SyntaxError::new(self.first_line(tag.cover(token.span)), message));
        }
        self.resolved_node(token, value.unwrap_or(Resolved::String))
    }

    fn computed_string(&mut self, token: &Token, bytes: &[u8]) -> u32 {
        // Go's JSON encoder replaces each bad byte, not each run of them.
        let mut text = String::new();
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().map(|_| char::REPLACEMENT_CHARACTER));
        }
        let mut data = Data::new(token.span, Kind::String, token.style);
        data.payload = [token.span.start; 2];
        if !text.is_empty() {
            let source = Encoded { content: token.content, encoding: Encoding::Computed };
            self.store_string(&mut data, source, OnceLock::from(text.into_boxed_str()));
        }
        self.push(data)
    }
}

fn percent_decoded(mut bytes: &[u8]) -> Option<Vec<u8>> {
    let mut decoded = Vec::new();
    while let [first, rest @ ..] = bytes {
        let (byte, rest) = if *first == b'%' { (hex(rest.get(..2))? as u8, &rest[2..]) } else { (*first, rest) };
        decoded.push(byte);
        bytes = rest;
    }
    Some(decoded)
}

/// Go's padded standard encoding, which skips line breaks and no other white space.
fn base64(text: &str) -> Option<Vec<u8>> {
    const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let all = text.replace(['\r', '\n'], "");
    let digits = all.trim_end_matches('=');
    if !all.len().is_multiple_of(4) || all.len() - digits.len() > 2 {
        return None;
    }
    let mut bytes = Vec::new();
    for group in digits.as_bytes().chunks(4) {
        let value =
            group.iter().try_fold(0, |value, &digit| Some(value << 6 | memchr::memchr(digit, ALPHABET)? as u32))?;
        bytes.extend_from_slice(&(value << (6 * (4 - group.len()))).to_be_bytes()[1..group.len()]);
    }
    Some(bytes)
}
