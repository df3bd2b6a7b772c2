//! Finds a short, readable text that a program matches, by a breadth-first search over lengths.

use crate::program::{Program, Side, Walk};
use crate::set::CharSet;

/// Tried in this order, so that examples look like names.
pub(crate) const FAVOURITES: &str = "abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-./_:@ ";
const MAX_PATHS: usize = 1 << 18;

/// A text so far, as its last character and the index of the path that it extends.
struct Prefix {
    step: u32,
    last: Option<char>,
    parent: usize,
}

/// With `pad`, the text may go on before and after the match.
pub(crate) fn shortest(program: &Program, min_len: usize, max_len: usize, pad: bool) -> Option<String> {
    let mut walk = Walk::new(program);
    let mut paths = vec![Prefix { step: 0, last: None, parent: 0 }];
    let mut level = 0..1;
    for length in 0..=max_len.min(min_len.saturating_add(program.steps.len() + 2)) {
        for after in [Side::Nothing, Side::Word, Side::Other, Side::Newline] {
            let filler = ['a', '-', '\n'].into_iter().find(|filler| pad && Side::of(Some(*filler)) == after);
            for before in [Side::Nothing, Side::Word, Side::Other, Side::Newline] {
                walk.move_to(before, after);
                for parent in level.clone() {
                    let Prefix { step, last, .. } = paths[parent];
                    if Side::of(last) != before {
                        continue;
                    }
                    let mut accepted = false;
                    walk.from(program, step, |reached| {
                        accepted |= program.accepts(reached);
                        let (step, last) = match program.set(reached) {
                            Some(set) => (reached + 1, pick(set, after)),
                            None => (reached, filler),
                        };
                        paths.extend(last.map(|_| Prefix { step, last, parent }));
                    });
                    if accepted && after == Side::Nothing && length >= min_len {
                        return Some(spell(&paths, parent));
                    }
                }
            }
            // Every path at step 0 is padding alone, so one of them stands for all.
            if let Some(parent) = level.clone().find(|path| filler.is_some() && paths[*path].step == 0) {
                paths.push(Prefix { step: 0, last: filler, parent });
            }
        }
        level = level.end..paths.len();
        if level.is_empty() || paths.len() > MAX_PATHS {
            break;
        }
    }
    None
}

fn pick(set: &CharSet, side: Side) -> Option<char> {
    let members = || set.ranges().iter().flat_map(|&(first, last)| first..=last).filter_map(char::from_u32);
    let favourites = FAVOURITES.chars().filter(|favourite| set.contains(u32::from(*favourite)));
    match side {
        Side::Nothing => None,
        Side::Newline => set.contains('\n'.into()).then_some('\n'),
        _ => favourites
            .chain(members().take(256).filter(|member| !member.is_control()))
            .chain(members().take(2))
            .find(|candidate| Side::of(Some(*candidate)) == side),
    }
}

fn spell(paths: &[Prefix], end: usize) -> String {
    let backwards = std::iter::successors(Some(&paths[end]), |path| Some(&paths[path.parent]));
    backwards.map_while(|path| path.last).collect::<Vec<_>>().into_iter().rev().collect()
}
