//! Answers "is there a match?" with one table lookup per byte.
//!
//! The table is filled as texts need it and never grows. Threads read it without a lock, and take one only to fill a
//! cell. When it is full, or a text has a non-ASCII character that the pattern tells apart from others, there is no
//! answer and the caller runs the NFA.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU16, Ordering};

use crdcheck_order::Order;

use crate::program::{Program, Side, Walk};
use crate::set::MAX_CHAR;

// A cell holds one of these, or the offset of the next state's row.
const UNFILLED: u16 = 0;
const MATCH: u16 = 1;
const NO_MATCH: u16 = 2;
const NO_ANSWER: u16 = 3;
const FIRST_ROW: u16 = 4;

// These columns come first; one for each group of ASCII characters that the pattern treats alike follows.
const END_OF_TEXT: u8 = 0;
const CONTINUATION_BYTE: u8 = 1;
const NON_ASCII: u8 = 2;

/// How many steps all states together may hold.
const STEP_BUDGET: usize = 1 << 18;

pub(crate) struct Dfa {
    column_of_byte: [u8; 256],
    width: usize,
    non_ascii_is_uniform: bool,
    cells: Box<[AtomicU16]>,
    states: Mutex<States>,
}

/// The steps that paths wait at, and the kind of character that they last took.
type State = (Vec<u32>, Side);

struct States {
    in_row_order: Vec<State>,
    rows: BTreeMap<State, u16>,
    stored_steps: usize,
    walk: Walk,
}

impl Dfa {
    pub fn new(program: &Program) -> Self {
        let mut groups: Vec<u128> = [Side::Word, Side::Other, Side::Newline]
            .map(|side| (0..128u8).filter(|byte| Side::of(Some(char::from(*byte))) == side).map(|byte| 1 << byte).sum())
            .into();
        for set in &program.sets {
            let ascii = set.ranges().iter().take_while(|range| range.0 < 128);
            let mask: u128 =
                ascii.map(|&(first, last)| (u128::MAX << first) & (u128::MAX >> (127 - last.min(127)))).sum();
            for index in 0..groups.len() {
                let (inside, outside) = (groups[index] & mask, groups[index] & !mask);
                if inside != 0 && outside != 0 {
                    groups[index] = inside;
                    groups.push(outside);
                }
            }
        }
        let column_of_byte = std::array::from_fn(|byte| match byte {
            0..0x80 => NON_ASCII + 1 + groups.iter().take_while(|group| *group >> byte & 1 == 0).count() as u8,
            0x80..0xc0 => CONTINUATION_BYTE,
            _ => NON_ASCII,
        });
        let non_ascii_is_uniform = program.sets.iter().all(|set| {
            set.ranges().last().is_none_or(|&(first, last)| last < 128 || (first <= 128 && last == MAX_CHAR))
        });
        let width = usize::from(NON_ASCII) + 1 + groups.len();
        let cell_count = (program.steps.len() * 3 + 32).saturating_mul(width).min(u16::MAX.into());
        let start = (vec![0], Side::Nothing);
        let states =
            States { in_row_order: vec![start], rows: BTreeMap::new(), stored_steps: 0, walk: Walk::new(program) };
        let cells = (0..cell_count).map(|_| AtomicU16::new(UNFILLED)).collect();
        Self { column_of_byte, width, non_ascii_is_uniform, cells, states: Mutex::new(states) }
    }

    pub fn is_match(&self, program: &Program, text: &str) -> Option<bool> {
        let advance = |row: u16, column: u8| {
            // A cell's value means the same whatever else has been written, so no ordering is needed.
            match self.cells[usize::from(row) + usize::from(column)].load(Ordering::Relaxed) {
                UNFILLED => self.fill(program, row, column),
                next => next,
            }
        };
        let mut state = FIRST_ROW;
        for byte in text.bytes() {
            state = advance(state, self.column_of_byte[usize::from(byte)]);
            if state < FIRST_ROW {
                break;
            }
        }
        if state >= FIRST_ROW {
            state = advance(state, END_OF_TEXT);
        }
        (state != NO_ANSWER).then_some(state == MATCH)
    }

    #[cold]
    fn fill(&self, program: &Program, row: u16, column: u8) -> u16 {
        let next = match column {
            CONTINUATION_BYTE => row,
            NON_ASCII if !self.non_ascii_is_uniform => NO_ANSWER,
            _ => {
                let sample =
                    (0..=u8::MAX).find(|byte| self.column_of_byte[usize::from(*byte)] == column).map(char::from);
                self.states.lock().map_or(NO_ANSWER, |mut states| self.successor(program, &mut states, row, sample))
            }
        };
        self.cells[usize::from(row) + usize::from(column)].store(next, Ordering::Relaxed);
        next
    }

    fn successor(&self, program: &Program, states: &mut States, row: u16, next: Option<char>) -> u16 {
        let (waiting, before) = &states.in_row_order[usize::from(row - FIRST_ROW) / self.width];
        let (mut steps, mut accepted) = (Vec::new(), false);
        states.walk.move_to(*before, Side::of(next));
        for &step in waiting {
            states.walk.from(program, step, |reached| {
                accepted |= program.accepts(reached);
                if next.is_some_and(|next| program.takes(reached, next)) {
                    steps.push(reached + 1);
                }
            });
        }
        if accepted {
            return MATCH;
        }
        if next.is_some() && !program.anchored {
            steps.push(0);
        }
        if steps.is_empty() {
            return NO_MATCH;
        }
        steps.order();
        let state = (steps, Side::of(next));
        if let Some(row) = states.rows.get(&state) {
            return *row;
        }
        let row = usize::from(FIRST_ROW) + states.in_row_order.len() * self.width;
        if row + self.width > self.cells.len() || states.stored_steps + state.0.len() > STEP_BUDGET {
            return NO_ANSWER;
        }
        states.stored_steps += state.0.len();
        states.rows.insert(state.clone(), row as u16);
        states.in_row_order.push(state);
        row as u16
    }
}
