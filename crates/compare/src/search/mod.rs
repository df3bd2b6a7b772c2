//! Making up values that the old CRD accepts. Keywords are met by construction. Rules cannot be solved, so values are
//! varied where a rule looks, and the validator says which will do.

mod hints;
mod mend;
mod samples;
mod scalars;
mod variants;

pub use hints::Hints;
pub use mend::mend;
pub use samples::Samples;
pub use scalars::{exactly, scalars, text};
pub use variants::{Variants, near_duplicates};
