//! A schema's number in its set.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SchemaId(pub(super) u32);

impl SchemaId {
    /// From 0 up to the size of the set, for side tables.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
