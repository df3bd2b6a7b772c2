//! Cuts a pattern into tokens, with the flags in force already applied to each.

use crate::set::{CharSet, MAX_CHAR};
use crate::syntax::{Addition, Syntax, TooNew};
use crate::tree::{Assertion, Count, MAX_COUNT};
use crate::{Error, unicode};

#[derive(Clone, Copy, Default)]
pub(crate) struct Flags {
    ignore_case: bool,
    multi_line: bool,
    dot_matches_newline: bool,
    swap_greed: bool,
}

pub(crate) enum Token {
    /// One character, in any of its cases when `ignore_case` is set.
    Literal {
        code: u32,
        ignore_case: bool,
    },
    Class(CharSet),
    Assert(Assertion),
    Repeat(Count),
    /// A group's start, with the flags to go back to at its end.
    Open {
        captures: bool,
        outer: Flags,
    },
    Close,
    Bar,
    /// `(?i)` or `\Q`: matches nothing, and only changes how the rest is read.
    Mode,
}

pub(crate) struct Lexer<'a> {
    pattern: &'a str,
    syntax: Syntax,
    pub position: usize,
    pub flags: Flags,
    quoted: bool,
    /// Where the last `:]` is, so that a pattern full of `[:` is not searched again for each.
    last_posix_end: Option<usize>,
}

const WORD: &str = "09AZ__az";

impl<'a> Lexer<'a> {
    pub fn new(pattern: &'a str, syntax: Syntax) -> Self {
        let last_posix_end = pattern.as_bytes().windows(2).rposition(|pair| pair == b":]");
        Self { pattern, syntax, position: 0, flags: Flags::default(), quoted: false, last_posix_end }
    }

    pub fn next_token(&mut self) -> Result<Option<Token>, Error> {
        let start = self.position;
        if self.quoted && self.eat("\\E") {
            self.quoted = false;
            return Ok(Some(Token::Mode));
        }
        let Some(first) = self.bump() else { return Ok(None) };
        let lines = self.flags.multi_line;
        Ok(Some(match first {
            _ if self.quoted => self.literal(first.into()),
            '(' => self.group(start)?,
            ')' => Token::Close,
            '|' => Token::Bar,
            '^' => Token::Assert(if lines { Assertion::LineStart } else { Assertion::TextStart }),
            '$' => Token::Assert(if lines { Assertion::LineEnd } else { Assertion::TextEnd }),
            '.' => Token::Class(
                CharSet::from_bounds(if self.flags.dot_matches_newline { "" } else { "\n\n" }).complement(),
            ),
            '[' => Token::Class(self.bracket_class(start)?),
            '*' => self.repeat(0, None),
            '+' => self.repeat(1, None),
            '?' => self.repeat(0, Some(1)),
            '{' => self.braces(start)?,
            '\\' => self.escape(start)?,
            _ => self.literal(first.into()),
        }))
    }

    /// An error on the text from `start` to here.
    pub fn error(&self, start: usize, message: &'static str) -> Error {
        Error { span: start..self.position, message, too_new: None }
    }

    #[cold]
    fn too_new(&self, start: usize, addition: Addition, older_spelling: Option<String>) -> Error {
        let too_new = TooNew { addition, written: self.pattern[start..self.position].to_owned(), older_spelling };
        Error { too_new: Some(Box::new(too_new)), ..self.error(start, "only a newer Go knows this spelling") }
    }

