//! A pattern as a nondeterministic automaton, and the one walk over its empty moves that every engine shares.

use crate::set::CharSet;
use crate::tree::{Assertion, Count, Node, Tree};

#[derive(Clone, Copy)]
pub(crate) enum Step {
    /// Takes one character of the set with this index, then goes on to the next step.
    Take(u32),
    Assert(Assertion),
    /// Tries both, the first by preference.
    Fork(u32, u32),
    Jump(u32),
    Accept,
}

/// What an assertion can tell about the character on one side of a position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Side {
    Word,
    Other,
    Newline,
    Nothing,
}

impl Side {
    pub fn of(character: Option<char>) -> Self {
        match character {
            None => Self::Nothing,
            Some('\n') => Self::Newline,
            Some('0'..='9' | 'A'..='Z' | '_' | 'a'..='z') => Self::Word,
            Some(_) => Self::Other,
        }
    }
}

impl Assertion {
    fn holds(self, before: Side, after: Side) -> bool {
        match self {
            Self::TextStart => before == Side::Nothing,
            Self::TextEnd => after == Side::Nothing,
            Self::LineStart => matches!(before, Side::Nothing | Side::Newline),
            Self::LineEnd => matches!(after, Side::Nothing | Side::Newline),
            Self::WordEdge => (before == Side::Word) != (after == Side::Word),
            Self::NoWordEdge => (before == Side::Word) == (after == Side::Word),
        }
    }
}

pub(crate) struct Program {
    pub steps: Vec<Step>,
    pub sets: Vec<CharSet>,
    /// No match can begin after the start of the text.
    pub anchored: bool,
}

impl Program {
    pub fn new(tree: Tree) -> Self {
        let lengths = lengths(&tree);
        let can_be_empty = can_be_empty(&tree);
        let mut steps = vec![Step::Accept; lengths[tree.root] as usize + 1];
        let mut sets = Vec::new();
        let mut set_of_node = vec![None; tree.nodes.len()];
        // Every node's length is known, so each can be written at its place in any order.
        let mut pending = vec![(tree.root, 0)];
        while let Some((id, mut at)) = pending.pop() {
            let end = at + lengths[id];
            match &tree.nodes[id] {
                node @ (Node::Literal { .. } | Node::Class(_)) => {
                    steps[at as usize] = Step::Take(*set_of_node[id].get_or_insert_with(|| {
                        sets.extend(node.characters());
                        sets.len() as u32 - 1
                    }));
                }
                Node::Assert(assertion) => steps[at as usize] = Step::Assert(*assertion),
                Node::Sequence(items) => {
                    for &item in items.iter().filter(|item| lengths[**item] > 0) {
                        pending.push((item, at));
                        at += lengths[item];
                    }
                }
                Node::Choice(branches) => {
                    for (index, &branch) in branches.iter().enumerate() {
                        if index + 1 == branches.len() {
                            pending.push((branch, at));
                            break;
                        }
                        let next_branch = at + lengths[branch] + 2;
                        steps[at as usize] = Step::Fork(at + 1, next_branch);
                        pending.push((branch, at + 1));
                        steps[next_branch as usize - 1] = Step::Jump(end);
                        at = next_branch;
                    }
                }
                &Node::Repeat(body, Count { min, max, greedy }) => {
                    let start = at;
                    let enter_or_leave = |body| if greedy { Step::Fork(body, end) } else { Step::Fork(end, body) };
                    for copy in 0..max.unwrap_or(min.max(1)) {
                        if copy >= min {
                            steps[at as usize] = enter_or_leave(at + 1);
                            at += 1;
                        }
                        pending.push((body, at));
                        at += lengths[body];
                    }
                    if max.is_none() {
                        // Going back to the first fork, as Go does, decides between nested loops as it does.
                        let reuses_fork = min == 0 && !can_be_empty[body];
                        steps[at as usize] =
                            if reuses_fork { Step::Jump(start) } else { enter_or_leave(at - lengths[body]) };
                    }
                }
            }
        }
        let mut program = Self { steps, sets, anchored: false };
        program.anchored = !program.can_start_late();
        program
    }

