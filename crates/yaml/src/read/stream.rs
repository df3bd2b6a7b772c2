//! Cuts a file into documents as kubectl does, before any YAML is parsed.

use crdcheck_order::Order;
use memchr::memmem::Finder;
use rustc_hash::FxHashSet;

use super::Reader;
use super::block::After;
use super::cursor::OUTSIDE;
use crate::limits::{MAX_DOCUMENTS, MAX_ERRORS, MAX_FILE_ERRORS, MAX_NODES};
use crate::span::span;
use crate::tree::{Dialect, DocumentData, NO_NODE, flag};
use crate::{Kind, Notice, NoticeKind, Span, Style, SyntaxError};

const BOM: &str = "\u{FEFF}";

/// How far kubectl looks for the `{` that marks JSON.
const JSON_LOOKAHEAD: usize = 4096;

impl Reader<'_> {
    pub(super) fn stream(&mut self) {
        let start = if self.text.starts_with(BOM) { BOM.len() } else { 0 };
        let head = &self.text[start..self.text.floor_char_boundary(start + JSON_LOOKAHEAD)];
        let is_json = self.dialect == Dialect::Kubectl && head.trim_start().starts_with('{');
        let yaml_start = if is_json { self.json_stream(start) } else { Some(start) };
        if let Some(start) = yaml_start {
            self.yaml_stream(start);
        }
    }

    /// Reads JSON values, and returns where YAML takes over, if it does.
    fn json_stream(&mut self, start: usize) -> Option<usize> {
        (self.bytes, self.pos) = (self.text.as_bytes(), start);
        loop {
            let (start, checkpoint) = (self.pos, self.checkpoint());
            self.skip_json_space();
            if self.pos == self.bytes.len() || self.is_file_spent() {
                return None;
            }
            let expected = match self.json_value() {
                Ok(root) => {
                    // The JSON decoder meets every number, even one that a repeated key replaces.
                    self.errors.extend(self.errors_if_sent.drain(..).take(MAX_ERRORS).map(|(_, error)| error));
                    self.finish_document(span(start, self.pos), root);
                    continue;
                }
                Err(expected) => expected,
            };
            self.roll_back(&checkpoint);
            self.pending.clear();
            self.depth = 0;
            self.good_json_end = self.pos;
            let rest = &self.text[start..];
            let blank = rest.len() - rest.trim_start_matches(|c: char| c.is_whitespace() && c != '\n').len();
            let resume = start + blank + usize::from(rest[blank..].starts_with('\n'));
            // kubectl needs four bytes in hand to look for the end of that white space.
            let falls_back = self.documents.len() < 2 && self.text.len() + 1 - resume.max(start + blank + 1) >= 4;
            if falls_back && !self.has_stopped {
                return Some(resume);
            }
            let error = SyntaxError::new(self.character_span(self.pos), format!("expected {expected} in this JSON"));
            self.report(error.help("a file that starts with two JSON values is read as JSON to its end"));
            self.finish_document(span(start, self.text.len()), NO_NODE);
            return None;
        }
    }

    fn yaml_stream(&mut self, mut start: usize) {
        let finder = Finder::new("\n---");
        let text = self.text.as_bytes();
        let line_after = |at: usize| memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |length| at + length + 1);
        let mut separator = None;
        loop {
            // A marker on the first line of a piece is not a cut: it stays in the piece, for the YAML parser.
            if text[start..].starts_with(b"---") && self.separator_error(start).is_some() {
                separator = separator.or(Some(start));
                start = line_after(start);
            }
            let is_cut =
                |at: &usize| self.dialect == Dialect::Kubectl || text.get(at + 3).is_none_or(u8::is_ascii_whitespace);
            let cut = finder.find_iter(&text[start..]).map(|index| start + index + 1).find(is_cut);
            let end = cut.unwrap_or(text.len());
            let error = separator.and_then(|at| self.separator_error(at));
            let first = if error.is_some() { separator.unwrap_or(start) } else { start };
            self.errors.extend(error);
            let root = self.yaml_document(start, end);
            self.finish_document(span(first, end), root);
            let Some(cut) = cut else { return };
            let next = if self.dialect == Dialect::Kubectl { line_after(cut) } else { cut };
            (separator, start, self.pos) = (Some(cut), next, cut);
            if self.is_file_spent() {
                return;
            }
        }
    }

    fn separator_error(&self, at: usize) -> Option<SyntaxError> {
        let rest = &self.text[at + 3..];
        let line = &rest[..rest.find('\n').unwrap_or(rest.len())];
        let extra = line.trim();
        if extra.is_empty() || extra.starts_with('#') || self.dialect == Dialect::Standard {
            return None;
        }
        let start = at + 3 + line.len() - line.trim_start().len();
        let place = span(start, start + extra.len());
        let error = SyntaxError::new(place, "kubectl allows only a comment after `---`");
        Some(if extra.bytes().all(|byte| byte == b'-') {
            error.fix("Keep three dashes", span(at + 3, place.end as usize), "")
        } else {
            error.help("start the document on the next line")
        })
    }

    /// If the file has passed a limit, says so in a last document that covers the rest.
    fn is_file_spent(&mut self) -> bool {
        let (count, what) = if self.documents.len() >= MAX_DOCUMENTS {
            (MAX_DOCUMENTS, "documents")
        } else if self.file_errors >= MAX_FILE_ERRORS {
            (MAX_FILE_ERRORS, "syntax errors")
        } else {
            return self.arena.nodes.len() > MAX_NODES;
        };
        let place = span(self.pos, self.text.ceil_char_boundary(self.pos + 1));
        self.report(SyntaxError::limit(place, format!("reading stops here, at the limit of {count} {what} in a file")));
        self.finish_document(span(self.pos, self.text.len()), NO_NODE);
        true
    }

    fn yaml_document(&mut self, start: usize, end: usize) -> u32 {
        self.bytes = &self.whole[..end];
        self.pos = if self.text[start..end].starts_with(BOM) { start + BOM.len() } else { start };
        (self.line_start, self.root_column) = (self.pos, 0);
        self.expansion.first_node = self.arena.nodes.len();
        self.expansion.document_nodes = 0;
        self.skip_to_token(false);
        while self.byte() == b'%' && self.pos == self.line_start {
            let error = SyntaxError::new(self.rest_of_line(self.pos), "kubectl does not allow a `%` directive");
            let line = span(self.pos, self.after_break(self.line_end(self.pos)));
            if self.dialect == Dialect::Kubectl {
                self.fail(error.fix("Remove the line", line, ""));
            }
            self.skip_line();
        }
        let mut after = After::DocumentStart;
        if self.pos == self.line_start && self.is_marker(self.pos) {
            if self.byte() == b'.' {
                let marker = span(self.pos, self.pos + 3);
                self.fail(SyntaxError::new(marker, "`...` ends a document, but none has begun").fix(
                    "Remove it",
                    marker,
                    "",
                ));
            }
            self.pos += 3;
            after = After::Key;
        }
        let root = self.block_value(OUTSIDE, after);
        let read_end = self.after_root(root);
        if !self.forbidden.is_empty() {
            self.check_characters(start, read_end);
        }
        root
    }

    /// go-yaml checks characters a buffer at a time, so it sees some of the text that it goes on to ignore.
    fn check_characters(&mut self, start: usize, read_end: usize) {
        const BUFFER: usize = 512;
        let length = self.bytes[start..read_end].iter().filter(|&&byte| byte != b'\r').count();
        let end = (start + (length / BUFFER + 1) * BUFFER - 4).clamp(read_end, self.bytes.len());
        let first = self.forbidden.partition_point(|&at| (at as usize) < start);
        for &at in self.forbidden[first..].iter().take_while(|&&at| (at as usize) < end).take(MAX_ERRORS) {
            self.forbidden_character(at as usize);
        }
    }

    /// kubectl looks at one token after the root, and ignores the rest. Returns how far it has read.
    fn after_root(&mut self, root: u32) -> usize {
        if self.has_stopped || self.pos == self.bytes.len() {
            return self.pos;
        }
        let (root_end, start) = (self.end_of(root), self.pos);
        if self.line_start < root_end && self.text_makes_root_a_key(root) {
            self.text_after_value(root);
        } else if self.pos == self.line_start && self.is_marker(self.pos) {
            self.pos += 3;
            self.skip_in_flow();
            while self.pos == self.line_start && self.bytes[self.pos..].starts_with(b"...") && self.is_marker(self.pos)
            {
                self.pos += 3;
                self.skip_in_flow();
            }
            self.note_ignored(self.pos);
        } else {
            self.note_ignored(start);
            self.check_ignored_token(self.line_start < root_end);
        }
        start
    }

    fn text_makes_root_a_key(&self, root: u32) -> bool {
        let data = &self.arena.nodes[root as usize];
        let is_one_line = data.style != Style::Block && data.span.start as usize >= self.line_start;
        self.at_indicator(b':')
            || (is_one_line
                && self.at_plain_start(false)
                && self.byte_at(self.plain_line_stop(self.pos, false)) == b':')
    }

    fn note_ignored(&mut self, at: usize) {
        if at < self.bytes.len() {
            self.notices.push(Notice { span: self.rest_of_line(at), kind: NoticeKind::IgnoredText });
            if self.bytes[at..].starts_with(b"{{") {
                self.note_braces(at);
            }
        }
    }

    fn check_ignored_token(&mut self, is_on_root_line: bool) {
        match self.byte() {
            b'"' | b'\'' => drop(self.quoted_before(false, |_| true)),
            b'!' => drop(self.tag()),
            b'&' | b'*' => drop(self.anchor_name()),
            b'|' | b'>' => drop(self.block_scalar(OUTSIDE)),
            b'%' if self.bytes[self.pos..].starts_with(b"%YAML ") || self.bytes[self.pos..].starts_with(b"%TAG ") => {}
            b'%' | b'@' | b'`' => drop(self.bad_scalar_start()),
            b'-' | b'?' if is_on_root_line && self.at_indicator(self.byte()) => drop(self.bad_scalar_start()),
            _ => {}
        }
    }

    fn finish_document(&mut self, span: Span, root: u32) {
        if !self.errors_if_sent.is_empty() {
            self.report_errors_in_sent_nodes(root);
        }
        if let Some(error) = self.json_escape.take()
            && self.errors.is_empty()
        {
            self.errors.push(error.help("this file is not valid JSON, so kubectl reads it as YAML"));
        }
        if self.errors.len() > 1 {
            self.errors.order_by_key(|error| error.span);
            self.errors.dedup_by_key(|error| error.span.start);
        }
        self.file_errors += self.errors.len();
        let (errors, notices) = (std::mem::take(&mut self.errors).into(), std::mem::take(&mut self.notices).into());
        self.documents.push(DocumentData { span, root, errors, notices });
        if !self.anchors.is_empty() {
            self.anchors = Default::default();
        }
        (self.is_recovering, self.has_stopped) = (false, false);
    }

    #[cold]
    fn report_errors_in_sent_nodes(&mut self, root: u32) {
        let mut sent = FxHashSet::default();
        let mut stack = vec![root];
        while let Some(node) = stack.pop() {
            let Some(data) = self.arena.nodes.get(node as usize) else { continue };
            if !sent.insert(node) {
                continue;
            }
            if matches!(data.kind, Kind::List | Kind::Map) {
                for &child in &self.arena.children[data.range()] {
                    stack.extend(child..=child + u32::from(self.arena.nodes[child as usize].has(flag::KEY)));
                }
            }
        }
        for (node, error) in std::mem::take(&mut self.errors_if_sent) {
            if sent.contains(&node) {
                self.report(error);
            }
        }
    }
}
