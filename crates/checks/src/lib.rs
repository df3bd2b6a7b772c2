//! What is judged. Each folder answers one question about one object, and returns a [`Report`].

pub mod client_config;
mod context;
pub mod crd;
pub mod decode;
pub mod documents;
pub mod expression;
mod memo;
pub mod metadata;
mod newer;
mod ratchet;
mod report;
pub mod resource;
pub mod rules;

pub use context::Context;
pub use expression::EditedExpression;
pub use memo::Memo;
pub use report::{Decoded, Echo, LostDefaults, MAX_ERRORS, Report};
