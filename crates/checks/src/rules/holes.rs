//! Where a schema has a misspelt keyword or type. Rules would trip over such a hole, so the server does not compile
//! those of a schema that has one.

use crdcheck_model::Schema;
use crdcheck_order::Order;

/// Sorted offsets.
#[derive(Default)]
pub struct Holes(Vec<u32>);

impl FromIterator<u32> for Holes {
    fn from_iter<I: IntoIterator<Item = u32>>(offsets: I) -> Holes {
        let mut offsets = Vec::from_iter(offsets);
        offsets.order();
        Holes(offsets)
    }
}

impl Holes {
    pub fn any_in(&self, schema: Schema) -> bool {
        let span = schema.node().map(|node| node.span()).unwrap_or_default();
        self.0.get(self.0.partition_point(|&hole| hole < span.start)).is_some_and(|&hole| hole < span.end)
    }
}
