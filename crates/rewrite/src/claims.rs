//! The plain findings, indexed by place, for root causes to take over.

use std::ops::Range;

use crdcheck_checks::crd::{MISSING_ITEMS, MISSING_TYPE, NOT_STRUCTURAL, UNDECLARED_PROPERTY};
use crdcheck_diagnostics::{Absence, Code, Finding, Severity};
use crdcheck_order::Order;
use crdcheck_yaml::{Entry, Kind, Node, NodeId, Span, Tree};
use rustc_hash::FxHashMap;

use crate::keywords::JUNCTORS;
use crate::meaning::JSON_SCHEMA_MEANING;
use crate::subschema::RootCause;
use crate::wrapper::ALL_OF_WRAPPER;

pub struct Claims<'a> {
    tree: &'a Tree,
    /// Their codes. An alias can lead to a schema that another version has had explained.
    root_causes: &'a [&'a Code],
    /// `None` once it is taken over.
    plain: Vec<Option<Finding>>,
    /// The offset of each plain finding with its index, sorted.
    places: Vec<(u32, usize)>,
    /// The findings that a schema lacks `type` or `items`.
    absences: FxHashMap<NodeId, Vec<usize>>,
    explained: Vec<Finding>,
    /// An anchor's root cause is met again at each alias.
    explained_at: FxHashMap<Span, usize>,
}

impl<'a> Claims<'a> {
    pub fn new(tree: &'a Tree, root_causes: &'a [&'a Code], findings: Vec<Finding>) -> Self {
        let (mut places, mut absences) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        for (index, finding) in findings.iter().enumerate() {
            // Some findings are marked outside the schema that they are about, as on its key.
            let place = finding.node.map_or(finding.span, |node| tree.node(node).span());
            places.push((place.start, index));
            if let Some(Absence::Missing { map, name }) = &finding.absence
                && matches!(&**name, "type" | "items")
            {
                absences.entry(tree.node(*map).resolved().id()).or_default().push(index);
            }
        }
        places.order();
        let plain = findings.into_iter().map(Some).collect();
        Self { tree, root_causes, plain, places, absences, explained: Vec::new(), explained_at: FxHashMap::default() }
    }

    pub fn finish(self) -> Vec<Finding> {
        self.plain.into_iter().flatten().chain(self.explained).collect()
    }

    fn between(&self, span: Span) -> Range<usize> {
        let before = |offset: u32| self.places.partition_point(|place| place.0 < offset);
        before(span.start)..before(span.end + 1)
    }

    /// False if the schema is sure to have no finding, so that the walk can pass it by.
    pub fn may_lie_in(&self, schema: Node) -> bool {
        self.tree.has_aliases() || !self.between(schema.span()).is_empty()
    }

    /// The plain findings in a keyword's value, through any aliases.
    fn within(&self, keyword: Entry) -> Vec<usize> {
        let (mut found, mut pending) = (Vec::new(), vec![keyword.value]);
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some(node) = pending.pop() {
            found.extend(self.places[self.between(node.span())].iter().map(|place| place.1));
            if self.tree.has_aliases() {
                let targets = [node].into_iter().chain(node.descendants()).filter_map(Node::alias_target);
                pending.extend(targets.filter(|target| seen.insert(target.id())));
            }
        }
        found.order();
        found.dedup();
        found
    }

    fn open(&self, keyword: Entry) -> impl Iterator<Item = &Finding> {
        self.within(keyword).into_iter().filter_map(|index| self.plain[index].as_ref())
    }

    /// Whether something was found at the keyword's own value.
    pub fn any_on(&self, keyword: Entry) -> bool {
        !self.between(Span::at(keyword.value.span().start)).is_empty()
    }

    pub fn any_in(&self, junctor: Entry) -> bool {
        self.open(junctor).any(|finding| self.comes_with_branches(finding))
    }

    /// Whether a junctor's branches do more than constrain.
    pub fn has_structure_in(&self, junctor: Entry) -> bool {
        let is_type_list = |finding: &Finding| self.keyword_of(finding).is_some_and(|keyword| keyword.name == "type");
        self.open(junctor)
            .any(|finding| [&NOT_STRUCTURAL, &UNDECLARED_PROPERTY].contains(&finding.code) || is_type_list(finding))
    }

    pub fn lacks_type(&self, schema: Node) -> bool {
        schema.get("type").is_none() && self.absences.contains_key(&schema.resolved().id())
    }

    fn keyword_of(&self, finding: &Finding) -> Option<Entry<'a>> {
        self.tree.node(finding.node?).as_entry()
    }

