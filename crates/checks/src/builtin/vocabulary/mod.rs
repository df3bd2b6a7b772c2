//! The words that the rules of built-in kinds are written in. Most rules are one line:
//!
//! ```text
//! port.get("name").unless_empty().matches(grammar::port_name);
//! port.get("containerPort").required().between(1, 65535);
//! ```
//!
//! `field` reads an object, `rules` judges what is read, and `faults` words whatever no ready rule says.

mod amounts;
pub mod codes;
mod defaults;
mod faults;
mod field;
pub mod grammar;
pub mod labels;
mod outcome;
mod rules;
mod seen;
mod updates;

pub use field::{Field, judge};
pub use outcome::Outcome;
pub use seen::Seen;
