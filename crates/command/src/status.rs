//! How a command ends.

pub const NO_ERRORS: u8 = 0;
pub const ERRORS: u8 = 1;
/// The exit status when the job could not be done.
pub const TROUBLE: u8 = 2;

/// `Err` is one line that says why the job cannot be done.
pub type Attempt<T = ()> = Result<T, String>;

/// What is left for the host to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Exit(u8),
    /// The command was `lsp`: serve on standard input and output, which takes the host's own event loop.
    LanguageServer,
}
