//! Assembles tokens into a tree.

use crate::Error;
use crate::lexer::{Flags, Lexer, Token};
use crate::limits::{Construct, MAX_RANGES, Measure, TOO_LARGE};
use crate::set::CharSet;
use crate::syntax::Syntax;
use crate::tree::{Node, Tree};

#[derive(Clone, Copy)]
struct Operand {
    node: usize,
    measure: Measure,
}

/// An open group. Its finished branches are the operands from `branches` on, up to `items`, where the current one starts.
#[derive(Clone, Copy, Default)]
struct Group {
    position: usize,
    captures: bool,
    outer: Flags,
    branches: usize,
    items: usize,
}

#[derive(Default)]
struct Builder {
    nodes: Vec<Node>,
    operands: Vec<Operand>,
    group: Group,
    enclosing: Vec<Group>,
    class_ranges: usize,
}

pub(crate) fn parse(pattern: &str, syntax: Syntax) -> Result<Tree, Error> {
    let mut lexer = Lexer::new(pattern, syntax);
    let mut builder = Builder::default();
    let mut after_repeat = false;
    loop {
        let start = lexer.position;
        let Some(token) = lexer.next_token()? else { break };
        let is_repeat = matches!(token, Token::Repeat(_));
        if is_repeat && after_repeat {
            return Err(lexer.error(start, "a repeat cannot follow another; Go has no possessive repeats"));
        }
        after_repeat = is_repeat;
        builder.take(token, start, &mut lexer.flags).map_err(|message| lexer.error(start, message))?;
    }
    if !builder.enclosing.is_empty() {
        let at = builder.group.position;
        return Err(Error { span: at..at + 1, message: "this `(` is never closed", too_new: None });
    }
    let root = builder.end_group().map_err(|message| lexer.error(0, message))?.node;
    Ok(Tree { nodes: builder.nodes, root })
}

impl Builder {
    fn take(&mut self, token: Token, position: usize, flags: &mut Flags) -> Result<(), &'static str> {
        match token {
            Token::Literal { code, ignore_case } => {
                self.push(Node::Literal { code, ignore_case }, Measure::leaf(Construct::Character));
            }
            Token::Class(set) => {
                self.class_ranges += set.ranges().len();
                if self.class_ranges > MAX_RANGES {
                    return Err(TOO_LARGE);
                }
                let single = matches!(set.ranges(), [(first, last)] if first == last);
                self.push(
                    Node::Class(set),
                    Measure::leaf(if single { Construct::Character } else { Construct::Class }),
                );
            }
            Token::Assert(assertion) => self.push(Node::Assert(assertion), Measure::leaf(Construct::Other)),
            Token::Repeat(count) => {
                let has_operand = self.operands.len() > self.group.items;
                let operand = self.operands.pop_if(|_| has_operand).ok_or("there is nothing here to repeat")?;
                self.push(Node::Repeat(operand.node, count), operand.measure.repeated(count).within_limits()?);
            }
            Token::Open { captures, outer } => {
                self.enclosing.push(self.group);
                let top = self.operands.len();
                self.group = Group { position, captures, outer, branches: top, items: top };
            }
            Token::Close => {
                let enclosing = self.enclosing.pop().ok_or("this `)` closes no group")?;
                let group = self.end_group()?;
                self.operands.push(group);
                *flags = self.group.outer;
                self.group = enclosing;
            }
            Token::Bar => self.end_branch(),
            Token::Mode => {}
        }
        Ok(())
    }

    fn push(&mut self, node: Node, measure: Measure) {
        self.operands.push(Operand { node: self.nodes.len(), measure });
        self.nodes.push(node);
    }

    /// Replaces the operands from `start` on with one.
    fn combine(&mut self, start: usize, node: fn(Vec<usize>) -> Node, join: fn(Measure, Measure) -> Measure) {
        let parts = &self.operands[start..];
        if parts.len() != 1 {
            let measure = parts.iter().map(|part| part.measure).reduce(join).unwrap_or(Measure::leaf(Construct::Other));
            let children = self.operands.drain(start..).map(|part| part.node).collect();
            self.push(node(children), measure);
        }
    }

    fn end_branch(&mut self) {
        self.combine(self.group.items, Node::Sequence, Measure::followed_by);
        self.group.items = self.operands.len();
    }

    /// Turns `a|b|[0-9]` into one class. Go counts it as one instruction, so it must not compile to more here.
    fn merge_single_characters(&mut self) {
        let branches = &self.operands[self.group.branches..];
        if branches.len() < 2 || !branches.iter().all(|branch| branch.measure.is_one_character()) {
            return;
        }
        let mut ranges = Vec::new();
        for branch in self.operands.drain(self.group.branches..) {
            let node = std::mem::replace(&mut self.nodes[branch.node], Node::Sequence(Vec::new()));
            ranges.extend(node.characters().iter().flat_map(CharSet::ranges));
        }
        self.push(Node::Class(CharSet::new(ranges)), Measure::leaf(Construct::Class));
    }

    fn end_group(&mut self) -> Result<Operand, &'static str> {
        self.end_branch();
        self.merge_single_characters();
        self.combine(self.group.branches, Node::Choice, Measure::or);
        let Operand { node, measure } = self.operands.swap_remove(self.group.branches);
        let measure = if self.group.captures { measure.captured() } else { measure };
        Ok(Operand { node, measure: measure.within_limits()? })
    }
}