    /// Whether a finding in a junctor is part of the generator's way of writing, and not a mistake of its own.
    fn comes_with_branches(&self, finding: &Finding) -> bool {
        let is_of_the_family = |keyword: Entry| match keyword.name {
            "type" => keyword.value.kind() == Kind::List || keyword.value.as_str() == Some("null"),
            "const" | "uniqueItems" | "additionalProperties" | "exclusiveMinimum" | "exclusiveMaximum" => true,
            name => name == "propertyNames" || (JUNCTORS.contains(&name) && self.root_causes.contains(&finding.code)),
        };
        [&NOT_STRUCTURAL, &UNDECLARED_PROPERTY].contains(&finding.code)
            || self.keyword_of(finding).is_some_and(is_of_the_family)
    }

    /// Takes what a keyword of `schema` gives rise to.
    pub fn take(&mut self, schema: Node, keyword: Entry, gives_type: bool) -> Vec<Finding> {
        let mut indexes = self.within(keyword);
        if JUNCTORS.contains(&keyword.name) {
            indexes.retain(|&index| self.plain[index].as_ref().is_some_and(|found| self.comes_with_branches(found)));
        }
        if gives_type {
            indexes.extend(self.absences.get(&schema.resolved().id()).into_iter().flatten());
        }
        indexes.into_iter().filter_map(|index| self.plain[index].take()).collect()
    }

    /// Puts a root cause in the place of the findings that its keyword gives rise to. False if there are none.
    pub fn settle(&mut self, schema: Node, keyword: Entry, cause: RootCause) -> bool {
        let taken = self.take(schema, keyword, cause.gives_type);
        let mut finding = cause.finding;
        // When all that the server objects to is one branch, or missing declarations, the mark goes there.
        let holds_all = |branch: Node| taken.iter().all(|found| branch.span().contains(found.span.start));
        if let Some(first) = taken.first()
            && JUNCTORS.contains(&keyword.name)
            && (keyword.value.items().any(holds_all) || taken.iter().all(|found| found.code == &UNDECLARED_PROPERTY))
        {
            finding.span = first.span;
            if finding.code == &ALL_OF_WRAPPER {
                finding.message.clone_from(&first.message);
            }
        }
        self.replace(taken, finding)
    }

    pub fn replace(&mut self, taken: Vec<Finding>, cause: Finding) -> bool {
        if taken.is_empty() {
            return self.explained_at.contains_key(&cause.span);
        }
        let index = *self.explained_at.entry(cause.span).or_insert(self.explained.len());
        if index == self.explained.len() {
            let needs_whole = taken.iter().all(|finding| finding.needs_whole);
            self.explained.push(Finding { needs_whole, ..cause.severity(Severity::Note) });
        }
        taken.into_iter().for_each(|finding| self.explained[index].absorb(finding));
        true
    }

    /// Whether the server takes the CRD in spite of this keyword, which it then drops.
    pub fn is_ignored(&self, keyword: Entry) -> bool {
        !self.open(keyword).any(Finding::is_error)
    }

    /// Offers more for the findings in a keyword's value that have no fix.
    pub fn improve_unfixed(&mut self, keyword: Entry, improve: impl Fn(Finding) -> Finding) {
        for index in self.within(keyword) {
            if let Some(finding) = self.plain[index].take_if(|finding| finding.fixes.is_empty()) {
                self.plain[index] = Some(improve(finding));
            }
        }
    }

    pub fn improve_meaning(&mut self, schema: Node, improve: impl Fn(Finding) -> Finding) {
        let start = schema.span().start;
        let first = self.places.partition_point(|place| place.0 < start);
        for &(_, index) in self.places[first..].iter().take_while(|place| place.0 == start) {
            let is_own =
                |finding: &mut Finding| finding.code == &JSON_SCHEMA_MEANING && finding.node == Some(schema.id());
            if let Some(finding) = self.plain[index].take_if(is_own) {
                self.plain[index] = Some(improve(finding));
            }
        }
    }

    pub fn improve_missing_type(&mut self, schema: Node, improve: impl Fn(Finding) -> Finding) {
        for &index in self.absences.get(&schema.resolved().id()).into_iter().flatten() {
            let found = self.plain[index]
                .take_if(|finding| [&MISSING_TYPE, &MISSING_ITEMS].contains(&finding.code) && finding.fixes.is_empty());
            if let Some(finding) = found {
                self.plain[index] = Some(improve(finding));
            }
        }
    }
}
