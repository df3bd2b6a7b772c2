//! Operators, limits and recovery.
//!
//! Only the first error is kept, but a tree always comes out: a missing operand or name is filled in, and at any
//! other error the text is taken to end there, with its brackets closed. Editor queries work on that tree.

use std::cell::Cell;

use bumpalo::Bump;
use bumpalo::collections::Vec;

use super::lexer::{Lexer, Token};
use super::{Expr, Literal, Meaning, Node, Syntax};
use crate::error::brief;
use crate::functions::Function;
use crate::types::Type;
use crate::{Error, ErrorKind, Language, Span};

/// The server's limit on an expression's length, in code points.
pub const MAX_LENGTH: usize = 100_000;
/// The server's limit on nesting.
pub const MAX_DEPTH: u16 = 250;

pub(crate) fn parse<'a>(text: &'a str, language: Language, arena: &'a Bump) -> (Expr<'a>, Option<Error>) {
    let mut parser = Parser {
        text,
        arena,
        lexer: Lexer::new(text, language, arena),
        token: Token::End,
        span: Span::default(),
        previous: Span::default(),
        error: None,
        open: [0; 3],
    };
    if text.len() > MAX_LENGTH && text.chars().count() > MAX_LENGTH {
        let message = "the expression is longer than the server's limit of 100,000 characters";
        let start = Span::new(0, text.ceil_char_boundary(20));
        return (parser.node(Syntax::Missing, start, start), Some(Error::new(ErrorKind::Limit, start, message)));
    }
    parser.advance();
    let root = parser.expression();
    if parser.token != Token::End {
        parser.unexpected("an operator");
    }
    (root, parser.error)
}

pub(super) struct Parser<'a> {
    pub text: &'a str,
    pub arena: &'a Bump,
    pub lexer: Lexer<'a>,
    pub token: Token<'a>,
    pub span: Span,
    pub previous: Span,
    error: Option<Error>,
    /// How many of each [`Level`] are being parsed. The server limits each on its own.
    open: [u16; 3],
}

#[derive(Clone, Copy)]
enum Level {
    Expression,
    Relation,
    Arithmetic,
}

const RELATION: u8 = 1;
const SUM: u8 = 2;
const PRODUCT: u8 = 3;

fn binary_operator(token: Token) -> Option<(Function, u8)> {
    Some(match token {
        Token::Equal => (Function::Equal, RELATION),
        Token::NotEqual => (Function::NotEqual, RELATION),
        Token::Mark(b'<') => (Function::Less, RELATION),
        Token::LessEqual => (Function::LessEqual, RELATION),
        Token::Mark(b'>') => (Function::Greater, RELATION),
        Token::GreaterEqual => (Function::GreaterEqual, RELATION),
        Token::In => (Function::In, RELATION),
        Token::Mark(b'+') => (Function::Plus, SUM),
        Token::Mark(b'-') => (Function::Minus, SUM),
        Token::Mark(b'*') => (Function::Times, PRODUCT),
        Token::Mark(b'/') => (Function::Divide, PRODUCT),
        Token::Mark(b'%') => (Function::Remainder, PRODUCT),
        _ => return None,
    })
}

impl<'a> Parser<'a> {
    pub fn advance(&mut self) {
        self.previous = self.span;
        match self.lexer.next() {
            Ok((token, span)) => (self.token, self.span) = (token, span),
            Err(error) => self.stop(*error),
        }
    }

