//! The parsed file: its text, and flat tables that point into it.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use crate::decode::Encoded;
use crate::read::resolve::is_boolean_word;
use crate::{Kind, Node, NodeId, Notice, Span, Style, SyntaxError};

pub(crate) const NO_NODE: u32 = u32::MAX;

pub(crate) mod flag {
    /// The payload is an index into `Arena::strings`, not a range of the text.
    pub const ENCODED: u16 = 1;
    /// A copy of another node, with its own span and parent.
    pub const ALIAS: u16 = 1 << 1;
    /// An alias refers to this node.
    pub const ALIASED: u16 = 1 << 2;
    pub const KEY: u16 = 1 << 3;
    /// A map's value. Its key is the node before it.
    pub const VALUE: u16 = 1 << 4;
    /// Written as a float, even if it is sent as an integer.
    pub const FLOAT: u16 = 1 << 5;
    /// An integer that needs all 64 bits without a sign.
    pub const UNSIGNED: u16 = 1 << 6;
    /// `<<`, which merges when it is a key.
    pub const MERGE: u16 = 1 << 7;
    /// A map whose effective entries are not the written ones.
    pub const REWRITTEN: u16 = 1 << 8;
}

/// One key or value. Nodes lie in the order of the text, each collection before its content.
#[derive(Clone, Copy)]
pub(crate) struct Data {
    pub span: Span,
    pub parent: u32,
    /// A range of the text (string), a range of `Arena::children` (collection), or the bits of a number or boolean.
    pub payload: [u32; 2],
    pub kind: Kind,
    pub style: Style,
    pub flags: u16,
}

impl Data {
    pub fn new(span: Span, kind: Kind, style: Style) -> Self {
        Self { span, parent: NO_NODE, payload: [0; 2], kind, style, flags: 0 }
    }

    pub fn has(&self, flag: u16) -> bool {
        self.flags & flag != 0
    }

    /// A string that is a piece of the text, as nearly all keys are.
    #[inline]
    pub fn is_verbatim(&self) -> bool {
        self.kind == Kind::String && !self.has(flag::ENCODED)
    }

    pub fn bits(&self) -> u64 {
        u64::from(self.payload[0]) | u64::from(self.payload[1]) << 32
    }

    pub fn set_bits(&mut self, bits: u64) {
        self.payload = [bits as u32, (bits >> 32) as u32];
    }

    pub fn range(&self) -> Range<usize> {
        self.payload[0] as usize..self.payload[1] as usize
    }
}

/// A string that differs from its source, decoded when it is first asked for.
pub(crate) struct LazyString {
    pub source: Encoded,
    pub value: OnceLock<Box<str>>,
}

/// The anchor and the tag written before a node.
#[derive(Clone, Copy, Default)]
pub(crate) struct Properties {
    pub anchor: Option<Span>,
    pub tag: Option<Span>,
}

impl Properties {
    pub fn span(self) -> Option<Span> {
        match (self.anchor, self.tag) {
            (Some(anchor), Some(tag)) => Some(anchor.cover(tag)),
            (anchor, tag) => anchor.or(tag),
        }
    }
}

#[derive(Default)]
pub(crate) struct Arena {
    pub nodes: Vec<Data>,
    /// The items of each list, and the keys of each map's effective entries.
    pub children: Vec<u32>,
    pub strings: Vec<LazyString>,
    // The rare facts about a node, each table sorted by node.
    pub key_names: Vec<(u32, Box<str>)>,
    pub properties: Vec<(u32, Properties)>,
    pub alias_targets: Vec<(u32, u32)>,
}

pub(crate) fn look_up<T>(table: &[(u32, T)], node: u32) -> Option<&T> {
    table.binary_search_by_key(&node, |row| row.0).ok().map(|index| &table[index].1)
}

impl Arena {
    #[inline]
    pub fn string<'a>(&'a self, text: &'a str, data: &Data) -> &'a str {
        if data.has(flag::ENCODED) { self.decoded(text, data) } else { &text[data.range()] }
    }

