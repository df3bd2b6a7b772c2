//! The regular expressions of Go 1.25, which the API server uses for `pattern` and in CEL, matched in linear time.
//!
//! Rust's regex crates read many patterns differently (`[\w-.]`, a literal `{`, `\Q…\E`, `&&`, ASCII-only `\w`) and
//! cost several times this crate's size in wasm.

mod dfa;
mod error;
mod example;
mod lexer;
mod limits;
mod nfa;
mod parser;
mod program;
mod search;
mod set;
mod syntax;
mod tree;
mod unicode;

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use error::Error;
pub use search::Sought;
pub use syntax::{Addition, Syntax, TooNew};

use dfa::Dfa;
use nfa::Search;
use program::Program;

/// A valid pattern. It is compiled on first use; later clones share the compiled form.
#[derive(Clone)]
pub struct Regex {
    pattern: Box<str>,
    syntax: Syntax,
    compiled: OnceLock<Arc<(Program, Dfa)>>,
}

impl Regex {
    /// Accepts what Go's `regexp.Compile` accepts.
    pub fn new(pattern: &str) -> Result<Self, Error> {
        Self::with_syntax(pattern, Syntax::NEWEST)
    }

    /// The same for an older release of Go.
    pub fn with_syntax(pattern: &str, syntax: Syntax) -> Result<Self, Error> {
        // Most patterns are never matched, so the tree is built again when needed rather than kept.
        parser::parse(pattern, syntax)?;
        Ok(Self { pattern: pattern.into(), syntax, compiled: OnceLock::new() })
    }

    pub fn as_str(&self) -> &str {
        &self.pattern
    }

    /// Whether the pattern matches anywhere in `text`.
    pub fn is_match(&self, text: &str) -> bool {
        let (program, dfa) = self.compiled();
        dfa.is_match(program, text).unwrap_or_else(|| Search::new(program).find(text, 0).is_some())
    }

    /// The bytes of the leftmost match, preferring earlier branches and greedy repeats as Perl does.
    pub fn find(&self, text: &str) -> Option<Range<usize>> {
        self.find_iter(text).next()
    }

    /// Successive matches, as Go's `FindAll` gives them: an empty match that touches the one before is left out.
    pub fn find_iter<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        let mut search = Search::new(&self.compiled().0);
        let (mut position, mut previous_end) = (Some(0), None);
        std::iter::from_fn(move || {
            loop {
                let from = position.take()?;
                let found = search.find(text, from)?;
                position = if found.end > from {
                    Some(found.end)
                } else {
                    text[from..].chars().next().map(|skipped| from + skipped.len_utf8())
                };
                if previous_end.replace(found.end) != Some(found.end) {
                    return Some(found);
                }
            }
        })
    }

    /// A short text that matches and has `min_len` to `max_len` characters, if a bounded search finds one.
    pub fn example(&self, min_len: usize, max_len: usize) -> Option<String> {
        [false, true].into_iter().find_map(|pad| example::shortest(&self.compiled().0, min_len, max_len, pad))
    }

    /// A shortest text of `min_len` to `max_len` characters that all of `matching` match, and none of `avoiding`.
    pub fn seek(matching: &[&Regex], avoiding: &[&Regex], min_len: usize, max_len: usize) -> Sought {
        let matching = matching.iter().map(|pattern| (&pattern.compiled().0, true));
        let avoiding = avoiding.iter().map(|pattern| (&pattern.compiled().0, false));
        search::shortest(&matching.chain(avoiding).collect::<Vec<_>>(), min_len, max_len)
    }

    fn compiled(&self) -> &(Program, Dfa) {
        self.compiled.get_or_init(|| {
            let program =
                Program::new(parser::parse(&self.pattern, self.syntax).expect("`new` has parsed this pattern"));
            let dfa = Dfa::new(&program);
            Arc::new((program, dfa))
        })
    }
}

impl fmt::Debug for Regex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Regex").field(&self.pattern).finish()
    }
}