    pub fn peek(&self) -> Token<'a> {
        self.lexer.clone().next().map_or(Token::End, |(token, _)| token)
    }

    pub fn eat(&mut self, mark: u8) -> bool {
        let found = matches!(self.token, Token::Mark(found) if found == mark);
        if found {
            self.advance();
        }
        found
    }

    pub fn report(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }

    /// Reports an error and reads no further.
    fn stop(&mut self, error: Error) {
        self.report(error);
        self.token = Token::End;
    }

    #[cold]
    pub fn expected(&mut self, wanted: &str) {
        if self.error.is_some() {
            return;
        }
        let (span, message) = match self.token {
            Token::End => (self.previous, format!("expected {wanted} after `{}`", self.written(self.previous))),
            _ => (self.span, format!("expected {wanted}, found `{}`", self.written(self.span))),
        };
        let error = Error::new(ErrorKind::Syntax, span, message);
        self.report(match self.token {
            Token::End if span.end == 0 => Error::new(ErrorKind::Syntax, self.span, "the expression is empty"),
            Token::Name("and" | "AND") => error.help("write `&&`").replacement("&&"),
            Token::Name("or" | "OR") => error.help("write `||`").replacement("||"),
            Token::Name("not") => error.help("write `!(a in b)`"),
            _ => error,
        });
    }

    #[cold]
    pub fn unexpected(&mut self, wanted: &str) {
        self.expected(wanted);
        self.token = Token::End;
    }

    fn written(&self, span: Span) -> String {
        brief(&self.text[span.range()])
    }

    pub fn close(&mut self, mark: u8, opening: Span) {
        if !self.eat(mark) {
            self.unclosed(mark, opening);
        }
    }

    #[cold]
    fn unclosed(&mut self, mark: u8, opening: Span) {
        if self.token == Token::End {
            let message = format!("this `{}` is never closed", self.written(opening));
            self.report(Error::new(ErrorKind::Syntax, opening, message));
        }
        self.unexpected(&format!("an operator or `{}`", mark as char));
    }

    #[cold]
    fn too_deep(&mut self, span: Span) {
        let message = "the expression nests deeper than the server's limit of 250 levels";
        self.stop(Error::new(ErrorKind::Limit, span, message).help("split it into several rules"));
    }

    pub fn node(&mut self, syntax: Syntax<'a>, span: Span, token: Span) -> &'a mut Node<'a> {
        let (ty, meaning, origin) = (Cell::new(Type::ERROR), Cell::new(Meaning::Unresolved), Cell::new(None));
        let node = self.arena.alloc(Node { syntax, span, token, height: 0, ty, meaning, origin });
        let mut height = 0;
        node.each_child(&mut |child| height = height.max(child.height));
        node.height = height
            + u16::from(match syntax {
                Syntax::Select { .. } | Syntax::Loop(_) | Syntax::Call { is_method: true, .. } => true,
                Syntax::Operator { args, .. } => args.len() > 1,
                _ => false,
            });
        if node.height > MAX_DEPTH {
            self.too_deep(token);
        }
        node
    }

    pub fn operator(&mut self, function: Function, args: &[Expr<'a>], span: Span, token: Span) -> Expr<'a> {
        self.node(Syntax::Operator { function, args: self.arena.alloc_slice_copy(args) }, span, token)
    }

    fn enter(&mut self, level: Level) {
        self.open[level as usize] += 1;
        if self.open[level as usize] > MAX_DEPTH {
            self.too_deep(self.span);
        }
    }

    fn leave(&mut self, level: Level) {
        self.open[level as usize] -= 1;
    }

    pub fn expression(&mut self) -> Expr<'a> {
        self.enter(Level::Expression);
        let mut result = self.logic(true);
        if self.eat(b'?') {
            let token = self.previous;
            let then = self.logic(true);
            if !self.eat(b':') {
                self.unexpected("`:`");
            }
            let otherwise = self.expression();
            result = self.operator(Function::Choose, &[result, then, otherwise], result.span.to(otherwise.span), token);
        }
        self.leave(Level::Expression);
        result
    }

    fn logic(&mut self, decisive: bool) -> Expr<'a> {
        let mut terms = Vec::new_in(self.arena);
        let mut token = None;
        loop {
            let term = if decisive { self.logic(false) } else { self.relation() };
            if !matches!((self.token, decisive), (Token::Or, true) | (Token::And, false)) {
                let Some(token) = token else { return term };
                terms.push(term);
                let span = terms[0].span.to(term.span);
                return self.node(Syntax::Logic { decisive, terms: terms.into_bump_slice() }, span, token);
            }
            terms.push(term);
            token.get_or_insert(self.span);
            self.advance();
        }
    }

    fn relation(&mut self) -> Expr<'a> {
        self.enter(Level::Relation);
        let mut left = self.arithmetic(SUM);
        while let Some((function, RELATION)) = binary_operator(self.token) {
            let token = self.span;
            self.advance();
            self.enter(Level::Relation);
            let right = self.arithmetic(SUM);
            self.leave(Level::Relation);
            left = self.operator(function, &[left, right], left.span.to(right.span), token);
        }
        self.leave(Level::Relation);
        left
    }

    fn arithmetic(&mut self, weakest: u8) -> Expr<'a> {
        self.enter(Level::Arithmetic);
        let mut left = self.unary();
        while let Some((function, strength)) = binary_operator(self.token).filter(|found| found.1 >= weakest) {
            let token = self.span;
            self.advance();
            let right = self.arithmetic(strength + 1);
            left = self.operator(function, &[left, right], left.span.to(right.span), token);
        }
        self.leave(Level::Arithmetic);
        left
    }

    fn unary(&mut self) -> Expr<'a> {
        let (mark, function) = match self.token {
            Token::Mark(b'!') => (b'!', Function::Not),
            Token::Mark(b'-') if !matches!(self.peek(), Token::Int(_) | Token::Literal(Literal::Double(_))) => {
                (b'-', Function::Negate)
            }
            _ => return self.member(),
        };
        let token = self.span;
        // Pairs cancel out before types are checked, so `!!1` is an int.
        let mut is_odd = false;
        while self.eat(mark) {
            is_odd = !is_odd;
        }
        let operand = self.member();
        if is_odd { self.operator(function, &[operand], token.to(operand.span), token) } else { operand }
    }
}