    #[cold]
    #[inline(never)]
    fn decoded<'a>(&'a self, text: &str, data: &Data) -> &'a str {
        let lazy = &self.strings[data.payload[0] as usize];
        lazy.value.get_or_init(|| lazy.source.decode(text).into())
    }

    /// A key as it is spelt in the JSON that kubectl sends.
    #[inline]
    pub fn name<'a>(&'a self, text: &'a str, key: u32) -> &'a str {
        let data = &self.nodes[key as usize];
        if data.is_verbatim() { &text[data.range()] } else { self.unusual_name(text, key) }
    }

    #[cold]
    #[inline(never)]
    fn unusual_name<'a>(&'a self, text: &'a str, key: u32) -> &'a str {
        let data = &self.nodes[key as usize];
        match data.kind {
            Kind::String => self.decoded(text, data),
            _ => look_up(&self.key_names, key).map_or("", |name| name),
        }
    }

    /// `name(text, key) == name`, without touching the text when the lengths differ.
    #[inline]
    pub fn is_named(&self, text: &str, key: u32, name: &str) -> bool {
        let data = &self.nodes[key as usize];
        if data.is_verbatim() {
            (data.payload[1] - data.payload[0]) as usize == name.len()
                && text.as_bytes()[data.range()] == *name.as_bytes()
        } else {
            self.unusual_name(text, key) == name
        }
    }
}

pub(crate) struct DocumentData {
    pub span: Span,
    pub root: u32,
    pub errors: Box<[SyntaxError]>,
    pub notices: Box<[Notice]>,
}

/// A file, read as `kubectl create` reads it.
pub struct Tree {
    pub(crate) text: String,
    pub(crate) arena: Arena,
    pub(crate) documents: Vec<DocumentData>,
    pub(crate) braces: Option<Span>,
    /// Where the text has characters that edits keep away from, found when the first edit is made.
    pub(crate) odd_characters: OnceLock<Box<[usize]>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Dialect {
    #[default]
    Kubectl,
    Standard,
}

impl Tree {
    pub fn parse(text: String) -> Self {
        Self::read(text, Dialect::Kubectl, false)
    }

    /// The same text as Kustomize reads it, if that differs: `yes`, `off` and their like are strings there.
    /// Every node keeps its id.
    pub fn as_kustomize_reads(&self) -> Option<Self> {
        let is_word = |data: &Data| data.kind == Kind::Bool && is_boolean_word(&self.text[data.span.range()]);
        self.arena.nodes.iter().any(is_word).then(|| Self::read(self.text.clone(), Dialect::Kubectl, true))
    }

    /// For a file that kubectl never sees. It may have directives, content after `---`, a `?` between brackets, JSON's
    /// escapes and infinite numbers.
    pub fn parse_standard(text: String) -> Self {
        Self::read(text, Dialect::Standard, false)
    }

    fn read(text: String, dialect: Dialect, words_are_strings: bool) -> Self {
        let (arena, documents, braces) = crate::read::read(&text, dialect, words_are_strings);
        Self { text, arena, documents, braces, odd_characters: OnceLock::new() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn into_text(self) -> String {
        self.text
    }

    /// Every document, empty ones included. There is at least one.
    pub fn documents(&self) -> impl ExactSizeIterator<Item = Document<'_>> + DoubleEndedIterator + Clone {
        (0..self.documents.len()).map(|index| self.document(index))
    }

    /// Panics if there is no such document.
    pub fn document(&self, index: usize) -> Document<'_> {
        Document { tree: self, data: &self.documents[index], index }
    }

    /// The node with an id that came from this tree.
    #[inline]
    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node::new(self, id.0)
    }

    pub fn has_aliases(&self) -> bool {
        !self.arena.alias_targets.is_empty()
    }

    /// The first `{{` outside any scalar or comment, which marks a template.
    pub fn braces_outside_scalars(&self) -> Option<Span> {
        self.braces
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.documents().map(Document::root)).finish()
    }
}

/// The text between two `---` lines, or one value of a JSON stream.
#[derive(Clone, Copy)]
pub struct Document<'a> {
    tree: &'a Tree,
    data: &'a DocumentData,
    index: usize,
}

impl<'a> Document<'a> {
    /// `None` for what kubectl skips: a document that is empty, all comments, or null.
    pub fn root(self) -> Option<Node<'a>> {
        (self.data.root != NO_NODE).then(|| Node::new(self.tree, self.data.root)).filter(|root| !root.is_null())
    }

    /// The document's place in [`Tree::documents`].
    pub fn index(self) -> usize {
        self.index
    }

    pub fn span(self) -> Span {
        self.data.span
    }

    pub fn errors(self) -> &'a [SyntaxError] {
        &self.data.errors
    }

    pub fn notices(self) -> &'a [Notice] {
        &self.data.notices
    }
}
