//! A place in an object, and the ways from it to others.

use std::cell::RefCell;
use std::fmt::Write;

use bumpalo::Bump;
use crdcheck_diagnostics::{Code, Finding, NO_FIELD};
use crdcheck_model::{Path, Step};
use crdcheck_yaml::{Kind, Node};

use crdcheck_checks::Context;

/// A field, written or not. It may be *skipped*: then it is empty, and every rule holds for it and all below it.
#[derive(Clone, Copy)]
pub struct Field<'a>(&'a FieldState<'a>);

#[derive(Clone, Copy)]
struct FieldState<'a> {
    path: Path<'a>,
    /// The server's spelling of the path, which often differs from what is written.
    reported: (Option<Field<'a>>, Step<'a>),
    /// The same place in the stored object.
    stored: Option<Node<'a>>,
    code: Option<&'static Code>,
    is_skipped: bool,
    is_joint: bool,
    object: &'a Judged<'a>,
}

struct Judged<'a> {
    arena: &'a Bump,
    context: Context<'a>,
    stored: Option<Node<'a>>,
    findings: RefCell<Vec<Finding>>,
}

/// Applies a kind's rules to an object.
pub fn judge(object: Node, stored: Option<Node>, context: Context, arena: &Bump, rules: fn(Field)) -> Vec<Finding> {
    let judged = Judged { arena, context, stored, findings: RefCell::default() };
    rules(Field(&FieldState {
        path: Path::root(object),
        reported: (None, Step::Root),
        stored,
        code: None,
        is_skipped: false,
        is_joint: false,
        object: &judged,
    }));
    judged.findings.into_inner()
}

/// Moving about.
impl<'a> Field<'a> {
    fn with(self, state: FieldState<'a>) -> Field<'a> {
        Field(self.0.object.arena.alloc(state))
    }

    fn child(self, step: Step<'a>, node: Option<Node<'a>>, stored: Option<Node<'a>>) -> Field<'a> {
        let path = self.0.path.child(step, node.map(Node::id));
        self.with(FieldState { path, reported: (Some(self), step), stored, ..*self.0 })
    }

    fn member(self, step: Step<'a>, name: &str) -> Field<'a> {
        if self.0.is_skipped {
            return self;
        }
        let find = |map: Option<Node<'a>>| map?.get(name);
        self.child(step, find(self.0.path.node()), find(self.0.stored))
    }

    #[inline(never)]
    pub fn get(self, name: &'a str) -> Field<'a> {
        self.member(Step::Field(name), name)
    }

    /// An entry of a map, such as a label.
    #[inline(never)]
    pub fn key(self, name: &'a str) -> Field<'a> {
        self.member(Step::Key(name), name)
    }

    #[inline(never)]
    pub fn item(self, index: usize) -> Field<'a> {
        let find = |list: Option<Node<'a>>| list?.item(index);
        self.child(Step::Index(index), find(self.node()), find(self.0.stored))
    }

    pub fn items(self) -> Members<'a> {
        Members { owner: self, indexes: 0..self.len_as(Kind::List) }
    }

    /// The entries of a map. Each one's key is its [`Field::name`].
    pub fn entries(self) -> Members<'a> {
        Members { owner: self, indexes: 0..self.len_as(Kind::Map) }
    }

    /// The same place in the stored object, to read and never to report on. It is empty on a create.
    #[inline(never)]
    pub fn stored(self) -> Field<'a> {
        let path = match self.0.stored {
            Some(node) => Path { step: self.0.path.step, ..Path::root(node) },
            None => Path { id: None, ..self.0.path },
        };
        self.with(FieldState { path, stored: None, ..*self.0 })
    }

    /// The same field with another place of the stored object as its counterpart.
    pub(super) fn replacing(self, old: Field<'a>) -> Field<'a> {
        self.with(FieldState { stored: old.node(), ..*self.0 })
    }
}

#[derive(Clone)]
pub struct Members<'a> {
    owner: Field<'a>,
    indexes: std::ops::Range<usize>,
}

impl<'a> Iterator for Members<'a> {
    type Item = Field<'a>;

