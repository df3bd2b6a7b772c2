//! The words that the rules of built-in kinds are written in. Most rules are one line:
//!
//! ```text
//! port.get("name").unless_empty().matches(grammar::port_name);
//! port.get("containerPort").required().between(1, 65535);
//! ```
//!
//! `field` moves about an object and `values` reads it. `rules`, `amounts`, `seen` and `updates` judge what is read,
//! `faults` words whatever no ready rule says, and `outcome` adds the other side and a fix. `versioned` ties a
//! rule or a field to versions of Kubernetes.

mod amounts;
pub mod codes;
mod defaults;
mod faults;
mod field;
pub mod grammar;
pub mod images;
pub mod labels;
mod outcome;
mod rules;
mod seen;
mod updates;
mod values;
mod versioned;

pub use defaults::keeps_lifecycle;
pub use field::{Field, judge};
pub use outcome::Outcome;
pub use seen::Seen;
