//! Finds a shortest text that some patterns match and others do not, by running them all side by side.

use std::collections::{BTreeMap, BTreeSet};

use crdcheck_order::Order;

use crate::example::FAVOURITES;
use crate::program::{Program, Side, Walk};

const MAX_STATES: usize = 5_000;
const MAX_PREFIXES: usize = 500_000;

/// What came of a search for a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sought {
    Found(String),
    /// There is no such text.
    Impossible,
    GaveUp,
}

/// Where each program waits, or `None` once it has matched; and the kind of the last character.
type State = (Vec<Option<Vec<u32>>>, Side);

struct Product<'a> {
    /// Each with whether it must match.
    programs: &'a [(&'a Program, bool)],
    walks: Vec<Walk>,
    alphabet: Vec<char>,
    states: Vec<State>,
    numbers: BTreeMap<State, usize>,
    /// By state: whether a text may end there, and the first character that leads to each next state.
    exits: BTreeMap<usize, (bool, Vec<(char, usize)>)>,
}

/// A text so far, as its last character and the index of the prefix that it extends.
struct Prefix {
    state: usize,
    last: Option<char>,
    parent: usize,
}

pub(crate) fn shortest(programs: &[(&Program, bool)], min_len: usize, max_len: usize) -> Sought {
    let mut product = Product {
        programs,
        walks: programs.iter().map(|(program, _)| Walk::new(program)).collect(),
        alphabet: alphabet(programs),
        states: vec![(vec![Some(vec![0]); programs.len()], Side::Nothing)],
        numbers: BTreeMap::new(),
        exits: BTreeMap::new(),
    };
    let mut prefixes = vec![Prefix { state: 0, last: None, parent: 0 }];
    let (mut level, mut seen) = (0..1, BTreeSet::new());
    for length in 0..=max_len {
        // Once texts are long enough, coming back to a state gains nothing.
        if length < min_len {
            seen.clear();
        }
        for parent in level.clone() {
            if product.states.len() > MAX_STATES || prefixes.len() > MAX_PREFIXES {
                return Sought::GaveUp;
            }
            let (may_end, moves) = product.exits(prefixes[parent].state);
            if *may_end && length >= min_len {
                return Sought::Found(spell(&prefixes, parent));
            }
            let unseen = moves.iter().filter(|(_, state)| seen.insert(*state));
            prefixes.extend(unseen.map(|&(last, state)| Prefix { state, last: Some(last), parent }));
        }
        level = level.end..prefixes.len();
        if level.is_empty() {
            break;
        }
    }
    Sought::Impossible
}

impl Product<'_> {
    fn exits(&mut self, number: usize) -> &(bool, Vec<(char, usize)>) {
        if !self.exits.contains_key(&number) {
            let state = self.states[number].clone();
            let may_end = self.advance(&state, None).is_some();
            let mut moves: Vec<(char, usize)> = Vec::new();
            for character in self.alphabet.clone() {
                let Some(next) = self.advance(&state, Some(character)) else { continue };
                let next = *self.numbers.entry(next).or_insert_with_key(|next| {
                    self.states.push(next.clone());
                    self.states.len() - 1
                });
                if moves.iter().all(|(_, known)| *known != next) {
                    moves.push((character, next));
                }
            }
            self.exits.insert(number, (may_end, moves));
        }
        &self.exits[&number]
    }

    /// `None` if no text that goes on with `next` will do.
    fn advance(&mut self, (waiting, before): &State, next: Option<char>) -> Option<State> {
        let mut after = Vec::new();
        for ((&(program, must_match), walk), waiting) in self.programs.iter().zip(&mut self.walks).zip(waiting) {
            let (mut steps, mut has_matched) = (Vec::new(), waiting.is_none());
            walk.move_to(*before, Side::of(next));
            for &step in waiting.iter().flatten() {
                walk.from(program, step, |reached| {
                    has_matched |= program.accepts(reached);
                    if next.is_some_and(|next| program.takes(reached, next)) {
                        steps.push(reached + 1);
                    }
                });
            }
            if next.is_some() && !program.anchored {
                steps.push(0);
            }
            let is_settled = has_matched || steps.is_empty();
            if is_settled && has_matched != must_match {
                return None;
            }
            steps.order();
            after.push((!has_matched).then_some(steps));
        }
        Some((after, Side::of(next)))
    }
}

/// One character for each group that all the programs treat alike, the most readable first.
fn alphabet(programs: &[(&Program, bool)]) -> Vec<char> {
    let sets = || programs.iter().flat_map(|(program, _)| &program.sets);
    let edges = sets().flat_map(|set| set.ranges()).flat_map(|&(first, last)| [first, last + 1]);
    let readable = FAVOURITES.chars().chain('!'..='~').chain(['é', '\n', '\u{e000}']);
    let mut groups = BTreeSet::new();
    let is_first_of_group = |character: &char| {
        let memberships: Vec<bool> = sets().map(|set| set.contains(u32::from(*character))).collect();
        groups.insert((Side::of(Some(*character)), memberships))
    };
    readable.chain(edges.filter_map(char::from_u32)).chain(['\0']).filter(is_first_of_group).collect()
}

fn spell(prefixes: &[Prefix], end: usize) -> String {
    let backwards = std::iter::successors(Some(&prefixes[end]), |prefix| Some(&prefixes[prefix.parent]));
    backwards.map_while(|prefix| prefix.last).collect::<Vec<_>>().into_iter().rev().collect()
}
