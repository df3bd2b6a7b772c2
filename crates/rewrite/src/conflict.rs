//! Why a rewrite is not possible.

use crdcheck_yaml::Span;

/// Two schemas that cannot become one.
pub struct Conflict {
    /// A clause for a message.
    pub reason: String,
    pub places: Vec<Span>,
}
