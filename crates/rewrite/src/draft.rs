//! A schema being rewritten. Whatever is not changed stays a copy of the text, so that its edit leaves it alone.

use crdcheck_diagnostics::wording;
use crdcheck_model::value_span;
use crdcheck_yaml::{Fragment, Kind, Node};

use crate::conflict::Conflict;

/// Rewrites look members up one by one, so wider maps and lists than this get none.
const MAX_WIDTH: usize = 2000;

#[derive(Clone, Default)]
pub struct Draft<'a> {
    pub entries: Vec<(String, Fragment<'a>)>,
}

impl<'a> From<Draft<'a>> for Fragment<'a> {
    fn from(draft: Draft<'a>) -> Self {
        Fragment::Map(draft.entries)
    }
}

impl<'a> Draft<'a> {
    pub fn of_node(node: Node<'a>) -> Self {
        Self { entries: node.entries().map(|entry| (entry.name.to_owned(), Fragment::Copy(entry.value))).collect() }
    }

    /// Empty unless the fragment is a map.
    pub fn of(fragment: &Fragment<'a>) -> Self {
        match fragment {
            Fragment::Copy(node) => Self::of_node(*node),
            Fragment::Map(entries) => Self { entries: entries.clone() },
            _ => Self::default(),
        }
    }

    pub fn single(name: &str, value: Fragment<'a>) -> Self {
        Self { entries: vec![(name.to_owned(), value)] }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.entries.iter().position(|entry| entry.0 == name)
    }

    pub fn get(&self, name: &str) -> Option<&Fragment<'a>> {
        self.position(name).map(|index| &self.entries[index].1)
    }

    pub fn has(&self, name: &str) -> bool {
        self.position(name).is_some()
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        text(self.get(name)?)
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        match self.get(name)? {
            Fragment::Bool(value) => Some(*value),
            Fragment::Copy(node) => node.as_bool(),
            _ => None,
        }
    }

    pub fn map(&self, name: &str) -> Draft<'a> {
        self.get(name).map(Draft::of).unwrap_or_default()
    }

    pub fn list(&self, name: &str) -> Vec<Fragment<'a>> {
        self.get(name).map(items).unwrap_or_default()
    }

    pub fn remove(&mut self, name: &str) -> Option<Fragment<'a>> {
        self.position(name).map(|index| self.entries.remove(index).1)
    }

    /// Changes an entry in its place, or adds it last.
    pub fn set(&mut self, name: &str, value: Fragment<'a>) {
        self.set_at(self.entries.len(), name, value);
    }

    /// Changes an entry in its place, or adds it just before `other`.
    pub fn set_before(&mut self, other: &str, name: &str, value: Fragment<'a>) {
        self.set_at(self.position(other).unwrap_or(self.entries.len()), name, value);
    }

    pub fn set_after(&mut self, other: &str, name: &str, value: Fragment<'a>) {
        self.set_at(self.position(other).map_or(self.entries.len(), |index| index + 1), name, value);
    }

    pub fn set_at(&mut self, place: usize, name: &str, value: Fragment<'a>) {
        match self.position(name) {
            Some(index) if same(&self.entries[index].1, &value) => {}
            Some(index) => self.entries[index].1 = value,
            None => self.entries.insert(place, (name.to_owned(), value)),
        }
    }

    /// Puts another entry in the place of `old`.
    pub fn swap(&mut self, old: &str, name: &str, value: Fragment<'a>) {
        self.set_before(old, name, value);
        self.remove(old);
    }

    /// Adds to a list, which if it is new goes before `other`.
    pub fn append(&mut self, other: &str, name: &str, item: Fragment<'a>) {
        let mut items = self.list(name);
        items.push(item);
        self.set_before(other, name, Fragment::List(items));
    }

    /// Adds a paragraph to the description, unless it is there already.
    pub fn describe(&mut self, paragraph: &str) {
        let own = self.text("description").unwrap_or_default();
        if !own.contains(paragraph.trim()) {
            let joined = format!("{}\n\n{}", own.trim_end(), paragraph.trim());
            self.set_at(0, "description", string(joined.trim_start_matches('\n')));
        }
    }

    /// Removes `title` and `description`, and gives them as one text.
    pub fn take_prose(&mut self) -> Option<String> {
        let parts = ["title", "description"].map(|name| self.remove(name));
        let parts: Vec<_> =
            parts.iter().flatten().filter_map(text).map(str::trim).filter(|it| !it.is_empty()).collect();
        (!parts.is_empty()).then(|| parts.join(": "))
    }
}

