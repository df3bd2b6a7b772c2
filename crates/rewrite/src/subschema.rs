//! What the root causes share: where a schema stands, and how a rewritten schema becomes a fix.

use crdcheck_diagnostics::{Code, Finding, wording};
use crdcheck_model::Features;
use crdcheck_yaml::{Edit, Entry, Node, edit};

use crate::conflict::Conflict;
use crate::draft::Draft;
use crate::keywords::{PRESERVE, has_within};

/// The most bytes that a list or a map may have in a request, over the least that a member takes.
const UNBOUNDED: u64 = 3 * 1024 * 1024 / 3;

/// A schema in its place.
#[derive(Clone, Copy)]
pub struct Subschema<'a> {
    pub node: Node<'a>,
    /// It is outside every junctor, so it may have a type and the like.
    pub is_structural: bool,
    /// The schema outside every junctor that declares the same value.
    pub declared: Option<Node<'a>>,
    pub is_root: bool,
    /// It is the items of a list that preserves unknown fields, which reaches them.
    pub is_preserved: bool,
    pub features: Features,
    /// How many values of one object it can govern.
    pub repeats: u64,
    /// The nearest property at or above it.
    name: Option<&'a str>,
    /// `items` or `additionalProperties`, if it lies below that property.
    part: Option<&'a str>,
}

impl<'a> Subschema<'a> {
    pub fn root(node: Node<'a>, features: Features) -> Self {
        let (node, declared) = (node.resolved(), Some(node));
        Self {
            node,
            is_structural: true,
            declared,
            is_root: true,
            is_preserved: false,
            features,
            repeats: 1,
            name: None,
            part: None,
        }
    }

    pub fn child(self, keyword: &'a str, name: Option<&'a str>, node: Node<'a>) -> Self {
        let bound = match keyword {
            "items" => Some("maxItems"),
            "additionalProperties" => Some("maxProperties"),
            _ => None,
        };
        let count = bound.map_or(1, |bound| self.count(bound).unwrap_or(UNBOUNDED));
        let declared = self.declared.and_then(|outer| match name {
            // Outside the junctors a field declares itself, and need not be looked for among its siblings.
            Some(_) if keyword == "properties" && outer.id() == self.node.id() => Some(node),
            Some(name) => outer.get("properties")?.get(name),
            None if bound.is_some() => outer.get(keyword),
            None => Some(outer),
        });
        Self {
            node: node.resolved(),
            declared,
            is_structural: self.is_structural && (keyword == "properties" || bound.is_some()),
            is_root: false,
            is_preserved: match keyword {
                "items" => self.is_preserved || self.flag(PRESERVE),
                "properties" | "additionalProperties" => false,
                _ => self.is_preserved,
            },
            repeats: self.repeats.saturating_mul(count).min(UNBOUNDED),
            name: name.or(self.name),
            part: match (bound, name) {
                (Some(_), _) => Some(keyword),
                (None, Some(_)) => None,
                (None, None) => self.part,
            },
            ..self
        }
    }

    pub fn count(self, keyword: &str) -> Option<u64> {
        self.node.get(keyword)?.as_i64()?.try_into().ok()
    }

    pub fn text(self, keyword: &str) -> Option<&'a str> {
        self.node.get(keyword)?.as_str()
    }

    pub fn flag(self, keyword: &str) -> bool {
        self.node.get(keyword).and_then(Node::as_bool) == Some(true)
    }

    /// For a message: `` `ports[*]` ``.
    pub fn label(self) -> String {
        match (self.name, self.part) {
            (Some(name), Some(_)) => wording::code(&format!("{name}[*]")),
            (Some(name), None) => wording::code(name),
            (None, _) => "the schema".to_owned(),
        }
    }

    pub fn draft(self) -> Draft<'a> {
        Draft::of_node(self.node)
    }

    /// A root cause marked on a keyword of this schema.
    pub fn cause(self, code: &'static Code, keyword: Entry, message: String) -> RootCause {
        let finding = Finding { node: Some(self.node.id()), ..Finding::new(code, keyword.key.span(), message) };
        RootCause { finding, gives_type: false }
    }

    /// Adds a fix that turns this schema into `draft`.
    pub fn offer(self, finding: Finding, title: impl Into<String>, safe: bool, draft: Draft) -> Finding {
        let edits = edit::update(self.node, &draft.into());
        // Pruning stands in for `additionalProperties: false`, but not where a list has turned it off.
        let is_closed =
            |keyword: Entry| keyword.name == "additionalProperties" || has_within(keyword, "additionalProperties");
        let may_open = self.is_preserved && self.node.entries().any(is_closed);
        finding.fix(title, safe && !may_open && !touches_shared(self.node, &edits), edits)
    }
}

/// An edit inside an anchor also changes every place that uses it.
pub fn touches_shared(near: Node, edits: &[Edit]) -> bool {
    let is_shared =
        |edit: &Edit| near.tree().node_at(edit.span.start).is_some_and(|node| node.is_shared() && !node.is_alias());
    near.tree().has_aliases() && edits.iter().any(is_shared)
}

pub struct RootCause {
    pub finding: Finding,
    /// The keyword is where the author put the schema's type, so it also explains a missing one.
    pub gives_type: bool,
}

impl RootCause {
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { finding: self.finding.help(help), ..self }
    }

    pub fn giving_type(self) -> Self {
        Self { gives_type: true, ..self }
    }

    pub fn fix(self, subschema: Subschema, title: impl Into<String>, safe: bool, draft: Draft) -> Self {
        Self { finding: subschema.offer(self.finding, title, safe, draft), ..self }
    }

    /// Explains why there is no fix.
    pub fn blocked_by(self, conflict: &Conflict) -> Self {
        let mut finding = self.finding.help(conflict.reason.clone());
        for (place, message) in conflict.places.iter().zip(["one is here", "the other is here"]) {
            finding = finding.related(*place, message);
        }
        Self { finding, ..self }
    }
}
