//! A list of named things in which a name is found without a search, since an object may have thousands of fields.

use std::ops::Deref;

use rustc_hash::FxHashMap;

/// A name may repeat.
pub struct Named<'a, T> {
    entries: Vec<(&'a str, T)>,
    positions: FxHashMap<&'a str, Vec<usize>>,
}

impl<'a, T> Named<'a, T> {
    pub fn push(&mut self, name: &'a str, value: T) {
        self.positions.entry(name).or_default().push(self.entries.len());
        self.entries.push((name, value));
    }

    fn positions(&self, name: &str) -> &[usize] {
        self.positions.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.positions(name).first().copied()
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.position(name).map(|at| &self.entries[at].1)
    }

    pub fn all(&self, name: &str) -> Vec<&T> {
        self.positions(name).iter().map(|&at| &self.entries[at].1).collect()
    }
}

impl<T> Default for Named<'_, T> {
    fn default() -> Self {
        Self { entries: Vec::new(), positions: FxHashMap::default() }
    }
}

impl<'a, T> Deref for Named<'a, T> {
    type Target = [(&'a str, T)];

    fn deref(&self) -> &Self::Target {
        &self.entries
    }
}

impl<'a, T> FromIterator<(&'a str, T)> for Named<'a, T> {
    fn from_iter<I: IntoIterator<Item = (&'a str, T)>>(entries: I) -> Self {
        let mut named = Self::default();
        entries.into_iter().for_each(|(name, value)| named.push(name, value));
        named
    }
}

impl<T: PartialEq> PartialEq for Named<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries
    }
}

impl<T: Eq> Eq for Named<'_, T> {}
