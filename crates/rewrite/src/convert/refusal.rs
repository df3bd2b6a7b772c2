//! Why a schema cannot be converted, and the limits that are one reason.

use crdcheck_yaml::{Node, Span};

/// Schemas, with every reference written out.
pub const MAX_SCHEMAS: usize = 20_000;
/// Schemas within each other, references included.
pub const MAX_DEPTH: usize = 60;
/// Bytes of names, descriptions and values, with every reference written out. A whole CRD may have 3 MiB.
pub const MAX_BYTES: usize = 16 << 20;
/// Fields, branches or members in one keyword. They are compared with each other.
pub const MAX_WIDTH: usize = 2000;

#[derive(Clone, Debug)]
pub struct Refusal {
    pub span: Span,
    pub message: String,
    /// Fewer levels of a recursion might help.
    pub(super) is_size: bool,
}

impl Refusal {
    pub fn new(node: Node, message: String) -> Self {
        Self { span: node.span(), message, is_size: false }
    }

    pub(super) fn too_large(node: Node) -> Self {
        let message = format!(
            "written out, the schema passes a limit: {MAX_SCHEMAS} schemas, {MAX_DEPTH} levels, {} MiB, or {MAX_WIDTH} members in a keyword",
            MAX_BYTES >> 20
        );
        Self { span: node.span(), message, is_size: true }
    }
}
