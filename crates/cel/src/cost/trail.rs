//! The paths by which the server's estimate looks up sizes, with its two faults.
//!
//! It drops a path's first step, whatever that is, so the items of a computed list take the size of the first variable. And it
//! extends a path as Go appends to a slice: when there is spare room, in place, overwriting the steps of any longer
//! path that shares the storage. In `x.a.all(y, x.b …)` the loop can thus be costed with the length of `x.b`.

use crate::dependencies::Survey;

#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    /// `None` if the rule does not use the field's official spelling.
    Field(Option<&'a str>),
    Element,
    Keys,
    Indexes,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Trail {
    start: usize,
    length: usize,
}

#[derive(Default)]
pub(super) struct Trails<'a>(Vec<Step<'a>>);

impl<'a> Trails<'a> {
    pub fn extend(&mut self, trail: Trail, step: Step<'a>) -> Trail {
        let mut start = trail.start;
        // Room doubles, so it is used up exactly at the powers of two.
        if trail.length == 0 || trail.length.is_power_of_two() {
            start = self.0.len();
            self.0.extend_from_within(trail.start..trail.start + trail.length);
            self.0.resize(start + (trail.length * 2).max(1), step);
        }
        self.0[start + trail.length] = step;
        Trail { start, length: trail.length + 1 }
    }

    /// The declared size at the end of a trail, or of the items there.
    pub fn size(&self, trail: Trail, of_items: bool, survey: &mut Survey<'a>) -> Option<u64> {
        let steps = self.0[trail.start..trail.start + trail.length].get(1..)?;
        let mut steps = steps.iter().chain(of_items.then_some(&Step::Element)).peekable();
        let mut dependency = survey.variable(0)?;
        while let Some(step) = steps.next() {
            dependency = match *step {
                Step::Field(name) => survey.field(dependency, name?)?,
                Step::Element => survey.element(dependency)?,
                Step::Keys if steps.peek().is_none() => return survey.max_key_size(dependency),
                Step::Keys | Step::Indexes => return None,
            };
        }
        survey.max_size(dependency)
    }
}