    #[inline(never)]
    fn next(&mut self) -> Option<Field<'a>> {
        let index = self.indexes.next()?;
        let Some(entry) = self.owner.node()?.entries().nth(index) else { return Some(self.owner.item(index)) };
        let stored = self.owner.0.stored.and_then(|map| map.get(entry.name));
        Some(self.owner.child(Step::Key(entry.name), Some(entry.value), stored))
    }
}

/// What a field belongs to.
impl<'a> Field<'a> {
    pub fn path(self) -> &'a Path<'a> {
        &self.0.path
    }

    pub fn is_update(self) -> bool {
        self.0.object.stored.is_some()
    }

    /// Whether the stored object holds this field's string anywhere.
    pub fn is_stored_anywhere(self) -> bool {
        self.0.object.stored.is_some_and(|old| old.descendants().any(|node| node.as_str() == Some(self.str())))
    }

    pub fn context(self) -> Context<'a> {
        self.0.object.context
    }

    pub fn arena(self) -> &'a Bump {
        self.0.object.arena
    }
}

/// Choosing when and how the rules that follow apply.
impl<'a> Field<'a> {
    /// Skips the field unless the condition holds.
    #[inline(never)]
    pub fn when(self, condition: bool) -> Field<'a> {
        if condition || self.0.is_skipped {
            return self;
        }
        self.with(FieldState { path: Path { id: None, ..self.0.path }, stored: None, is_skipped: true, ..*self.0 })
    }

    /// For what Go holds by pointer.
    #[inline(never)]
    pub fn if_set(self) -> Field<'a> {
        self.when(self.is_set())
    }

    /// For what Go holds by value, where empty means unset or asks for a default.
    #[inline(never)]
    pub fn unless_empty(self) -> Field<'a> {
        self.when(!self.is_empty())
    }

    pub fn is_skipped(self) -> bool {
        self.0.is_skipped
    }

    /// The rules that follow apply because of what other fields hold or lack, so they say nothing of a patch.
    #[inline(never)]
    pub fn jointly(self) -> Field<'a> {
        self.with(FieldState { is_joint: true, ..*self.0 })
    }

    /// Errors here and below get this code, whatever their sort.
    pub fn under(self, code: &'static Code) -> Field<'a> {
        self.with(FieldState { code: Some(code), ..*self.0 })
    }

    /// The server has another name for this field.
    #[inline(never)]
    pub fn reported_as(self, name: &'a str) -> Field<'a> {
        self.with(FieldState { reported: (self.0.reported.0, Step::Field(name)), ..*self.0 })
    }

    /// The server names another field for the faults of this one.
    #[inline(never)]
    pub fn reported_at(self, other: Field<'a>) -> Field<'a> {
        self.with(FieldState { reported: other.0.reported, ..*self.0 })
    }
}

/// What reporting a fault needs.
impl<'a> Field<'a> {
    pub(super) fn findings(self) -> &'a RefCell<Vec<Finding>> {
        &self.0.object.findings
    }

    pub(super) fn code(self) -> Option<&'static Code> {
        self.0.code
    }

    pub(super) fn is_joint(self) -> bool {
        self.0.is_joint
    }

    /// The path as the server spells it.
    pub fn reported_path(self) -> String {
        let (parent, step) = self.0.reported;
        let Some(parent) = parent else { return NO_FIELD.to_owned() };
        let mut text = if parent.0.reported.0.is_some() { parent.reported_path() } else { String::new() };
        match step {
            Step::Root => {}
            Step::Field(name) if text.is_empty() => text.push_str(name),
            Step::Field(name) => text.extend([".", name]),
            Step::Key(name) => text.extend(["[", name, "]"]),
            Step::Index(index) => drop(write!(text, "[{index}]")),
        }
        text
    }
}
