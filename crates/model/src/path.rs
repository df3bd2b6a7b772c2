//! Where a check is: a chain on the stack that becomes a string only when something is wrong.

use std::fmt::Write;

use crdcheck_diagnostics::{Absence, Code, Finding, NO_FIELD, Reason, wording};
use crdcheck_yaml::{Fragment, Kind, Node, NodeId, Span, Style, Tree, edit};

#[derive(Clone, Copy, Debug)]
pub enum Step<'a> {
    /// Adds nothing to the server's spelling.
    Root,
    /// `.name`
    Field(&'a str),
    /// `[name]`
    Key(&'a str),
    /// `[3]`
    Index(usize),
}

#[derive(Clone, Copy)]
pub struct Path<'a> {
    pub parent: Option<&'a Path<'a>>,
    pub step: Step<'a>,
    pub tree: &'a Tree,
    /// `None` where the text has nothing: a missing field, or a default.
    pub id: Option<NodeId>,
}

impl<'a> Path<'a> {
    pub fn root(node: Node<'a>) -> Path<'a> {
        Path { parent: None, step: Step::Root, tree: node.tree(), id: Some(node.id()) }
    }

    #[inline]
    pub fn child<'b>(&'b self, step: Step<'b>, id: Option<NodeId>) -> Path<'b> {
        Path { parent: Some(self), step, tree: self.tree, id }
    }

    /// The field of this name, written or not.
    pub fn get<'b>(&'b self, name: &'b str) -> Path<'b> {
        self.get_as(name, name)
    }

    /// A field that the server reports under another name than it is written.
    pub fn get_as<'b>(&'b self, written: &str, reported: &'b str) -> Path<'b> {
        self.child(Step::Field(reported), self.node().and_then(|node| node.get(written)).map(|node| node.id()))
    }

    /// The map entry of this name, written or not.
    pub fn key<'b>(&'b self, name: &'b str) -> Path<'b> {
        Path { step: Step::Key(name), ..self.get(name) }
    }

    pub fn items<'b>(&'b self) -> impl Iterator<Item = Path<'b>> + Clone {
        let items = self.node().into_iter().flat_map(|node| node.items()).enumerate();
        items.map(|(index, item)| self.child(Step::Index(index), Some(item.id())))
    }

    #[inline]
    pub fn node(&self) -> Option<Node<'a>> {
        self.id.map(|id| self.tree.node(id))
    }

    /// The node, unless it is null, which Go's decoder reads as absent.
    pub fn present(&self) -> Option<Node<'a>> {
        self.node().filter(|node| !node.is_null())
    }

    /// The string here, or Go's zero value.
    pub fn str(&self) -> &'a str {
        self.node().and_then(|node| node.as_str()).unwrap_or_default()
    }

    pub fn is_true(&self) -> bool {
        self.node().and_then(|node| node.as_bool()) == Some(true)
    }

    /// From the root to here.
    pub fn chain(&self) -> Vec<&Path<'a>> {
        let mut chain: Vec<_> = std::iter::successors(Some(self), |path| path.parent).collect();
        chain.reverse();
        chain
    }

    /// The server's spelling.
    pub fn field(&self) -> String {
        let mut text = String::new();
        for path in self.chain() {
            match path.step {
                Step::Root => {}
                Step::Field(name) if text.is_empty() => text.push_str(name),
                Step::Field(name) => text.extend([".", name]),
                Step::Key(name) => text.extend(["[", name, "]"]),
                Step::Index(index) => drop(write!(text, "[{index}]")),
            }
        }
        if text.is_empty() { NO_FIELD.to_owned() } else { text }
    }

    /// A short name for messages, with its backticks: `` `ports[1]` ``.
    pub fn label(&self) -> String {
        let mut indexes = String::new();
        for path in std::iter::successors(Some(self), |path| path.parent) {
            match path.step {
                Step::Index(index) => indexes.insert_str(0, &format!("[{index}]")),
                Step::Field("") => {}
                Step::Field(name) | Step::Key(name) => return wording::code(&format!("{name}{indexes}")),
                Step::Root => {}
            }
        }
        "the object".to_owned()
    }

    /// This node or, if it is not written, the nearest one around it.
    pub fn nearest(&self) -> Option<Node<'a>> {
        std::iter::successors(Some(self), |path| path.parent).find_map(Path::node)
    }

    /// The few characters to look at: a scalar, or the key of anything else.
    pub fn span(&self) -> Span {
        match self.node() {
            Some(node) => value_span(node),
            None => self.key_span(),
        }
    }

    pub fn key_span(&self) -> Span {
        self.nearest().map(key_span).unwrap_or_default()
    }

    /// A finding on the value, without a cause.
    pub fn finding(&self, code: &'static Code, message: impl Into<String>) -> Finding {
        Finding { node: self.nearest().map(|node| node.id()), ..Finding::new(code, self.span(), message) }
    }

    /// A finding on the value that the server reports at this path.
    pub fn error(&self, code: &'static Code, reason: Reason, message: impl Into<String>) -> Finding {
        self.finding(code, message).cause(self.field(), reason)
    }

    /// The same, marked on the key.
    pub fn key_error(&self, code: &'static Code, reason: Reason, message: impl Into<String>) -> Finding {
        self.error(code, reason, message).at(self.key_span())
    }

    /// The server requires this field, and it is absent or empty.
    pub fn missing(&self, code: &'static Code, message: impl Into<String>) -> Finding {
        self.lacking(self.error(code, Reason::Required, message))
    }

    /// [`Path::missing`] with the usual words.
    pub fn required(&self, code: &'static Code) -> Finding {
        if self.id.is_some() {
            return self.missing(code, format!("{} is required and must not be empty", self.label()));
        }
        // The mark is on the nearest map that is written, so the field is named from there.
        let (mut owner, mut names) = (self, Vec::new());
        while let (None, Some(parent), Step::Field(name) | Step::Key(name)) = (owner.id, owner.parent, owner.step) {
            names.insert(0, name);
            owner = parent;
        }
        self.missing(code, format!("{} lacks the required field {}", owner.label(), wording::code(&names.join("."))))
    }

    /// Marks a finding as caused by this field's absence.
    pub fn lacking(&self, mut finding: Finding) -> Finding {
        // If the map around it is absent too, that is what is lacking.
        let mut outermost = self;
        while let Some(parent) = outermost.parent.filter(|parent| parent.present().is_none()) {
            outermost = parent;
        }
        if let (None, Some(map), Step::Field(name) | Step::Key(name)) =
            (self.id, outermost.parent.and_then(|parent| parent.id), outermost.step)
        {
            finding.absence = Some(Absence::Missing { map, name: name.to_owned() });
        }
        finding.needs_whole()
    }

    /// Adds an unsafe fix that writes `value` here, whether or not the field exists.
    pub fn offer(&self, finding: Finding, title: impl Into<String>, value: &Fragment) -> Finding {
        let map = self.parent.and_then(Path::node).filter(|map| map.kind() == Kind::Map);
        let edits = match (self.node(), map, self.step) {
            (Some(node), ..) => edit::replace(node, value),
            (None, Some(map), Step::Field(name) | Step::Key(name)) => edit::insert_entry(map, name, value),
            _ => Vec::new(),
        };
        finding.fix(title, false, edits)
    }

    /// Adds an unsafe fix that deletes this field or item.
    pub fn offer_removal(&self, finding: Finding) -> Finding {
        if let (Step::Index(_), Some(item)) = (self.step, self.node()) {
            return finding.fix("Remove this item", false, edit::remove_item(item));
        }
        let (Step::Field(name) | Step::Key(name)) = self.step else { return finding };
        match self.parent.and_then(Path::node).and_then(|map| map.entry(name)) {
            Some(entry) => finding.fix(format!("Remove {}", wording::code(name)), false, edit::remove_entry(entry)),
            None => finding,
        }
    }

    /// Adds "did you mean", with its fix, if one of `allowed` is near the string here.
    pub fn offer_nearest<'n>(&self, finding: Finding, allowed: impl IntoIterator<Item = &'n str>) -> Finding {
        match wording::nearest(self.str(), allowed) {
            Some(nearest) => self.offer(
                finding.help(format!("did you mean {}?", wording::code(nearest))),
                format!("Change to {}", wording::code(nearest)),
                &Fragment::Str(nearest.to_owned()),
            ),
            None => finding,
        }
    }

    /// [`Path::offer_nearest`] where nothing but `allowed` will do, so that an editor may offer each of them.
    pub fn offer_choices(&self, finding: Finding, allowed: &[&str]) -> Finding {
        if self.id.is_none() {
            return finding;
        }
        let mut values = allowed.iter().map(|value| Fragment::Str((*value).to_owned()));
        self.offer_nearest(finding.choices(&mut values), allowed.iter().copied())
    }

    /// The string here is not among `allowed`.
    pub fn not_one_of(&self, code: &'static Code, reason: Reason, allowed: &[&str]) -> Finding {
        let choices = wording::either(allowed.iter().map(|value| wording::code(value)));
        let message = format!("{} must be {choices}; found {}", self.label(), wording::code(self.str()));
        self.offer_choices(self.error(code, reason, message), allowed)
    }
}

/// A scalar's first line, or the key of a map, a list or an empty value.
pub fn value_span(node: Node) -> Span {
    let is_leaf = node.is_alias() || !matches!(node.kind(), Kind::Map | Kind::List);
    let has_text = !node.span().is_empty() && !matches!(node.style(), Style::Literal | Style::Folded);
    if is_leaf && has_text { first_line(node) } else { key_span(node) }
}

/// The key that a node is written under. A list item or a whole object has none, so its first key stands in.
pub fn key_span(node: Node) -> Span {
    let own_first_key = || node.entries().map(|entry| entry.key).find(|key| node.span().contains(key.span().start));
    let kind_key = || node.parent().is_none().then(|| node.entry("kind")).flatten().map(|entry| entry.key);
    first_line(node.key().or_else(kind_key).or_else(own_first_key).unwrap_or(node))
}

fn first_line(node: Node) -> Span {
    let (source, start) = (node.source(), node.span().start);
    let length = memchr::memchr2(b'\n', b'\r', source.as_bytes()).unwrap_or(source.len());
    Span::new(start, start + length as u32)
}
