//! What a new version of a CRD breaks. It does no I/O.
//!
//! `difference` lists where two schemas differ. For each change, `proof` has `search` make up values, and `server`
//! runs them through both CRDs. Only an object that the old one accepts and the new one does not makes an error.

mod api;
mod comparison;
mod data;
mod difference;
mod logic;
mod objects;
mod proof;
mod search;
mod server;
mod shape;
mod upgrade;
mod witness;

pub use comparison::{BreakDiagnostic, Comparison, compare, name_of};
pub use upgrade::Break;
pub use witness::Witness;
