//! Tokens, read one at a time.

use bumpalo::Bump;
use bumpalo::collections::Vec;

use super::Literal;
use crate::{Error, ErrorKind, Language, Quirk, Span};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    End,
    Name(&'a str),
    /// Its text, since a sign before it changes which values fit.
    Int(&'a str),
    Literal(Literal<'a>),
    /// Punctuation of one character.
    Mark(u8),
    Equal,
    NotEqual,
    LessEqual,
    GreaterEqual,
    And,
    Or,
    In,
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    at: usize,
    language: Language,
    arena: &'a Bump,
}

type Lexed<T> = Result<T, Box<Error>>;

fn error(start: usize, end: usize, message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Syntax, Span::new(start, end), message)
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, language: Language, arena: &'a Bump) -> Lexer<'a> {
        Lexer { text, at: 0, language, arena }
    }

    fn byte(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(0)
    }

    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        self.at += self.text.as_bytes()[self.at..].iter().take_while(|&&byte| wanted(byte)).count();
    }

    pub fn next(&mut self) -> Lexed<(Token<'a>, Span)> {
        loop {
            self.skip_while(|byte| byte.is_ascii_whitespace());
            if (self.byte(0), self.byte(1)) != (b'/', b'/') {
                break;
            }
            self.skip_while(|byte| byte != b'\n');
        }
        let start = self.at;
        let token = match self.byte(0) {
            _ if start == self.text.len() => Token::End,
            b'0'..=b'9' => self.number()?,
            b'.' if self.byte(1).is_ascii_digit() => self.number()?,
            b'"' | b'\'' => self.quoted(start, "")?,
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => self.word()?,
            _ => self.punctuation()?,
        };
        Ok((token, Span::new(start, self.at)))
    }

    fn punctuation(&mut self) -> Lexed<Token<'a>> {
        let (token, length) = match (self.byte(0), self.byte(1)) {
            (b'=', b'=') if self.byte(2) != b'=' => (Token::Equal, 2),
            (b'!', b'=') if self.byte(2) != b'=' => (Token::NotEqual, 2),
            (b'<', b'=') => (Token::LessEqual, 2),
            (b'>', b'=') => (Token::GreaterEqual, 2),
            (b'&', b'&') => (Token::And, 2),
            (b'|', b'|') => (Token::Or, 2),
            (b'!', b'=') => return Err(self.stray().into()),
            (mark, _) if b"()[]{}.,:?!+-*/%<>".contains(&mark) => (Token::Mark(mark), 1),
            _ => return Err(self.stray().into()),
        };
        self.at += length;
        Ok(token)
    }

    #[cold]
    fn stray(&self) -> Error {
        let rest = &self.text[self.at..];
        let habits = [("===", "=="), ("!==", "!="), ("=>", ">="), ("=<", "<="), ("=", "=="), ("&", "&&"), ("|", "||")];
        if let Some((written, meant)) = habits.iter().find(|(written, _)| rest.starts_with(written)) {
            return error(self.at, self.at + written.len(), format!("`{written}` is not an operator in CEL"))
                .help(format!("write `{meant}`"))
                .replacement(*meant);
        }
        let stray = rest.chars().next().unwrap_or_default();
        let found = |message: String| error(self.at, self.at + stray.len_utf8(), message);
        match stray {
            '`' => found("Kubernetes does not allow field names in backticks".into())
                .help("write `-` as `__dash__`, `.` as `__dot__` and `/` as `__slash__`"),
            '#' => found("unexpected `#`".into()).help("a comment in CEL starts with `//`"),
            '‘' | '’' | '“' | '”' => found(format!("`{stray}` is a typographic quote")).help("use `'` or `\"`"),
            _ if stray.is_ascii_graphic() => found(format!("unexpected `{stray}`")),
            _ => found(format!("unexpected character U+{:04X}", stray as u32)),
        }
    }

    fn word(&mut self) -> Lexed<Token<'a>> {
        let start = self.at;
        self.skip_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let word = &self.text[start..self.at];
        if matches!(self.byte(0), b'"' | b'\'') && ["r", "b", "br"].iter().any(|it| word.eq_ignore_ascii_case(it)) {
            return self.quoted(start, word);
        }
        Ok(match word {
            "true" => Token::Literal(Literal::Bool(true)),
            "false" => Token::Literal(Literal::Bool(false)),
            "null" => Token::Literal(Literal::Null),
            "in" => Token::In,
            _ => Token::Name(word),
        })
    }

    fn number(&mut self) -> Lexed<Token<'a>> {
        let start = self.at;
        if (self.byte(0), self.byte(1)) == (b'0', b'x') && self.byte(2).is_ascii_hexdigit() {
            self.at += 2;
            self.skip_while(|byte| byte.is_ascii_hexdigit());
        } else {
            self.skip_while(|byte| byte.is_ascii_digit());
            let whole_end = self.at;
            if self.byte(0) == b'.' && self.byte(1).is_ascii_digit() {
                self.at += 1;
                self.skip_while(|byte| byte.is_ascii_digit());
            }
            let exponent = 1 + usize::from(matches!(self.byte(1), b'+' | b'-'));
            if matches!(self.byte(0), b'e' | b'E') && self.byte(exponent).is_ascii_digit() {
                self.at += exponent;
                self.skip_while(|byte| byte.is_ascii_digit());
            }
            if self.at > whole_end {
                let value = self.text[start..self.at].parse().ok().filter(|value: &f64| value.is_finite());
                let value = value.ok_or_else(|| error(start, self.at, "this number is too large for a double"))?;
                return Ok(Token::Literal(Literal::Double(value)));
            }
        }
        let digits = &self.text[start..self.at];
        if !matches!(self.byte(0), b'u' | b'U') {
            return Ok(Token::Int(digits));
        }
        self.at += 1;
        let value = magnitude(digits).ok_or_else(|| error(start, self.at, "this number does not fit in a uint"))?;
        Ok(Token::Literal(Literal::Uint(value)))
    }

    fn quoted(&mut self, start: usize, prefix: &str) -> Lexed<Token<'a>> {
        let (is_bytes, is_raw) = (prefix.starts_with(['b', 'B']), prefix.ends_with(['r', 'R']));
        let quote = self.byte(0);
        let width = if self.byte(1) == quote && self.byte(2) == quote { 3 } else { 1 };
        self.at += width;
        let first = self.at;
        while !(0..width).all(|ahead| self.byte(ahead) == quote) {
            if self.at >= self.text.len() || (width == 1 && matches!(self.byte(0), b'\n' | b'\r')) {
                return Err(error(start, self.at.min(self.text.len()), "this string has no closing quote").into());
            }
            self.at += 1 + usize::from(self.byte(0) == b'\\' && !is_raw);
        }
        let written = &self.text[first..self.at];
        self.at += width;
        let is_verbatim = !written.bytes().any(|byte| byte == b'\r' || (byte == b'\\' && !is_raw));
        let content = if is_verbatim { written.as_bytes() } else { self.decode(written, first, is_raw, is_bytes)? };
        Ok(Token::Literal(match std::str::from_utf8(content) {
            Ok(text) if !is_bytes => Literal::String(text),
            _ => Literal::Bytes(content),
        }))
    }

    fn decode(&self, written: &str, offset: usize, is_raw: bool, is_bytes: bool) -> Lexed<&'a [u8]> {
        let mut content = Vec::with_capacity_in(written.len(), self.arena);
        let mut at = 0;
        while let Some(&byte) = written.as_bytes().get(at) {
            at += 1;
            match byte {
                b'\r' if written[at..].starts_with('\n') => {}
                b'\r' => content.push(b'\n'),
                b'\\' if !is_raw => {
                    let Some((value, length)) = escaped(&written[at..], is_bytes, self.language) else {
                        let end = at + written[at..].chars().next().map_or(0, char::len_utf8);
                        let sequence = &written[at - 1..end];
                        return Err(error(
                            offset + at - 1,
                            offset + end,
                            format!("`{sequence}` is not a valid escape"),
                        )
                        .help("double the backslash, or use a raw string such as `r'\\d+'`")
                        .replacement(format!("\\{sequence}"))
                        .into());
                    };
                    at += length;
                    if is_bytes {
                        content.push(value as u8);
                    } else {
                        content.extend_from_slice(value.encode_utf8(&mut [0; 4]).as_bytes());
                    }
                }
                _ => content.push(byte),
            }
        }
        Ok(content.into_bump_slice())
    }
}

