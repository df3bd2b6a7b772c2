//! Reading a field as the server's Go code sees it: what is absent or null is a zero value.

use crdcheck_cel::Quantity;
use crdcheck_model::Step;
use crdcheck_yaml::{Kind, Node};

use super::field::Field;

impl<'a> Field<'a> {
    /// `None` for null too.
    #[inline(never)]
    pub fn node(self) -> Option<Node<'a>> {
        self.path().present()
    }

    /// The name of this field or the key of this entry.
    pub fn name(self) -> &'a str {
        if let Step::Field(name) | Step::Key(name) = self.path().step { name } else { "" }
    }

    /// A Go pointer would not be nil: `{}`, `0`, `false` and `""` are set.
    pub fn is_set(self) -> bool {
        self.node().is_some()
    }

    /// Go's zero value, or a list or map of nothing.
    #[inline(never)]
    pub fn is_empty(self) -> bool {
        self.node().is_none_or(|node| match node.kind() {
            Kind::String => node.is_empty_str(),
            Kind::List | Kind::Map => node.is_empty(),
            _ => node.as_bool() == Some(false) || node.as_i64() == Some(0),
        })
    }

    #[inline(never)]
    pub fn str(self) -> &'a str {
        self.path().str()
    }

    /// The string, or the default that the server puts in the place of an empty one.
    #[inline(never)]
    pub fn str_or(self, default: &'a str) -> &'a str {
        if self.str().is_empty() { default } else { self.str() }
    }

    #[inline(never)]
    pub fn int(self) -> Option<i64> {
        self.node()?.as_i64()
    }

    #[inline(never)]
    pub fn bool(self) -> Option<bool> {
        self.node()?.as_bool()
    }

    pub fn is_true(self) -> bool {
        self.bool() == Some(true)
    }

    #[inline(never)]
    pub fn quantity(self) -> Option<Quantity> {
        let node = self.node()?;
        match node.kind() {
            Kind::Int => Quantity::parse(&node.as_i64()?.to_string()).ok(),
            Kind::Float => Quantity::parse(&node.as_f64()?.to_string()).ok(),
            _ => Quantity::parse(node.as_str()?.trim()).ok(),
        }
    }

    /// The number of items or entries.
    #[inline(never)]
    pub fn len(self) -> usize {
        self.node().map_or(0, Node::len)
    }

    #[inline(never)]
    pub(super) fn len_as(self, kind: Kind) -> usize {
        self.node().filter(|node| node.kind() == kind).map_or(0, Node::len)
    }

    /// Whether this list of strings has that one.
    #[inline(never)]
    pub fn contains(self, text: &str) -> bool {
        self.node().is_some_and(|list| list.items().any(|item| item.as_str() == Some(text)))
    }
}
