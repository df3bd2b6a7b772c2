//! Cheap handles on the values of a [`Tree`].

use std::fmt;
use std::ops::Range;
use std::slice;

use crate::Span;
use crate::decode::{Encoded, Encoding};
use crate::span::span;
use crate::tree::{Data, NO_NODE, Properties, Tree, flag, look_up};

/// Names a node within its tree. Ids follow the order of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) u32);

/// The JSON type that the server receives. kubectl encodes numbers anew, so `1.0` is an `Int`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Null,
    Bool,
    Int,
    Float,
    String,
    List,
    Map,
}

/// How a node is written. `Block` and `Flow` are for lists and maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Style {
    Plain,
    SingleQuoted,
    DoubleQuoted,
    Literal,
    Folded,
    Block,
    Flow,
}

/// A key or a value. An alias has its own span and parent, and is otherwise the node that it refers to.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree,
    index: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    /// The key as kubectl sends it: `on` is `"true"`.
    pub name: &'a str,
    pub key: Node<'a>,
    pub value: Node<'a>,
}

impl<'a> Entry<'a> {
    #[inline]
    pub(crate) fn new(tree: &'a Tree, key: u32) -> Self {
        Self { name: tree.arena.name(&tree.text, key), key: Node::new(tree, key), value: Node::new(tree, key + 1) }
    }
}

impl<'a> Node<'a> {
    #[inline]
    pub(crate) fn new(tree: &'a Tree, index: u32) -> Self {
        Self { tree, index }
    }

