//! What rules and keywords spell out. The values that matter to them lie at or beside these.

use crdcheck_cel::Term;
use crdcheck_model::{Junctor, Schema};
use crdcheck_regex::Regex;

use crate::data::{self, Json};
use crate::{logic, shape};

/// Of each sort.
const MAX_HINTS: usize = 64;

#[derive(Clone, Default)]
pub struct Hints {
    pub names: Vec<String>,
    pub texts: Vec<String>,
    pub numbers: Vec<f64>,
    pub patterns: Vec<Regex>,
    /// A rule does more than compare with constants, so other values and fields are worth a try.
    pub is_broad: bool,
    /// There were too many to keep.
    pub is_cut: bool,
}

fn add<T: PartialEq>(list: &mut Vec<T>, hint: T, is_cut: &mut bool) {
    if list.len() == MAX_HINTS {
        *is_cut = true;
    } else if !list.contains(&hint) {
        list.push(hint);
    }
}

/// A pattern for just this text.
pub fn escaped(text: &str) -> String {
    text.chars().flat_map(|c| c.is_ascii_punctuation().then_some('\\').into_iter().chain([c])).collect()
}

impl Hints {
    pub fn add_name(&mut self, name: &str) {
        add(&mut self.names, name.to_owned(), &mut self.is_cut);
    }

    pub fn add_number(&mut self, number: f64) {
        add(&mut self.numbers, number, &mut self.is_cut);
    }

    pub fn add_value(&mut self, value: &Json) {
        match value {
            Json::String(text) => add(&mut self.texts, text.clone(), &mut self.is_cut),
            Json::Number(number) => self.add_number(number.as_f64().unwrap_or_default()),
            _ => {}
        }
    }

    fn add_pattern(&mut self, pattern: &Regex) {
        if self.patterns.iter().all(|known| known.as_str() != pattern.as_str()) {
            self.is_cut |= self.patterns.len() == MAX_HINTS;
            self.patterns.truncate(MAX_HINTS - 1);
            self.patterns.push(pattern.clone());
        }
    }

    pub fn add_rule(&mut self, rule: &Term) {
        self.is_broad |= !logic::is_simple(rule);
        rule.walk(&mut |term| match term {
            Term::Field(_, name) => self.add_name(name),
            Term::Int(number) => self.add_number(*number as f64),
            Term::Double(number) => self.add_number(*number),
            Term::String(text) => add(&mut self.texts, text.clone(), &mut self.is_cut),
            _ => {
                let pattern = match term.as_call() {
                    ("matches" | "find" | "findAll", [_, Term::String(pattern), ..]) => pattern.clone(),
                    ("startsWith", [_, Term::String(piece)]) => format!("^{}", escaped(piece)),
                    ("endsWith", [_, Term::String(piece)]) => format!("{}$", escaped(piece)),
                    ("contains" | "indexOf" | "split", [_, Term::String(piece), ..]) => escaped(piece),
                    _ => return,
                };
                Regex::new(&pattern).iter().for_each(|pattern| self.add_pattern(pattern));
            }
        });
    }

    pub fn add_rules(&mut self, schema: Schema) {
        schema.rules().filter_map(logic::term_of).for_each(|rule| self.add_rule(&rule));
    }

    /// The keywords that judge the value itself.
    pub fn add_keywords(&mut self, schema: Schema) {
        let sizes = [schema.min_length, schema.max_length, schema.min_items, schema.max_items];
        let sizes = sizes.into_iter().chain([schema.min_properties, schema.max_properties]).flatten();
        let bounds = [schema.minimum, schema.maximum, schema.multiple_of].into_iter().flatten();
        bounds.chain(sizes.map(|size| size as f64)).for_each(|number| self.add_number(number));
        schema.enum_values().take(MAX_HINTS + 1).for_each(|member| self.add_value(&data::from_node(member)));
        shape::pattern(schema).into_iter().for_each(|pattern| self.add_pattern(pattern));
        self.is_broad |= schema.format.is_enforced();
    }

    pub fn add_junctors(&mut self, schema: Schema) {
        Junctor::ALL.into_iter().flat_map(|junctor| schema.branches(junctor)).for_each(|it| self.add_branch(it));
    }

    fn add_branch(&mut self, branch: Schema) {
        self.add_keywords(branch);
        self.add_junctors(branch);
        branch.required.iter().for_each(|name| self.add_name(name));
        for (name, field) in branch.properties() {
            self.add_name(name);
            self.add_branch(field);
        }
        branch.items().into_iter().for_each(|items| self.add_branch(items));
    }
}
