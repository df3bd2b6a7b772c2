//! Where two schemas differ in a way that could break an object. What is plainly looser is left out here.

mod change;
mod keywords;
mod version;
mod walk;

pub use change::{Change, Probe, Sign};
pub use version::changes;