/// The character that the text after a backslash stands for, and that text's length.
fn escaped(text: &str, is_bytes: bool, language: Language) -> Option<(char, usize)> {
    let letter = *text.as_bytes().first()?;
    let (digits, radix) = match letter {
        b'x' | b'X' => (1..3, 16),
        b'u' if !is_bytes => (1..5, 16),
        b'U' if !is_bytes => (1..9, 16),
        b'0'..=b'3' => (0..3, 8),
        _ => {
            let known = b"abfnrtv\"'\\?`".iter().position(|&known| known == letter)?;
            return Some((b"\x07\x08\x0c\n\r\t\x0b\"'\\?`"[known].into(), 1));
        }
    };
    let code =
        text.get(digits.clone())?.chars().try_fold(0, |sum, digit| Some(sum * radix + digit.to_digit(radix)?))?;
    if (0xd800..=0xdfff).contains(&code) && language.has_quirk(Quirk::SurrogateEscapes) {
        return Some((char::REPLACEMENT_CHARACTER, digits.end));
    }
    Some((char::from_u32(code)?, digits.end))
}

pub(super) fn magnitude(digits: &str) -> Option<u64> {
    match digits.strip_prefix("0x") {
        Some(hex) => u64::from_str_radix(hex, 16).ok(),
        None => digits.parse().ok(),
    }
}
