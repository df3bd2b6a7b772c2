//! Says what is wrong with text that does not parse, and picks the place to resume.

use super::Reader;
use super::block::MAX_KEY_LENGTH;
use super::characters::without_forbidden;
use super::cursor::{is_line_end, is_white};
use super::scalar::Token;
use crate::edit::quoted;
use crate::problem::excerpt;
use crate::span::span;
use crate::{Edit, Kind, Span, Style, SyntaxError};

const TAB_MESSAGE: &str = "a tab cannot indent YAML";

/// Characters that look like a space, or like nothing, and that YAML takes for text.
fn is_false_space(character: char) -> bool {
    (character.is_whitespace() && !character.is_ascii()) || matches!(character, '\u{200B}' | '\u{FEFF}')
}

impl Reader<'_> {
    fn quoting_fix(&self, error: SyntaxError, place: Span) -> SyntaxError {
        error.fix("Put the value in quotes", place, quoted(&self.text[place.range()]))
    }

    /// A run of lines that are indented with tabs is one mistake.
    #[cold]
    pub(super) fn misplaced_tab(&mut self) {
        let (first, blanks_end) = (self.pos, self.after_blanks(self.pos));
        let place = span(first, blanks_end);
        if self.after_spaces(self.line_start) != first {
            self.pos = blanks_end;
            let error = SyntaxError::new(place, "a tab cannot follow `-`, `?` or `:` here");
            return self.report(error.fix("Replace the tab with a space", place, " "));
        }
        let mut edits = Vec::new();
        let mut has_skipped_text = false;
        loop {
            let blanks = span(self.pos, self.after_blanks(self.pos));
            self.pos = blanks.end as usize;
            let is_blank = is_line_end(self.byte());
            has_skipped_text |= !is_blank && self.byte() != b'#';
            let text = if is_blank { String::new() } else { self.text[blanks.range()].replace('\t', "  ") };
            edits.push(Edit { span: blanks, text });
            self.pass_over_line();
            let next = self.after_break(self.pos);
            if self.byte_at(self.after_spaces(next)) != b'\t' {
                break;
            }
            (self.line_start, self.pos) = (next, self.after_spaces(next));
        }
        let fix = Some(("Replace tabs with spaces".to_owned(), edits));
        let error = SyntaxError { fix, ..SyntaxError::new(place, TAB_MESSAGE).help("indent with spaces") };
        if has_skipped_text { self.fail(error) } else { self.report(error) }
    }

    #[cold]
    pub(super) fn tab_in_flow(&mut self) {
        let place = span(self.pos, self.after_blanks(self.pos));
        self.report(SyntaxError::new(place, TAB_MESSAGE).fix("Replace tabs with spaces", place, "  "));
    }

    /// The error for a line whose trouble is a character that only looks like a space.
    fn false_space(&self, line: Span) -> Option<SyntaxError> {
        let text = &self.text[line.range()];
        let follows_syntax = |index: usize| index == 0 || text[..index].ends_with([':', '-']);
        let (index, character) = text.char_indices().find(|&(index, c)| is_false_space(c) && follows_syntax(index))?;
        let run = &text[index..text.len() - text[index..].trim_start_matches(is_false_space).len()];
        let place = span(line.start as usize + index, line.start as usize + index + run.len());
        let name = if character == '\u{A0}' { "a non-breaking space" } else { "an invisible character" };
        let message = format!("this is {name} (U+{:04X}), which YAML takes for text", u32::from(character));
        let spaces = " ".repeat(run.chars().filter(|c| c.is_whitespace()).count());
        Some(SyntaxError::new(place, message).fix("Replace with ordinary spaces", place, spaces))
    }

    #[cold]
    pub(super) fn misplaced_line(&mut self, column: i32, kind: Kind) {
        if !self.is_recovering {
            let (line, found) = (self.rest_of_line(self.pos), self.column());
            let siblings = if kind == Kind::List { "items" } else { "keys" };
            let indentation = span(self.line_start, self.pos);
            let error = self.false_space(line).unwrap_or_else(|| match kind {
                _ if found != column => {
                    let message = format!("this line is indented by {found}, but the {siblings} before it by {column}");
                    SyntaxError::new(line, message).fix(
                        "Line it up with them",
                        indentation,
                        " ".repeat(column as usize),
                    )
                }
                Kind::List if self.byte() == b'-' => SyntaxError::new(line, "a list item needs a space after its `-`")
                    .fix("Add a space", span(self.pos + 1, self.pos + 1), " "),
                Kind::List => SyntaxError::new(line, "expected a list item, which starts with `- `"),
                _ => SyntaxError::new(line, "expected a key, but this is a list item")
                    .help("a list goes under a key that has no other value"),
            });
            self.fail(error);
        }
        self.skip_line();
    }

    /// The cursor is at the start of a line in a map, and `token` is what stands in the place of a key.
    #[cold]
    pub(super) fn missing_colon(&mut self, token: &Token) {
        let place = self.first_line(token.span);
        let place = span(place.start as usize, self.before_blanks(place.start as usize, place.end as usize));
        let text = &self.text[place.range()];
        let error = self.false_space(place).unwrap_or_else(|| match text.find(':') {
            Some(colon) if token.style == Style::Plain => {
                let after = Span::at(place.start + colon as u32 + 1);
                let message = format!("`{}` needs a space after its `:` to be a key", excerpt(&text[..colon]));
                SyntaxError::new(place, message).fix("Add a space", after, " ")
            }
            _ if token.is_multiline => SyntaxError::new(place, "expected a key, which cannot span lines"),
            _ if self.byte_at(place.end as usize) == b':' => SyntaxError::new(
                place,
                "a key needs a space after its `:`",
            )
            .fix("Add a space", Span::at(place.end + 1), " "),
            _ => {
                let word = match text.find(' ') {
                    Some(space) if token.style == Style::Plain => space,
                    _ => text.len(),
                };
                let message = format!("expected `:` after `{}`", excerpt(&text[..word]));
                SyntaxError::new(place, message).fix("Add `:`", Span::at(place.start + word as u32), ":")
            }
        });
        self.fail(error);
        self.skip_line();
    }

    #[cold]
    pub(super) fn not_a_key(&mut self, start: usize) {
        let message = match self.byte() {
            b':' => "a key is missing before this `:`".to_owned(),
            byte if is_white(byte) || byte == b'#' => "expected a key after this anchor or tag".to_owned(),
            byte => format!("expected a key, which cannot start with `{}` unless it is in quotes", char::from(byte)),
        };
        self.fail(SyntaxError::new(self.rest_of_line(start), message));
        self.skip_line();
    }

    /// Whether a plain scalar that runs into a colon on a later line began as a key whose own colon is not typed yet.
    pub(super) fn begins_with_half_typed_key(&self, token: &Token) -> bool {
        let first = self.first_line(token.span);
        token.style == Style::Plain && self.text[first.range()].trim_end().matches(' ').count() <= 1
    }

    /// The cursor is on a `: ` that ends a plain value, which began on the line at `first_line`.
    #[cold]
    pub(super) fn colon_in_plain(&mut self, token: Token, first_line: usize, indent: i32) -> Token {
        let start = token.span.start as usize;
        let last_start = self.after_blanks(self.line_start);
        if self.line_start != first_line && ["//", "/*"].iter().any(|opener| self.text[start..].starts_with(opener)) {
            let line = self.rest_of_line(start);
            let message = "neither JSON nor YAML has this kind of comment";
            self.fail(SyntaxError::new(line, message).help("remove it, or start it with `#`"));
            return Token::plain(start, line.end as usize);
        }
        if self.line_start != first_line && !self.text[last_start..token.span.end as usize].contains(' ') {
            // The last line is a key that is indented too far.
            let line = self.rest_of_line(last_start);
            let indentation = span(self.line_start, last_start);
            let message = match self.text[indentation.range()].contains('\t') {
                true => TAB_MESSAGE,
                false => "this key is indented under a line that already has a value",
            };
            let error = SyntaxError::new(span(line.start as usize, token.span.end as usize), message);
            self.fail(error.fix("Line it up with the key before it", indentation, " ".repeat(indent.max(0) as usize)));
            return Token::plain(start, self.rest_of_line(start).end as usize);
        }
        let error =
            SyntaxError::new(span(self.pos, self.pos + 1), "a value that holds `: ` or ends with `:` needs quotes");
        let whole = self.rest_of_line(start);
        self.fail(if token.is_multiline {
            error.help("or write it as a block, after `>-`")
        } else {
            self.quoting_fix(error, whole)
        });
        Token::plain(start, whole.end as usize)
    }

    /// The cursor is on a character that no scalar can start with. The rest of the line stands in for the value.
    #[cold]
    pub(super) fn bad_scalar_start(&mut self) -> Token {
        let (whole, character) = (self.rest_of_line(self.pos), char::from(self.byte()));
        let place = self.character_span(self.pos);
        let error = match character {
            '-' => SyntaxError::new(place, "a list cannot start here")
                .help("start it on the next line, or quote the value"),
            ':' => SyntaxError::new(place, "a key is missing before this `:`"),
            '`' => SyntaxError::new(place, "a value that starts with a backtick needs quotes"),
            _ => SyntaxError::new(place, format!("a value that starts with `{character}` needs quotes")),
        };
        self.fail(match self.text[whole.range()].starts_with("```") {
            true => SyntaxError::new(whole, "this is a Markdown code fence, not YAML").help("remove both fences"),
            false => self.quoting_fix(error, whole),
        });
        self.pass_over_line();
        Token::plain(whole.start as usize, whole.end as usize)
    }

    /// What starts at `start` with `&`, `*` or `!` is not an anchor, an alias or a tag.
    #[cold]
    pub(super) fn bad_property(&mut self, start: usize) {
        while !is_white(self.byte()) && !matches!(self.byte(), b',' | b']' | b'}') {
            self.pos += 1;
        }
        let what = match self.bytes[start] {
            b'&' => "`&` starts an anchor",
            b'*' => "`*` starts an alias",
            _ => "`!` starts a tag",
        };
        if !self.is_recovering {
            let word = span(start, self.pos);
            let error = SyntaxError::new(
                word,
                format!("{what}, and `{}` is not a valid one", excerpt(&self.text[word.range()])),
            );
            let whole = if is_white(self.byte()) { self.rest_of_line(start) } else { word };
            self.fail(self.quoting_fix(error.help("a string that starts with this character needs quotes"), whole));
        }
    }

    /// A logical operator follows the tag.
    #[cold]
    pub(super) fn negation_as_tag(&mut self, tag: Span) {
        let error = SyntaxError::new(tag, crate::problem::TAG_NEEDS_QUOTES);
        self.fail(self.quoting_fix(error, self.rest_of_line(tag.start as usize)));
    }

    #[cold]
    pub(super) fn text_after_value(&mut self, node: u32) {
        let data = *self.data(node);
        if data.style == Style::Flow && self.at_indicator(b':') {
            self.collection_as_key(node);
        } else if !self.is_recovering {
            let mut error = SyntaxError::new(self.rest_of_line(self.pos), "unexpected text after the end of the value");
            if data.span.start as usize >= self.line_start {
                error = self.quoting_fix(error, self.rest_of_line(data.span.start as usize));
            }
            self.fail(match data.style {
                Style::SingleQuoted => error.help("a `'` inside single quotes is written twice"),
                Style::DoubleQuoted => error.help("a `\"` inside double quotes is written `\\\"`"),
                _ => error,
            });
        }
        self.skip_line();
    }

    #[cold]
    pub(super) fn collection_as_key(&mut self, key: u32) {
        let place = self.arena.nodes[key as usize].span;
        let error = SyntaxError::new(self.first_line(place), "a list or a map cannot be a key");
        let is_template = place.start > 0 && self.bytes[place.start as usize - 1..].starts_with(b"{{");
        self.fail(if is_template {
            error.help("`{{` starts a template: render it first, or quote the value")
        } else {
            error
        });
    }

    #[cold]
    pub(super) fn unclosed_quote(&mut self, start: usize, style: Style, in_flow: bool) -> Token {
        let mut end = self.before_blanks(start + 1, self.line_end(start));
        while in_flow && end > start + 1 && matches!(self.bytes[end - 1], b',' | b']' | b'}') {
            end -= 1;
        }
        let quote = char::from(self.bytes[start]);
        let error = SyntaxError::new(span(start, end), format!("this string is not closed with `{quote}`"));
        self.fail(error.fix("Close the quote", span(end, end), quote));
        self.pos = end;
        Token { span: span(start, end), style, ..Token::plain(start + 1, end) }
    }

    #[cold]
    pub(super) fn unknown_escape(&self, at: usize) -> SyntaxError {
        let place = span(at, self.character_span(at + 1).end as usize);
        SyntaxError::new(
            place,
            format!("`{}` is not a valid escape in double quotes", excerpt(&self.text[place.range()])),
        )
        .help("write a backslash twice, or use single quotes")
        .fix("Escape the backslash", span(at, at), "\\")
    }

    #[cold]
    pub(super) fn check_key_length(&mut self, start: usize) {
        if self.text[start..self.pos].chars().count() > MAX_KEY_LENGTH {
            let message = format!("a key cannot be longer than {MAX_KEY_LENGTH} characters");
            self.report(SyntaxError::new(span(start, self.pos), message));
        }
    }

    #[cold]
    pub(super) fn forbidden_character(&mut self, at: usize) {
        let place = self.character_span(at);
        let code = self.text[at..].chars().next().map_or(0, u32::from);
        let error = SyntaxError::new(place, format!("YAML does not allow the control character U+{code:04X}"));
        // A line gets one error, so the fix takes the others on it too.
        let rest = span(at, self.line_end(at));
        let kept = without_forbidden(&self.text[rest.range()], &self.bytes[rest.range()]);
        self.report(error.help("write it as an escape in double quotes").fix("Remove such characters", rest, kept));
    }
}