pub fn string<'a>(text: &str) -> Fragment<'a> {
    Fragment::Str(text.to_owned())
}

pub fn text<'f>(fragment: &'f Fragment) -> Option<&'f str> {
    match fragment {
        Fragment::Str(text) => Some(text),
        Fragment::Copy(node) => node.as_str(),
        _ => None,
    }
}

pub fn items<'a>(fragment: &Fragment<'a>) -> Vec<Fragment<'a>> {
    match fragment {
        Fragment::Copy(node) => node.items().map(Fragment::Copy).collect(),
        Fragment::List(items) => items.clone(),
        _ => Vec::new(),
    }
}

pub fn kind(fragment: &Fragment) -> Kind {
    match fragment {
        Fragment::Null => Kind::Null,
        Fragment::Bool(_) => Kind::Bool,
        Fragment::Int(_) => Kind::Int,
        Fragment::Float(_) => Kind::Float,
        Fragment::Str(_) => Kind::String,
        Fragment::List(_) => Kind::List,
        Fragment::Map(_) => Kind::Map,
        Fragment::Copy(node) => node.kind(),
    }
}

/// Equal as JSON.
pub fn same(a: &Fragment, b: &Fragment) -> bool {
    let scalar = |fragment: &Fragment| match fragment {
        Fragment::Copy(node) => (node.as_bool(), node.as_i64(), node.as_f64()),
        Fragment::Bool(value) => (Some(*value), None, None),
        Fragment::Int(value) => (None, Some(*value), Some(*value as f64)),
        Fragment::Float(value) => (None, None, Some(*value)),
        _ => (None, None, None),
    };
    match kind(a) {
        own if own != kind(b) => false,
        Kind::List => {
            let (a, b) = (items(a), items(b));
            a.len() == b.len() && a.iter().zip(&b).all(|(a, b)| same(a, b))
        }
        Kind::Map => {
            let (a, b) = (Draft::of(a), Draft::of(b));
            let has_twin = |(index, (name, value)): (usize, &(String, Fragment))| {
                let twin = b.entries.get(index).filter(|entry| entry.0 == *name).map(|entry| &entry.1);
                twin.or_else(|| b.get(name)).is_some_and(|twin| same(value, twin))
            };
            a.entries.len() == b.entries.len() && a.entries.iter().enumerate().all(has_twin)
        }
        _ => scalar(a) == scalar(b) && text(a) == text(b),
    }
}

pub fn within_width(count: usize) -> Result<(), Conflict> {
    let reason = format!("it has more than {MAX_WIDTH} fields or branches, the limit for a rewrite");
    if count <= MAX_WIDTH { Ok(()) } else { Err(Conflict { reason, places: Vec::new() }) }
}

/// `keyword` has two values in schemas of the field `name`, or of the schema itself.
pub fn conflict(name: Option<&str>, keyword: &str, values: [Option<&Fragment>; 2]) -> Conflict {
    let subject = name.map_or_else(|| "the value".to_owned(), wording::code);
    let reason = match values.map(|value| value.and_then(text)) {
        [Some(a), Some(b)] if keyword == "type" => {
            format!("{subject} is {} in one place and {} in another", wording::code(a), wording::code(b))
        }
        _ => format!("the schemas for {subject} differ in {}", wording::code(keyword)),
    };
    let place = |value| if let Some(&Fragment::Copy(node)) = value { Some(value_span(node)) } else { None };
    Conflict { reason, places: values.into_iter().filter_map(place).collect() }
}
