//! Finds matches by running every path through the program at once, in time linear in the text.

use std::ops::Range;

use crate::program::{Program, Side, Walk};

/// A path: its next step, and where in the text it began.
type Thread = (u32, usize);

pub(crate) struct Search<'a> {
    program: &'a Program,
    walk: Walk,
    threads: Vec<Thread>,
    survivors: Vec<Thread>,
}

impl<'a> Search<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self { program, walk: Walk::new(program), threads: Vec::new(), survivors: Vec::new() }
    }

    /// The leftmost match at or after `position`; among those, the one that a backtracking engine would find.
    pub fn find(&mut self, text: &str, mut position: usize) -> Option<Range<usize>> {
        let Self { program, walk, threads, survivors } = self;
        let mut best = None;
        let mut before = Side::of(text[..position].chars().next_back());
        threads.clear();
        loop {
            if best.is_none() && (position == 0 || !program.anchored) {
                threads.push((0, position));
            }
            if threads.is_empty() {
                return best;
            }
            let next = text[position..].chars().next();
            walk.move_to(before, Side::of(next));
            // Threads are in order of preference, so those behind one that accepts can never win.
            let mut accepted = false;
            for (step, start) in threads.drain(..) {
                walk.from(program, step, |reached| {
                    if accepted {
                    } else if program.accepts(reached) {
                        accepted = true;
                        best = Some(start..position);
                    } else if next.is_some_and(|next| program.takes(reached, next)) {
                        survivors.push((reached + 1, start));
                    }
                });
            }
            std::mem::swap(threads, survivors);
            let Some(taken) = next else { return best };
            position += taken.len_utf8();
            before = Side::of(next);
        }
    }
}
