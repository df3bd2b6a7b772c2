//! What operators apply to: literals, names, calls, fields and indexes.

use bumpalo::collections::Vec;

use super::lexer::{Token, magnitude};
use super::parser::Parser;
use super::{Element, Expr, Literal, Node, Selection, Syntax};
use crate::functions::Function;
use crate::names::is_reserved;
use crate::{Error, ErrorKind, Span};

impl<'a> Parser<'a> {
    pub fn member(&mut self) -> Expr<'a> {
        let start = self.span;
        let mut operand = self.primary();
        loop {
            operand = match self.token {
                Token::Mark(b'.') => self.selection(operand, start),
                Token::Mark(b'[') => self.index(operand, start),
                Token::Mark(b'{') if is_dotted_name(operand) => self.message(operand),
                _ => return operand,
            };
        }
    }

    fn selection(&mut self, operand: Expr<'a>, start: Span) -> Expr<'a> {
        self.advance();
        let mode = if self.eat(b'?') { Selection::Optional } else { Selection::Plain };
        let (field, token) = self.field_name();
        if mode == Selection::Plain && matches!(self.token, Token::Mark(b'(')) {
            return self.call(field, Some(operand), start, token);
        }
        self.node(Syntax::Select { operand, field, mode }, start.to(token), token)
    }

    /// An empty name where one is missing.
    fn field_name(&mut self) -> (&'a str, Span) {
        if let Token::Name(name) = self.token {
            self.advance();
            return (name, self.previous);
        }
        if let Token::In | Token::Literal(Literal::Bool(_) | Literal::Null) = self.token {
            self.keyword_as_field();
            return (&self.text[self.previous.range()], self.previous);
        }
        self.expected("a field or function name");
        ("", Span { start: self.previous.end, end: self.previous.end })
    }

    #[cold]
    fn keyword_as_field(&mut self) {
        let word = &self.text[self.span.range()];
        let error = Error::new(ErrorKind::Syntax, self.span, format!("`{word}` is a keyword, and cannot name a field"));
        self.report(error.help(format!("write `__{word}__`")).replacement(format!("__{word}__")));
        self.advance();
    }

    fn index(&mut self, operand: Expr<'a>, start: Span) -> Expr<'a> {
        let opening = self.span;
        self.advance();
        let function = if self.eat(b'?') { Function::OptionalIndex } else { Function::Index };
        let index = self.expression();
        self.close(b']', opening);
        self.operator(function, &[operand, index], start.to(self.previous), opening.to(self.previous))
    }

    fn call(&mut self, name: &'a str, receiver: Option<Expr<'a>>, start: Span, token: Span) -> Expr<'a> {
        let opening = self.span;
        self.advance();
        let mut args = Vec::with_capacity_in(3, self.arena);
        args.extend(receiver);
        if !self.eat(b')') {
            loop {
                args.push(self.expression());
                if !self.eat(b',') {
                    break;
                }
            }
            self.close(b')', opening);
        }
        let (args, span, is_method) = (args.into_bump_slice(), start.to(self.previous), receiver.is_some());
        self.expand_macro(name, is_method, args, span, token)
            .unwrap_or_else(|| self.node(Syntax::Call { name, is_method, args }, span, token))
    }

    fn primary(&mut self) -> Expr<'a> {
        let start = self.span;
        match self.token {
            Token::Name(_) | Token::Mark(b'.') => self.name(),
            Token::Mark(b'(') => {
                self.advance();
                let inner = self.expression();
                self.close(b')', start);
                self.parenthesized(inner, start)
            }
            Token::Mark(b'[') => {
                let syntax = Syntax::List(self.elements(b']'));
                self.node(syntax, start.to(self.previous), start)
            }
            Token::Mark(b'{') => {
                let syntax = Syntax::Map(self.elements(b'}'));
                self.node(syntax, start.to(self.previous), start)
            }
            _ => self.literal(),
        }
    }

    fn parenthesized(&mut self, inner: Expr<'a>, start: Span) -> Expr<'a> {
        let (ty, meaning, origin) = (inner.ty.clone(), inner.meaning.clone(), inner.origin.clone());
        self.arena.alloc(Node { span: start.to(self.previous), ty, meaning, origin, ..*inner })
    }

    fn name(&mut self) -> Expr<'a> {
        let start = self.span;
        // A leading dot names the root scope, which is the only one. It also turns a macro into a plain call.
        let is_rooted = self.eat(b'.');
        let (name, token) = self.field_name();
        if is_reserved(name) {
            self.reserved(name, token);
        }
        match self.token {
            Token::Mark(b'(') => self.call(if is_rooted && name == "has" { ".has" } else { name }, None, start, token),
            _ => self.node(Syntax::Name(name), start.to(token), token),
        }
    }

    #[cold]
    fn reserved(&mut self, word: &str, span: Span) {
        let error = Error::new(ErrorKind::Syntax, span, format!("`{word}` is a reserved word in CEL"));
        self.report(if word == "if" { error.help("write `condition ? this : that`") } else { error });
    }

    fn literal(&mut self) -> Expr<'a> {
        let start = self.span;
        let is_negative = self.eat(b'-');
        let literal = match self.token {
            Token::Literal(Literal::Double(value)) if is_negative => Literal::Double(-value),
            Token::Literal(literal) if !is_negative => literal,
            Token::Int(digits) => {
                let signed = magnitude(digits).map(|value| i128::from(value) * if is_negative { -1 } else { 1 });
                Literal::Int(signed.and_then(|value| i64::try_from(value).ok()).unwrap_or_else(|| {
                    let message = "this number does not fit in an int";
                    self.report(Error::new(ErrorKind::Syntax, start.to(self.span), message));
                    0
                }))
            }
            _ => {
                self.expected("a value");
                let gap = Span { start: self.previous.end, end: self.span.start.max(self.previous.end) };
                return self.node(Syntax::Missing, gap, gap);
            }
        };
        self.advance();
        self.node(Syntax::Literal(literal), start.to(self.previous), start.to(self.previous))
    }

    /// The contents of `[…]` or `{…}`.
    fn elements(&mut self, closing: u8) -> &'a [Element<'a>] {
        let opening = self.span;
        self.advance();
        let mut elements = Vec::new_in(self.arena);
        // `[,]` is a valid empty list.
        let mut has_more = !self.eat(b',');
        while has_more && self.token != Token::Mark(closing) {
            let is_optional = self.eat(b'?');
            let (mut key, mut value) = (None, self.expression());
            if closing == b'}' {
                if !self.eat(b':') {
                    self.unexpected("`:`");
                }
                (key, value) = (Some(value), self.expression());
            }
            elements.push(Element { key, value, is_optional });
            has_more = self.eat(b',');
        }
        self.close(closing, opening);
        elements.into_bump_slice()
    }

    fn message(&mut self, type_name: Expr<'a>) -> Expr<'a> {
        let fields = self.elements(b'}');
        if let Some(key) = fields.iter().filter_map(|field| field.key).find(|key| key.name().is_none()) {
            self.report(Error::new(ErrorKind::Syntax, key.span, "expected a field name"));
        }
        let written = self.text[type_name.span.range()].replace(|it: char| it.is_ascii_whitespace(), "");
        let name = self.arena.alloc_str(written.trim_start_matches('.'));
        self.node(Syntax::Message { name, fields }, type_name.span.to(self.previous), type_name.span)
    }
}

fn is_dotted_name(mut node: Expr) -> bool {
    while let Syntax::Select { operand, mode: Selection::Plain, .. } = node.syntax {
        node = operand;
    }
    node.name().is_some()
}