    fn rest(&self) -> &'a str {
        &self.pattern[self.position..]
    }

    fn bump(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|next| self.position += next.len_utf8())
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text);
        self.position += if found { text.len() } else { 0 };
        found
    }

    /// Takes up to `limit` ASCII characters that pass `test`.
    fn take(&mut self, limit: usize, test: impl Fn(&u8) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.bytes().take(limit).take_while(test).count();
        self.position += length;
        &rest[..length]
    }

    fn literal(&self, code: u32) -> Token {
        Token::Literal { code, ignore_case: self.flags.ignore_case }
    }

    fn repeat(&mut self, min: u32, max: Option<u32>) -> Token {
        Token::Repeat(Count { min, max, greedy: self.eat("?") == self.flags.swap_greed })
    }

    /// A brace that starts no well-formed count is a plain character.
    fn braces(&mut self, start: usize) -> Result<Token, Error> {
        match self.count() {
            Some((min, max)) if min.max(max.unwrap_or(0)) > MAX_COUNT => {
                Err(self.error(start, "a repeat count may be at most 1000"))
            }
            Some((min, Some(max))) if min > max => Err(self.error(start, "the repeat's minimum is above its maximum")),
            Some((min, max)) => Ok(self.repeat(min, max)),
            None => {
                self.position = start + 1;
                Ok(self.literal('{'.into()))
            }
        }
    }

    fn count(&mut self) -> Option<(u32, Option<u32>)> {
        let min = self.decimal()?;
        if self.eat(",}") {
            return Some((min, None));
        }
        let max = if self.eat(",") { self.decimal()? } else { min };
        self.eat("}").then_some((min, Some(max)))
    }

    fn decimal(&mut self) -> Option<u32> {
        match self.take(usize::MAX, u8::is_ascii_digit) {
            "0" => Some(0),
            digits if digits.is_empty() || digits.starts_with('0') => None,
            digits => Some(digits.parse().unwrap_or(u32::MAX)),
        }
    }

    fn group(&mut self, start: usize) -> Result<Token, Error> {
        let outer = self.flags;
        if !self.eat("?") {
            return Ok(Token::Open { captures: true, outer });
        }
        for (opening, message) in [
            ("=", "Go's regular expressions have no lookahead"),
            ("!", "Go's regular expressions have no lookahead"),
            ("<=", "Go's regular expressions have no lookbehind"),
            ("<!", "Go's regular expressions have no lookbehind"),
            (">", "Go's regular expressions have no atomic groups"),
            ("P=", "Go's regular expressions have no backreferences"),
        ] {
            if self.eat(opening) {
                return Err(self.error(start, message));
            }
        }
        if !self.syntax.has_angle_bracket_groups && self.eat("<") {
            return Err(self.too_new(start, Addition::AngleBracketGroup, Some("(?P<".to_owned())));
        }
        if self.eat("P<") || self.eat("<") {
            let name = self.take(usize::MAX, |byte| byte.is_ascii_alphanumeric() || *byte == b'_');
            return match self.bump() {
                Some('>') if !name.is_empty() => Ok(Token::Open { captures: true, outer }),
                _ => Err(self.error(start, "a group's name takes letters, digits and `_`, and ends with `>`")),
            };
        }
        self.set_flags(true);
        let dangling_minus = self.eat("-") && !self.set_flags(false);
        match self.bump() {
            Some(':') if !dangling_minus => Ok(Token::Open { captures: false, outer }),
            Some(')') if !dangling_minus => Ok(Token::Mode),
            _ => Err(self.error(start, "after `(?` Go takes only `:`, `<name>` and the flags `i`, `m`, `s` and `U`")),
        }
    }

    /// Reads flag letters and says whether there were any.
    fn set_flags(&mut self, on: bool) -> bool {
        let letters = self.take(usize::MAX, |byte| b"imsU".contains(byte));
        for letter in letters.bytes() {
            match letter {
                b'i' => self.flags.ignore_case = on,
                b'm' => self.flags.multi_line = on,
                b's' => self.flags.dot_matches_newline = on,
                _ => self.flags.swap_greed = on,
            }
        }
        !letters.is_empty()
    }

    fn escape(&mut self, start: usize) -> Result<Token, Error> {
        Ok(match self.bump() {
            Some('A') => Token::Assert(Assertion::TextStart),
            Some('z') => Token::Assert(Assertion::TextEnd),
            Some('b') => Token::Assert(Assertion::WordEdge),
            Some('B') => Token::Assert(Assertion::NoWordEdge),
            Some('Q') => {
                self.quoted = true;
                Token::Mode
            }
            _ => {
                self.position = start;
                match self.escaped_class()? {
                    Some(set) => Token::Class(set),
                    None => {
                        let code = self.character(start)?;
                        self.literal(code)
                    }
                }
            }
        })
    }

    /// `\d`, `\s`, `\w`, `\p…` and their opposites, if one is next.
    fn escaped_class(&mut self) -> Result<Option<CharSet>, Error> {
        let start = self.position;
        let [b'\\', letter @ (b'd' | b'D' | b's' | b'S' | b'w' | b'W' | b'p' | b'P'), ..] = *self.rest().as_bytes()
        else {
            return Ok(None);
        };
        self.position += 2;
        let mut negated = letter.is_ascii_uppercase();
        let set = match letter.to_ascii_lowercase() {
            b'd' => self.cased(CharSet::from_bounds("09")),
            b's' => self.cased(CharSet::from_bounds("\t\n\x0c\r  ")),
            b'w' => self.cased(CharSet::from_bounds(WORD)),
            _ => {
                let name = self.property_name().ok_or_else(|| self.error(start, "`\\p{` has no closing `}`"))?;
                negated ^= name.starts_with('^');
                self.unicode_class(start, name.strip_prefix('^').unwrap_or(name))?
            }
        };
        Ok(Some(if negated { set.complement() } else { set }))
    }

    fn unicode_class(&self, start: usize, name: &str) -> Result<CharSet, Error> {
        let ignore_case = self.flags.ignore_case;
        if !self.syntax.has_class_aliases
            && let Some(set) = unicode::exact_class(name, ignore_case)
        {
            return Ok(set);
        }
        let Some(set) = unicode::class(name, ignore_case) else {
            return Err(self.error(start, "Go knows no Unicode category or script of this name"));
        };
        if self.syntax.has_class_aliases {
            return Ok(set);
        }
        let around = self.pattern[start..self.position].rsplit_once(name);
        let older =
            unicode::exact_name(name).zip(around).map(|(exact, (before, after))| [before, exact, after].concat());
        Err(self.too_new(start, Addition::ClassAlias, older))
    }

    fn property_name(&mut self) -> Option<&'a str> {
        let rest = self.rest();
        if !self.eat("{") {
            return Some(&rest[..self.bump().map_or(0, char::len_utf8)]);
        }
        let (name, _) = self.rest().split_once('}')?;
        self.position += name.len() + 1;
        Some(name)
    }

    /// `[:alpha:]` and the like, if one is next.
    fn posix_class(&mut self) -> Result<Option<CharSet>, Error> {
        let start = self.position;
        if self.last_posix_end < Some(start + 2) {
            return Ok(None);
        }
        let inside = self.rest().strip_prefix("[:");
        let Some((name, _)) = inside.and_then(|inside| inside.split_once(":]")) else { return Ok(None) };
        self.position += name.len() + 4;
        let set = self.cased(CharSet::from_bounds(match name.strip_prefix('^').unwrap_or(name) {
            "alnum" => "09AZaz",
            "alpha" => "AZaz",
            "ascii" => "\0\x7f",
            "blank" => "\t\t  ",
            "cntrl" => "\0\x1f\x7f\x7f",
            "digit" => "09",
            "graph" => "!~",
            "lower" => "az",
            "print" => " ~",
            "punct" => "!/:@[`{~",
            "space" => "\t\r  ",
            "upper" => "AZ",
            "word" => WORD,
            "xdigit" => "09AFaf",
            _ => return Err(self.error(start, "there is no POSIX class of this name")),
        }));
        Ok(Some(if name.starts_with('^') { set.complement() } else { set }))
    }

    fn cased(&self, set: CharSet) -> CharSet {
        if self.flags.ignore_case { set.with_all_cases() } else { set }
    }

    fn bracket_class(&mut self, start: usize) -> Result<CharSet, Error> {
        let negated = self.eat("^");
        let (mut written, mut named) = (Vec::new(), Vec::new());
        // The first member is read before looking for the end, so `[]a]` holds a bracket.
        loop {
            let class = match self.posix_class()? {
                None => self.escaped_class()?,
                posix => posix,
            };
            match class {
                Some(set) => {
                    named.extend_from_slice(set.ranges());
                    if named.len() > 4096 {
                        named = CharSet::new(named).ranges().to_vec();
                    }
                }
                None => written.push(self.range(start)?),
            }
            if self.eat("]") {
                break;
            }
        }
        let mut set = self.cased(CharSet::new(written));
        if !named.is_empty() {
            named.extend_from_slice(set.ranges());
            set = CharSet::new(named);
        }
        Ok(if negated { set.complement() } else { set })
    }

    fn range(&mut self, class_start: usize) -> Result<(u32, u32), Error> {
        let start = self.position;
        let first = self.character(class_start)?;
        if self.rest().starts_with("-]") || !self.eat("-") {
            return Ok((first, first));
        }
        match self.character(class_start)? {
            last if last < first => Err(self.error(start, "this range runs backwards; write `\\-` for a plain dash")),
            last => Ok((first, last)),
        }
    }

    /// A plain or escaped character. Only inside a class can the pattern end here.
    fn character(&mut self, class_start: usize) -> Result<u32, Error> {
        let start = self.position;
        match self.bump() {
            None => Err(self.error(class_start, "this `[` is never closed")),
            Some('\\') => self.escaped_character().map_err(|message| self.error(start, message)),
            Some(plain) => Ok(plain.into()),
        }
    }

    fn escaped_character(&mut self) -> Result<u32, &'static str> {
        let octal = self.take(3, |byte| matches!(byte, b'0'..=b'7'));
        if !octal.is_empty() {
            let code = u32::from_str_radix(octal, 8).ok().filter(|code| *code == 0 || octal.len() > 1);
            return code.ok_or("Go's regular expressions have no backreferences");
        }
        match self.bump().ok_or("the pattern ends in a lone backslash")? {
            'a' => Ok(7),
            't' => Ok(9),
            'n' => Ok(10),
            'v' => Ok(11),
            'f' => Ok(12),
            'r' => Ok(13),
            'x' => self.hexadecimal().ok_or("`\\x` takes two hex digits, or a code point in braces"),
            'u' | 'U' => Err("Go has no `\\u` escape; write `\\x{…}`"),
            'Z' => Err("Go has no `\\Z`; write `\\z` or `$`"),
            'k' | '8' | '9' => Err("Go's regular expressions have no backreferences"),
            'd' | 'D' | 's' | 'S' | 'w' | 'W' | 'p' | 'P' => {
                Err("a range cannot end in a class; write `\\-` for a plain dash")
            }
            other if other.is_ascii() && !other.is_ascii_alphanumeric() => Ok(other.into()),
            _ => Err("Go does not know this escape here"),
        }
    }

    fn hexadecimal(&mut self) -> Option<u32> {
        let braced = self.eat("{");
        let digits = self.take(if braced { usize::MAX } else { 2 }, u8::is_ascii_hexdigit);
        let complete = if braced { self.eat("}") } else { digits.len() == 2 };
        u32::from_str_radix(digits, 16).ok().filter(|code| complete && *code <= MAX_CHAR)
    }
}
