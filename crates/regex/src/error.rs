use std::fmt;
use std::ops::Range;

use crate::syntax::TooNew;

/// Why Go refuses a pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The bytes of the pattern that are at fault.
    pub span: Range<usize>,
    pub(crate) message: &'static str,
    /// The only fault there is that the syntax is too old.
    pub too_new: Option<Box<TooNew>>,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message)
    }
}

impl std::error::Error for Error {}
