//! Writes references out, within a budget.

use crdcheck_yaml::{Entry, Fragment, Kind, Node, NodeId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::conflict::Conflict;
use crate::convert::percent_decoded;
use crate::draft::Draft;
use crate::keywords::{Holds, holds, is_store};
use crate::merge::merge;
use crate::null::allow_null;

/// The server takes no larger request.
const MAX_BYTES: usize = 3 << 20;
const MAX_GROWTH: usize = 100;
const MAX_DEPTH: usize = 100;

pub enum Failure<'a> {
    /// The value of the `$ref` that closes the loop.
    Recursive(Node<'a>),
    Unresolved(Node<'a>),
    TooLarge,
    Conflict(Conflict),
}

pub struct Expander<'a> {
    root: Node<'a>,
    budget: usize,
    /// The schemas being written out, outermost first.
    open: Vec<NodeId>,
    used: FxHashSet<NodeId>,
    /// The stores that [`Self::everything`] leaves out, and whether it does.
    dropped: Option<Vec<Node<'a>>>,
    /// Large maps of definitions, by name.
    indexes: FxHashMap<NodeId, FxHashMap<&'a str, Node<'a>>>,
    is_exact: bool,
}

impl<'a> Expander<'a> {
    pub fn new(root: Node<'a>) -> Self {
        let root = root.resolved();
        let budget = (root.span().len() as usize).saturating_mul(MAX_GROWTH).min(MAX_BYTES);
        let (used, indexes) = Default::default();
        Self { root, budget, open: Vec::new(), used, dropped: None, indexes, is_exact: true }
    }

    /// The root with no reference left, and without its definitions unless some were never used.
    pub fn everything(mut self) -> Result<(Fragment<'a>, bool), Failure<'a>> {
        let budget = self.budget;
        self.dropped = Some(Vec::new());
        let mut inlined = self.schema(self.root)?;
        let mut definitions = self.dropped.take().into_iter().flatten().flat_map(Node::entries);
        if definitions.any(|definition| !self.used.contains(&definition.value.resolved().id())) {
            self.budget = budget;
            inlined = self.schema(self.root)?;
        }
        Ok((inlined.unwrap_or(Fragment::Copy(self.root)), self.is_exact))
    }

    /// A schema with its own `$ref` written out.
    pub fn one(&mut self, schema: Node<'a>) -> Result<(Draft<'a>, bool), Failure<'a>> {
        (self.is_exact, self.open) = (true, schema.ancestors().map(Node::id).collect());
        let mut draft = Draft::of_node(schema);
        self.inline(schema, &mut draft, self.open.len() + MAX_DEPTH)?;
        Ok((draft, self.is_exact))
    }

    fn schema(&mut self, schema: Node<'a>) -> Result<Option<Fragment<'a>>, Failure<'a>> {
        self.within(schema, MAX_DEPTH)
    }

    /// `None` if the schema stays as it is written.
    fn within(&mut self, schema: Node<'a>, depth: usize) -> Result<Option<Fragment<'a>>, Failure<'a>> {
        if schema.kind() != Kind::Map {
            return Ok(None);
        }
        if self.open.len() >= depth {
            return Err(Failure::TooLarge);
        }
        self.open.push(schema.resolved().id());
        let (mut draft, mut is_changed) = (Draft::default(), false);
        for keyword in schema.entries() {
            if is_store(keyword)
                && let Some(dropped) = &mut self.dropped
            {
                dropped.push(keyword.value);
                is_changed = true;
                continue;
            }
            let value = self.keyword(keyword, depth)?;
            is_changed |= value.is_some();
            draft.entries.push((keyword.name.to_owned(), value.unwrap_or(Fragment::Copy(keyword.value))));
        }
        is_changed |= self.inline(schema, &mut draft, depth)?;
        self.open.pop();
        Ok(is_changed.then(|| draft.into()))
    }

    fn keyword(&mut self, keyword: Entry<'a>, depth: usize) -> Result<Option<Fragment<'a>>, Failure<'a>> {
        let (value, mut is_changed) = (keyword.value, false);
        let mut member = |node| {
            let new = self.within(node, depth)?;
            is_changed |= new.is_some();
            Ok(new.unwrap_or(Fragment::Copy(node)))
        };
        let new = match (holds(keyword.name), value.kind()) {
            (Some(Holds::Named), Kind::Map) => Fragment::Map(
                value.entries().map(|it| Ok((it.name.to_owned(), member(it.value)?))).collect::<Result<_, _>>()?,
            ),
            (Some(Holds::Direct), Kind::List) => Fragment::List(value.items().map(member).collect::<Result<_, _>>()?),
            (Some(Holds::Direct), _) => member(value)?,
            _ => return Ok(None),
        };
        Ok(is_changed.then_some(new))
    }

    /// False if the schema has no `$ref`.
    fn inline(&mut self, schema: Node<'a>, draft: &mut Draft<'a>, depth: usize) -> Result<bool, Failure<'a>> {
        let Some(pointer) = schema.get("$ref") else { return Ok(false) };
        let target = self.resolve(pointer).ok_or(Failure::Unresolved(pointer))?;
        if self.open.contains(&target.id()) {
            return Err(Failure::Recursive(pointer));
        }
        self.spend(target)?;
        self.used.insert(target.id());
        let mut inner = Draft::of(&self.within(target, depth)?.unwrap_or(Fragment::Copy(target)));
        inner.entries.retain(|(name, _)| !matches!(&**name, "definitions" | "$defs"));
        let adds_null = draft.flag("nullable") == Some(true) && !draft.has("enum");
        self.is_exact &= merge(draft, inner, "$ref", None).map_err(Failure::Conflict)?;
        draft.remove("$ref");
        if adds_null {
            allow_null(draft);
        }
        Ok(true)
    }

    /// Charges the text of a value, with its aliases written out.
    fn spend(&mut self, node: Node) -> Result<(), Failure<'a>> {
        self.budget = self.budget.checked_sub(node.span().len() as usize).ok_or(Failure::TooLarge)?;
        let aliased = node.tree().has_aliases().then(|| node.descendants().filter_map(Node::alias_target));
        aliased.into_iter().flatten().try_for_each(|target| self.spend(target))
    }

    /// A pointer counts from the root or, since a generator may have nested a whole document, from a schema in between.
    fn resolve(&mut self, pointer: Node<'a>) -> Option<Node<'a>> {
        let path = percent_decoded(pointer.as_str()?.strip_prefix('#')?)?;
        let steps: Vec<_> = path.split('/').skip(1).map(|step| step.replace("~1", "/").replace("~0", "~")).collect();
        let is_definition = steps.first().is_some_and(|step| step == "definitions" || step == "$defs");
        if !path.is_empty() && !path.starts_with('/') {
            return None;
        }
        let mut bases = vec![self.root];
        if is_definition {
            bases.extend(pointer.ancestors());
        }
        let found =
            bases.into_iter().find_map(|base| steps.iter().try_fold(base, |node, step| self.step(node, step)))?;
        (found.kind() == Kind::Map).then(|| found.resolved())
    }

    fn step(&mut self, node: Node<'a>, name: &str) -> Option<Node<'a>> {
        match node.kind() {
            Kind::List => node.item(name.parse().ok()?),
            _ if node.len() < 32 => node.get(name),
            _ => {
                let index = || node.entries().map(|entry| (entry.name, entry.value)).collect();
                self.indexes.entry(node.id()).or_insert_with(index).get(name).copied()
            }
        }
    }
}
