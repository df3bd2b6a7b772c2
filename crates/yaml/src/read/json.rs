//! Strict JSON, which kubectl tries first on a file that starts with `{`.

use super::Reader;
use super::resolve::Resolved;
use super::scalar::Token;
use crate::decode::{Encoding, hex};
use crate::span::span;
use crate::words::{bytes_below, bytes_equal, find};
use crate::{Kind, Style};

/// What was expected at the cursor.
type Json<T> = Result<T, &'static str>;

impl Reader<'_> {
    #[inline]
    pub(super) fn skip_json_space(&mut self) {
        loop {
            match self.byte() {
                b' ' => self.pos = self.after_spaces(self.pos + 1),
                b'\n' | b'\r' | b'\t' => self.pos += 1,
                _ => return,
            }
        }
    }

    pub(super) fn json_value(&mut self) -> Json<u32> {
        match self.byte() {
            _ if self.has_stopped => Err("less"),
            b'{' => self.json_collection(Kind::Map, b'}'),
            b'[' => self.json_collection(Kind::List, b']'),
            b'"' => self.json_string(),
            _ => self.json_word(),
        }
    }

    fn json_collection(&mut self, kind: Kind, closer: u8) -> Json<u32> {
        let open = self.open(kind, Style::Flow, self.pos);
        self.pos += 1;
        self.skip_json_space();
        let mut has_more = self.byte() != closer;
        while has_more {
            if kind == Kind::Map {
                let key = self.json_key()?;
                let value = self.json_value()?;
                self.add_entry(&open, key, value);
            } else {
                let item = self.json_value()?;
                self.add_item(&open, item);
            }
            self.skip_json_space();
            has_more = self.byte() == b',';
            if has_more {
                self.pos += 1;
                self.skip_json_space();
            } else if self.byte() != closer {
                return Err(if kind == Kind::Map { "`,` or `}`" } else { "`,` or `]`" });
            }
        }
        self.pos += 1;
        Ok(self.close(open, self.pos))
    }

    fn json_key(&mut self) -> Json<u32> {
        if self.byte() != b'"' {
            return Err("a key in double quotes");
        }
        let key = self.json_string()?;
        self.skip_json_space();
        if self.byte() != b':' {
            return Err("`:`");
        }
        self.pos += 1;
        self.skip_json_space();
        Ok(key)
    }

    fn json_string(&mut self) -> Json<u32> {
        let (start, mut encoding) = (self.pos, None);
        self.pos += 1;
        loop {
            self.pos = find(self.bytes, self.pos, |word| {
                bytes_equal(word, b'"') | bytes_equal(word, b'\\') | bytes_below(word, b' ')
            });
            self.pos += match self.bytes[self.pos..] {
                [b'"', ..] => break,
                [b'\\', b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => 2,
                [b'\\', b'u', ref rest @ ..] if hex(rest.get(..4)).is_some() => 6,
                [b'\\', ..] => return Err("an escape that JSON has"),
                _ => return Err("a closing quote"),
            };
            encoding = Some(Encoding::Json);
        }
        let content = Token::plain(start + 1, self.pos);
        self.pos += 1;
        let token = Token { span: span(start, self.pos), style: Style::DoubleQuoted, encoding, ..content };
        Ok(self.resolved_node(&token, Resolved::String))
    }

    fn json_word(&mut self) -> Json<u32> {
        let start = self.pos;
        let words = [("true", Resolved::Bool(true)), ("false", Resolved::Bool(false)), ("null", Resolved::Null)];
        let value = match words.into_iter().find(|(word, _)| self.bytes[start..].starts_with(word.as_bytes())) {
            Some((word, value)) => {
                self.pos += word.len();
                value
            }
            None => self.json_number()?,
        };
        Ok(self.resolved_node(&Token::plain(start, self.pos), value))
    }

    fn json_number(&mut self) -> Json<Resolved> {
        let start = self.pos;
        self.take(b"-");
        if !self.take(b"0") {
            self.digits().map_err(|_| "a value")?;
        }
        if self.take(b".") {
            self.digits()?;
        }
        if self.take(b"eE") {
            self.take(b"+-");
            self.digits()?;
        }
        let text = &self.text[start..self.pos];
        Ok(text.parse().map_or_else(|_| Resolved::Float(text.parse().unwrap_or(f64::NAN)), Resolved::Int))
    }

    fn take(&mut self, any_of: &[u8]) -> bool {
        let is_there = any_of.contains(&self.byte());
        self.pos += usize::from(is_there);
        is_there
    }

    fn digits(&mut self) -> Json<()> {
        let count = self.bytes[self.pos..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        self.pos += count;
        if count == 0 { Err("a digit") } else { Ok(()) }
    }
}
