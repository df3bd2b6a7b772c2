//! Writes a skeleton as block YAML, with its places.

use std::ops::Range;

use crdcheck_yaml::{Fragment, edit};

use super::item::Completion;
use super::probe::Probe;
use crate::model;
use crate::skeleton::{Field, Skeleton, unmarked};

/// The first field continues the item's text; the others start `indent` columns right of the word.
pub fn write(probe: &Probe, item: &mut Completion, fields: &[Field], indent: usize) {
    Writer { probe, item, linked: Vec::new() }.fields(fields, indent);
}

struct Writer<'a> {
    probe: &'a Probe,
    item: &'a mut Completion,
    /// The stops that came from a pattern, which later places with the same text repeat.
    linked: Vec<usize>,
}

impl Writer<'_> {
    fn fields(&mut self, fields: &[Field], indent: usize) {
        for (index, field) in fields.iter().enumerate() {
            if index > 0 {
                self.item.text += &self.probe.new_line(indent);
            }
            if field.is_named_freely {
                self.pattern(&field.name);
            } else {
                self.item.text += &self.probe.spell(&field.name);
            }
            self.item.text += ":";
            match field.value {
                Skeleton::Fields(_) | Skeleton::List(_) => self.item.text += &self.probe.new_line(indent + 2),
                Skeleton::Sample(_) | Skeleton::Pattern(_) => self.item.text += " ",
            }
            self.value(&field.value, indent + 2);
        }
    }

    fn value(&mut self, value: &Skeleton, indent: usize) {
        match value {
            Skeleton::Fields(fields) => self.fields(fields, indent),
            Skeleton::List(items) => {
                for (index, item) in items.iter().enumerate() {
                    if index > 0 {
                        self.item.text += &self.probe.new_line(indent);
                    }
                    self.item.text += "- ";
                    self.value(item, indent + 2);
                }
            }
            Skeleton::Sample(sample) => {
                let place = self.append(&match sample {
                    Fragment::Str(text) => self.probe.spell(text),
                    _ => edit::to_yaml(sample).trim_end().to_owned(),
                });
                self.item.stops.push(place);
            }
            Skeleton::Pattern(pattern) => self.pattern(pattern),
        }
    }

    fn pattern(&mut self, pattern: &str) {
        let plain = unmarked(pattern);
        // What takes the place of a schedule or an expression may well start with `*` or `!`.
        let needs_quotes = plain.contains(' ') || (!plain.is_empty() && self.probe.spell(&plain) != plain);
        let pattern = if needs_quotes { model::quoted(pattern) } else { pattern.to_owned() };
        for (index, part) in pattern.split(['<', '>']).enumerate() {
            let place = self.append(part);
            if index % 2 == 1 {
                self.link(place);
            }
        }
    }

    fn link(&mut self, place: Range<usize>) {
        let Completion { text, stops, mirrors, .. } = &mut *self.item;
        let is_same = |stop: &&usize| !place.is_empty() && text[stops[**stop].clone()] == text[place.clone()];
        match self.linked.iter().find(is_same) {
            Some(&stop) => mirrors.push((stop, place)),
            None => {
                self.linked.push(stops.len());
                stops.push(place);
            }
        }
    }

    fn append(&mut self, text: &str) -> Range<usize> {
        let start = self.item.text.len();
        self.item.text += text;
        start..self.item.text.len()
    }
}
