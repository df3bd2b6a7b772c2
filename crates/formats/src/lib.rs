//! The small string grammars that the server checks, with its quirks: names, URLs, addresses, times.
//! Schemas and CEL's libraries share them.

pub mod base64;
mod codes;
pub mod cron;
mod email;
mod format;
mod names;
pub mod network;
mod samples;
pub mod time;
pub mod url;

pub use email::is_email_with_domain_literal;
pub use format::Format;
pub use names::NameRule;
pub use samples::SAMPLES;

/// Go's `strings.ToLower`, as far as a name can tell: only two other letters have an ASCII one as their lower case.
pub fn lowered(name: &str) -> String {
    let lower = |letter: char| match letter {
        '\u{130}' => 'i',
        '\u{212A}' => 'k',
        _ => letter.to_ascii_lowercase(),
    };
    name.chars().map(lower).collect()
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_hex(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// `\s` in Go's regular expressions.
fn is_space(c: char) -> bool {
    c.is_ascii_whitespace()
}
