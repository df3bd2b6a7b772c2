//! Adds nodes to the arena, and settles each map's effective entries.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::Reader;
use super::resolve::{Resolved, as_sent_integer, float_key, is_boolean_word, is_surely_string, resolve};
use super::scalar::Token;
use crate::decode::Encoded;
use crate::limits::{MAX_DEPTH, MAX_NODES};
use crate::problem::excerpt;
use crate::span::span;
use crate::tree::{Data, Dialect, LazyString, NO_NODE, Properties, flag};
use crate::{Kind, Notice, NoticeKind, Span, Style, SyntaxError};

/// A collection whose children are being read.
pub(super) struct Open {
    pub id: u32,
    first_child: usize,
}

/// A state of the arena to go back to.
pub(super) struct Checkpoint {
    nodes: usize,
    children: usize,
    strings: usize,
    notices: usize,
}

impl Reader<'_> {
    #[inline]
    pub(super) fn data(&mut self, id: u32) -> &mut Data {
        &mut self.arena.nodes[id as usize]
    }

    #[inline]
    pub(super) fn end_of(&self, id: u32) -> usize {
        self.arena.nodes[id as usize].span.end as usize
    }

    #[inline]
    pub(super) fn push(&mut self, data: Data) -> u32 {
        let id = self.arena.nodes.len();
        if id >= MAX_NODES {
            self.too_many_nodes(data.span);
        }
        self.arena.nodes.push(data);
        id as u32
    }

    #[cold]
    #[inline(never)]
    fn too_many_nodes(&mut self, at: Span) {
        self.report(SyntaxError::limit(at, format!("the file has more than the limit of {MAX_NODES} keys and values")));
    }

    #[inline]
    pub(super) fn scalar_node(&mut self, token: &Token, properties: Properties) -> u32 {
        if token.is_alias || properties.anchor.is_some() || properties.tag.is_some() {
            return self.decorated_scalar(token, properties);
        }
        self.untagged_scalar(token)
    }

    #[inline]
    pub(super) fn untagged_scalar(&mut self, token: &Token) -> u32 {
        let is_word = token.style == Style::Plain && !token.is_multiline;
        let mut value = if is_word { resolve(&self.text[token.span.range()]) } else { Resolved::String };
        if self.words_are_strings && is_boolean_word(&self.text[token.span.range()]) {
            value = Resolved::String;
        }
        self.resolved_node(token, value)
    }

    /// Adds a plain scalar of one line, if a glance shows that it is a string.
    #[inline]
    pub(super) fn word_node(&mut self, word: Span) -> Option<u32> {
        if !is_surely_string(&self.bytes[word.range()]) {
            return None;
        }
        Some(self.push(Data { payload: [word.start, word.end], ..Data::new(word, Kind::String, Style::Plain) }))
    }

    pub(super) fn empty_node(&mut self, at: usize, properties: Properties) -> u32 {
        self.scalar_node(&Token::plain(at, at), properties)
    }

    #[inline]
    pub(super) fn resolved_node(&mut self, token: &Token, value: Resolved) -> u32 {
        let mut data = Data::new(token.span, Kind::String, token.style);
        match value {
            Resolved::String | Resolved::Merge => {
                data.payload = [token.content.start, token.content.end];
                data.flags = if matches!(value, Resolved::Merge) { flag::MERGE } else { 0 };
                if let Some(encoded) = token.encoded() {
                    self.store_string(&mut data, encoded, OnceLock::new());
                }
            }
            _ => self.store_value(&mut data, value),
        }
        self.push(data)
    }

    pub(super) fn store_string(&mut self, data: &mut Data, source: Encoded, value: OnceLock<Box<str>>) {
        data.payload = [self.arena.strings.len() as u32, 0];
        data.flags |= flag::ENCODED;
        self.arena.strings.push(LazyString { source, value });
    }

    fn store_value(&mut self, data: &mut Data, value: Resolved) {
        let bits;
        (data.kind, bits, data.flags) = match value {
            Resolved::Bool(value) => (Kind::Bool, u64::from(value), 0),
            Resolved::Int(value) => (Kind::Int, value as u64, 0),
            Resolved::Unsigned(value) => (Kind::Float, (value as f64).to_bits(), flag::UNSIGNED),
            Resolved::Float(value) => match as_sent_integer(value) {
                Some(whole) => (Kind::Int, whole as u64, flag::FLOAT),
                None => (Kind::Float, value.to_bits(), flag::FLOAT),
            },
            _ => (Kind::Null, 0, 0),
        };
        data.set_bits(bits);
        self.check_finite(data);
    }

    /// To be called just before `data` is pushed.
    pub(super) fn check_finite(&mut self, data: &Data) {
        if data.kind == Kind::Float && !f64::from_bits(data.bits()).is_finite() && self.dialect == Dialect::Kubectl {
            let source = excerpt(&self.text[data.span.range()]);
            let mut error = SyntaxError::new(data.span, format!("`{source}` is a number that JSON cannot hold"));
            if source.starts_with(['.', '+', '-']) {
                error = error.fix("Quote it to make it a string", data.span, format!("\"{source}\""));
            }
            self.errors_if_sent.push((self.arena.nodes.len() as u32, error));
        }
    }

    #[inline]
    pub(super) fn open(&mut self, kind: Kind, style: Style, start: usize) -> Open {
        self.depth += 1;
        self.reach_depth(self.depth, start);
        Open { id: self.push(Data::new(span(start, start), kind, style)), first_child: self.pending.len() }
    }

    #[inline]
    pub(super) fn reach_depth(&mut self, depth: u32, at: usize) {
        self.expansion.deepest = self.expansion.deepest.max(depth);
        if depth > MAX_DEPTH {
            self.too_deep(at);
        }
    }

    #[cold]
    fn too_deep(&mut self, at: usize) {
        let message = format!("lists and maps are nested deeper than the limit of {MAX_DEPTH} levels");
        self.report(SyntaxError::limit(self.character_span(at), message));
    }

    #[inline]
    pub(super) fn add_item(&mut self, list: &Open, item: u32) {
        self.data(item).parent = list.id;
        self.pending.push(item);
    }

    /// A scalar key's value is the very next node.
    #[inline]
    pub(super) fn add_entry(&mut self, map: &Open, key: u32, value: u32) {
        self.data(value).parent = map.id;
        let data = self.data(key);
        data.parent = map.id;
        if matches!(data.kind, Kind::List | Kind::Map) {
            return self.collection_as_key(key);
        }
        data.flags |= flag::KEY;
        if data.has(flag::MERGE) {
            self.data(map.id).flags |= flag::REWRITTEN;
        }
        self.data(value).flags |= flag::VALUE;
        self.pending.push(key);
    }

    /// To be called before the key's value is read.
    #[inline]
    pub(super) fn name_key(&mut self, key: u32) {
        if self.data(key).kind != Kind::String {
            self.name_unusual_key(key);
        }
    }

    #[cold]
    fn name_unusual_key(&mut self, key: u32) {
        let data = *self.data(key);
        let source = &self.text[data.span.range()];
        self.errors_if_sent.pop_if(|(node, _)| *node == key);
        let name = match data.kind {
            Kind::List | Kind::Map => return,
            Kind::Bool => (data.bits() != 0).to_string(),
            Kind::Int if !data.has(flag::FLOAT) => (data.bits() as i64).to_string(),
            Kind::Int if data.bits() == 0 && source.starts_with('-') => "-0".to_owned(),
            Kind::Int => float_key(data.bits() as i64 as f64),
            Kind::Float if !data.has(flag::UNSIGNED) => float_key(f64::from_bits(data.bits())),
            _ => {
                let what = if data.kind == Kind::Null { "null" } else { "an integer this large" };
                let mut error = SyntaxError::new(data.span, format!("a key cannot be {what}"));
                if !source.is_empty() && data.style == Style::Plain && !data.has(flag::ALIAS) {
                    error = error.fix("Quote it to make it a string", data.span, format!("\"{source}\""));
                }
                self.errors_if_sent.push((key, error));
                source.to_owned()
            }
        };
        self.arena.key_names.push((key, name.into()));
    }

    #[inline]
    pub(super) fn close(&mut self, open: Open, end: usize) -> u32 {
        let data = *self.data(open.id);
        if data.kind == Kind::Map && (data.has(flag::REWRITTEN) || self.may_repeat(&self.pending[open.first_child..])) {
            self.settle_entries(&open);
        }
        let first = self.arena.children.len() as u32;
        self.arena.children.extend_from_slice(&self.pending[open.first_child..]);
        self.pending.truncate(open.first_child);
        self.depth -= 1;
        let payload = [first, self.arena.children.len() as u32];
        let data = self.data(open.id);
        (data.span.end, data.payload) = (data.span.start.max(end as u32), payload);
        open.id
    }

    /// False if the keys are all different, which is quick to see for the usual small map.
    fn may_repeat(&self, keys: &[u32]) -> bool {
        if keys.len() < 2 {
            return false;
        }
        let mut seen = [0_u64; 4];
        keys.len() > 48
            || keys.iter().enumerate().any(|(index, &key)| {
                let name = self.arena.name(self.text, key);
                let (first, last) = (name.bytes().next().unwrap_or(0), name.bytes().next_back().unwrap_or(0));
                let hash = (name.len() * 29 + usize::from(first) * 7 + usize::from(last)) % 256;
                let was_seen = seen[hash / 64] >> (hash % 64) & 1 == 1;
                seen[hash / 64] |= 1 << (hash % 64);
                was_seen && keys[..index].iter().any(|&earlier| self.arena.is_named(self.text, earlier, name))
            })
    }

    /// Applies merge keys, and lets a later entry replace an earlier one of the same name.
    #[cold]
    #[inline(never)]
    fn settle_entries(&mut self, map: &Open) {
        let written = self.pending.split_off(map.first_child);
        let mut keys = Vec::with_capacity(written.len());
        for &key in &written {
            if self.data(key).has(flag::MERGE) { self.merge(key + 1, &mut keys) } else { keys.push(key) }
        }
        // For each name: where it stands among the effective entries, and its first key written in this map.
        let mut places: FxHashMap<&str, (usize, u32)> = FxHashMap::default();
        places.reserve(keys.len());
        for key in keys {
            let data = &self.arena.nodes[key as usize];
            let (place, first) = places.entry(self.arena.name(self.text, key)).or_insert((self.pending.len(), NO_NODE));
            match self.pending.get_mut(*place) {
                Some(earlier) => *earlier = key,
                None => self.pending.push(key),
            }
            if data.parent == map.id && *first == NO_NODE {
                *first = key;
            } else if data.parent == map.id {
                let first = self.arena.nodes[*first as usize].span;
                self.notices.push(Notice { span: data.span, kind: NoticeKind::RepeatedKey { first } });
            }
        }
        if self.pending[map.first_child..] != written {
            self.data(map.id).flags |= flag::REWRITTEN;
        }
    }

    fn merge(&mut self, value: u32, keys: &mut Vec<u32>) {
        let data = *self.data(value);
        let is_list = data.kind == Kind::List && !data.has(flag::ALIAS);
        let sources = if is_list { self.arena.children[data.range()].to_vec() } else { vec![value] };
        // The first map of a list wins, so it goes in last.
        for &source in sources.iter().rev() {
            let source = *self.data(source);
            if source.kind == Kind::Map {
                if self.expand(source.range().len() as u64, 0, source.span) {
                    keys.extend_from_slice(&self.arena.children[source.range()]);
                }
            } else if !self.errors.iter().any(|error| source.span.contains(error.span.start)) {
                let place = if source.span.is_empty() && !is_list { self.data(value - 1).span } else { source.span };
                self.report(SyntaxError::new(
                    self.first_line(place),
                    "`<<` merges a map, or a list of maps written in place",
                ));
            }
        }
    }

    pub(super) fn first_line(&self, whole: Span) -> Span {
        Span::new(whole.start, whole.end.min(self.line_end(whole.start as usize).max(whole.start as usize) as u32))
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        let arena = &self.arena;
        let (nodes, children, strings) = (arena.nodes.len(), arena.children.len(), arena.strings.len());
        Checkpoint { nodes, children, strings, notices: self.notices.len() }
    }

    pub(super) fn roll_back(&mut self, checkpoint: &Checkpoint) {
        let arena = &mut self.arena;
        arena.nodes.truncate(checkpoint.nodes);
        arena.children.truncate(checkpoint.children);
        arena.strings.truncate(checkpoint.strings);
        self.notices.truncate(checkpoint.notices);
        let first = checkpoint.nodes as u32;
        arena.key_names.truncate(arena.key_names.partition_point(|row| row.0 < first));
        arena.properties.truncate(arena.properties.partition_point(|row| row.0 < first));
        arena.alias_targets.truncate(arena.alias_targets.partition_point(|row| row.0 < first));
        self.errors_if_sent.retain(|row| row.0 < first);
        self.anchors.retain(|_, anchor| anchor.node < first);
    }
}