    #[inline]
    pub(crate) fn data(self) -> &'a Data {
        &self.tree.arena.nodes[self.index as usize]
    }

    #[inline]
    pub fn id(self) -> NodeId {
        NodeId(self.index)
    }

    #[inline]
    pub fn tree(self) -> &'a Tree {
        self.tree
    }

    /// Quotes, brackets and a block scalar's header are included; an anchor, a tag and the last line end are not.
    /// A value that is left out has an empty span just after its `:` or `-`, or after its anchor and tag.
    #[inline]
    pub fn span(self) -> Span {
        self.data().span
    }

    pub fn source(self) -> &'a str {
        &self.tree.text[self.span().range()]
    }

    #[inline]
    pub fn kind(self) -> Kind {
        self.data().kind
    }

    #[inline]
    pub fn style(self) -> Style {
        self.data().style
    }

    #[inline]
    pub fn is_null(self) -> bool {
        self.kind() == Kind::Null
    }

    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        (self.kind() == Kind::Bool).then(|| self.data().bits() != 0)
    }

    #[inline]
    pub fn as_i64(self) -> Option<i64> {
        (self.kind() == Kind::Int).then(|| self.data().bits() as i64)
    }

    /// The value of a `Float` or an `Int`.
    #[inline]
    pub fn as_f64(self) -> Option<f64> {
        match self.kind() {
            Kind::Int => Some(self.data().bits() as i64 as f64),
            Kind::Float => Some(f64::from_bits(self.data().bits())),
            _ => None,
        }
    }

    /// A string with escapes or several lines is decoded by the first call, and kept.
    #[inline]
    pub fn as_str(self) -> Option<&'a str> {
        let data = self.data();
        (data.kind == Kind::String).then(|| self.tree.arena.string(&self.tree.text, data))
    }

    /// For a `|` or `>` scalar: about how long its string is in JSON, found without decoding it.
    pub fn block_length(self) -> Option<usize> {
        if let Encoding::Block { length, .. } = self.encoded()?.encoding { Some(length as usize) } else { None }
    }

    /// Whether this is `""`, found without decoding a long string.
    pub fn is_empty_str(self) -> bool {
        // The reader stores a string that decodes to nothing as an empty range of the text.
        self.kind() == Kind::String && !self.data().has(flag::ENCODED) && self.data().range().is_empty()
    }

    #[inline]
    fn children(self, kind: Kind) -> &'a [u32] {
        let data = self.data();
        if data.kind == kind { &self.tree.arena.children[data.range()] } else { &[] }
    }

    /// The number of items or entries; 0 for a scalar.
    #[inline]
    pub fn len(self) -> usize {
        if matches!(self.kind(), Kind::List | Kind::Map) { self.data().range().len() } else { 0 }
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Empty unless this is a list.
    #[inline]
    pub fn items(self) -> Items<'a> {
        Items { tree: self.tree, ids: self.children(Kind::List).iter() }
    }

    /// The entries that count: merge keys are applied, and the last of a repeated key wins. Empty unless this is a map.
    #[inline]
    pub fn entries(self) -> Entries<'a> {
        Entries { tree: self.tree, keys: self.children(Kind::Map).iter() }
    }

    pub fn item(self, index: usize) -> Option<Node<'a>> {
        self.children(Kind::List).get(index).map(|&item| Node::new(self.tree, item))
    }

    fn find_key(self, name: &str) -> Option<u32> {
        self.children(Kind::Map).iter().copied().find(|&key| self.tree.arena.is_named(&self.tree.text, key, name))
    }

    /// Takes time in proportion to the size of the map.
    pub fn get(self, name: &str) -> Option<Node<'a>> {
        self.find_key(name).map(|key| Node::new(self.tree, key + 1))
    }

    pub fn entry(self, name: &str) -> Option<Entry<'a>> {
        self.find_key(name).map(|key| Entry::new(self.tree, key))
    }

    /// The list or map that this key or value is written in.
    pub fn parent(self) -> Option<Node<'a>> {
        let parent = self.data().parent;
        (parent != NO_NODE).then(|| Node::new(self.tree, parent))
    }

    /// This node, then each list or map around it up to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Node<'a>> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    /// The key that this value is written under.
    pub fn key(self) -> Option<Node<'a>> {
        self.data().has(flag::VALUE).then(|| Node::new(self.tree, self.index - 1))
    }

    pub fn is_key(self) -> bool {
        self.data().has(flag::KEY)
    }

    /// The entry that this is the key or the value of.
    pub fn as_entry(self) -> Option<Entry<'a>> {
        let key = if self.is_key() { self } else { self.key()? };
        Some(Entry::new(self.tree, key.index))
    }

    pub fn is_alias(self) -> bool {
        self.data().has(flag::ALIAS)
    }

    /// The anchored node that this alias refers to.
    pub fn alias_target(self) -> Option<Node<'a>> {
        look_up(&self.tree.arena.alias_targets, self.index).map(|&target| Node::new(self.tree, target))
    }

    /// Whether the same text stands for a value elsewhere too: this is an alias, or lies in an anchor that has one.
    pub fn is_shared(self) -> bool {
        self.is_alias() || self.ancestors().any(Node::is_aliased)
    }

    /// The node whose text holds this value: an alias's target, or else this one.
    pub fn resolved(self) -> Node<'a> {
        if self.is_alias() { self.alias_target().unwrap_or(self) } else { self }
    }

    /// Whether an alias refers to this node or to one inside it, so that removing it would break the alias.
    pub fn holds_aliased(self) -> bool {
        !self.tree.arena.alias_targets.is_empty() && (self.is_aliased() || self.descendants().any(Node::is_aliased))
    }

    fn is_aliased(self) -> bool {
        self.data().has(flag::ALIASED)
    }

    /// Every key and value written inside this node, in the order of the text. Aliases are not followed.
    pub fn descendants(self) -> impl Iterator<Item = Node<'a>> {
        let nodes = &self.tree.arena.nodes;
        (self.index + 1..nodes.len() as u32)
            .take_while(move |&index| (self.index..NO_NODE).contains(&nodes[index as usize].parent))
            .map(move |index| Node::new(self.tree, index))
    }

    /// The entries as they stand in the text, with merge keys and repeated keys.
    pub fn written_entries(self) -> Vec<Entry<'a>> {
        if !self.data().has(flag::REWRITTEN) {
            return self.entries().collect();
        }
        let map = self.resolved();
        let is_own_key = |node: &Node| node.is_key() && node.data().parent == map.index;
        map.descendants().filter(is_own_key).map(|key| Entry::new(self.tree, key.index)).collect()
    }

    pub(crate) fn properties(self) -> Properties {
        look_up(&self.tree.arena.properties, self.index).copied().unwrap_or_default()
    }

    pub(crate) fn encoded(self) -> Option<&'a Encoded> {
        let data = self.data();
        data.has(flag::ENCODED).then(|| &self.tree.arena.strings[data.payload[0] as usize].source)
    }

    /// Whether the characters of this string can be traced to the text inside its span.
    pub(crate) fn is_traceable(self) -> bool {
        self.kind() == Kind::String && !self.is_alias() && self.encoded().is_none_or(Encoded::is_traceable)
    }

    /// Where a range of bytes of the decoded string is written. For an alias or another kind, the node's own span.
    pub fn source_span(self, range: Range<usize>) -> Span {
        if !self.is_traceable() {
            return self.span();
        }
        let text = &self.tree.text;
        let (start, end) = match self.encoded() {
            Some(encoded) => encoded.source_range(text, range),
            None => {
                let content = self.data().range();
                let place = |offset: usize| content.start.saturating_add(offset).min(content.end);
                (place(range.start), place(range.end))
            }
        };
        let limit = self.span().end as usize;
        let start = text.floor_char_boundary(start.min(limit));
        span(start, text.ceil_char_boundary(end.clamp(start, limit)))
    }

    /// The byte of the decoded string that a cursor at `offset` in the text stands before.
    pub fn string_offset(self, offset: u32) -> Option<usize> {
        if !self.is_traceable() {
            return None;
        }
        let content = self.data().range();
        let found = match self.encoded() {
            Some(encoded) => encoded.decoded_offset(&self.tree.text, offset as usize),
            None => (offset as usize).clamp(content.start, content.end) - content.start,
        };
        Some(self.as_str()?.floor_char_boundary(found))
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?}@{:?}", self.kind(), self.span().range())
    }
}

macro_rules! child_iterator {
    ($name:ident, $ids:ident, $item:ident) => {
        #[derive(Clone)]
        pub struct $name<'a> {
            tree: &'a Tree,
            $ids: slice::Iter<'a, u32>,
        }

        impl<'a> Iterator for $name<'a> {
            type Item = $item<'a>;

            #[inline]
            fn next(&mut self) -> Option<Self::Item> {
                self.$ids.next().map(|&id| $item::new(self.tree, id))
            }

            fn nth(&mut self, index: usize) -> Option<Self::Item> {
                self.$ids.nth(index).map(|&id| $item::new(self.tree, id))
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                self.$ids.size_hint()
            }
        }

        impl DoubleEndedIterator for $name<'_> {
            fn next_back(&mut self) -> Option<Self::Item> {
                self.$ids.next_back().map(|&id| $item::new(self.tree, id))
            }
        }

        impl ExactSizeIterator for $name<'_> {}
    };
}

child_iterator!(Items, ids, Node);
child_iterator!(Entries, keys, Entry);