    fn can_start_late(&self) -> bool {
        let (mut walk, mut found) = (Walk::new(self), false);
        for before in [Side::Word, Side::Other, Side::Newline] {
            for after in [Side::Word, Side::Other, Side::Newline, Side::Nothing] {
                walk.move_to(before, after);
                walk.from(self, 0, |_| found = true);
            }
        }
        found
    }

    pub fn accepts(&self, step: u32) -> bool {
        step as usize + 1 == self.steps.len()
    }

    pub fn set(&self, step: u32) -> Option<&CharSet> {
        match self.steps[step as usize] {
            Step::Take(set) => Some(&self.sets[set as usize]),
            _ => None,
        }
    }

    pub fn takes(&self, step: u32, character: char) -> bool {
        self.set(step).is_some_and(|set| set.contains(character.into()))
    }
}

/// How many steps each node compiles to.
fn lengths(tree: &Tree) -> Vec<u32> {
    let mut lengths: Vec<u32> = Vec::with_capacity(tree.nodes.len());
    for node in &tree.nodes {
        let sum = |children: &[usize]| children.iter().map(|child| u64::from(lengths[*child])).sum::<u64>();
        let length = match node {
            Node::Literal { .. } | Node::Class(_) | Node::Assert(_) => 1,
            Node::Sequence(items) => sum(items),
            Node::Choice(branches) => sum(branches) + 2 * (branches.len() as u64 - 1),
            &Node::Repeat(body, Count { min, max, .. }) => {
                let copies = max.unwrap_or(min.max(1));
                sum(&[body]) * u64::from(copies) + u64::from(copies - min) + u64::from(max.is_none())
            }
        };
        lengths.push(u32::try_from(length).unwrap_or(u32::MAX));
    }
    lengths
}

fn can_be_empty(tree: &Tree) -> Vec<bool> {
    let mut empty: Vec<bool> = Vec::with_capacity(tree.nodes.len());
    for node in &tree.nodes {
        empty.push(match node {
            Node::Literal { .. } | Node::Class(_) => false,
            Node::Assert(_) => true,
            Node::Sequence(items) => items.iter().all(|item| empty[*item]),
            Node::Choice(branches) => branches.iter().any(|branch| empty[*branch]),
            Node::Repeat(body, count) => count.min == 0 || empty[*body],
        });
    }
    empty
}

/// Follows empty moves at one position of the text, visiting each step at most once there.
pub(crate) struct Walk {
    visited_in: Vec<u64>,
    round: u64,
    sides: (Side, Side),
    pending: Vec<u32>,
}

impl Walk {
    pub fn new(program: &Program) -> Self {
        let sides = (Side::Nothing, Side::Nothing);
        Self { visited_in: vec![0; program.steps.len()], round: 0, sides, pending: Vec::new() }
    }

    pub fn move_to(&mut self, before: Side, after: Side) {
        self.round += 1;
        self.sides = (before, after);
    }

    /// Reports each `Take` and `Accept` that `start` leads to, in order of preference.
    pub fn from(&mut self, program: &Program, start: u32, mut reach: impl FnMut(u32)) {
        self.pending.push(start);
        while let Some(step) = self.pending.pop() {
            if std::mem::replace(&mut self.visited_in[step as usize], self.round) == self.round {
                continue;
            }
            match program.steps[step as usize] {
                Step::Take(_) | Step::Accept => reach(step),
                Step::Assert(assertion) if assertion.holds(self.sides.0, self.sides.1) => self.pending.push(step + 1),
                Step::Assert(_) => {}
                Step::Fork(first, second) => self.pending.extend([second, first]),
                Step::Jump(target) => self.pending.push(target),
            }
        }
    }
}
