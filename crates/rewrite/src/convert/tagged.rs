//! Unions of objects that one field tells apart.

use super::cel;
use super::checks::Checks;
use super::demand::{Demand, Json};
use super::distinct::distinct;
use super::facts::tags;
use super::place::Place;
use super::project::{Member, project};
use super::type_set::TypeSet;

/// The field that each branch requires, with a string of its own.
pub fn discriminator<'a>(branches: &[Demand<'a>]) -> Option<&'a str> {
    let mut names = tags(branches.first()?).into_iter().map(|tag| tag.0).filter(|name| *name != "metadata");
    names.find(|name| {
        let values: Option<Vec<_>> = branches.iter().map(|branch| required_tag(branch, name)).collect();
        values.is_some_and(|values| distinct(values).len() == branches.len())
    })
}

fn required_tag<'a>(branch: &Demand<'a>, name: &str) -> Option<Json<'a>> {
    let requires = |part: &Demand| matches!(part, Demand::Required(names) if names.contains(&name));
    let (_, value) = tags(branch).into_iter().find(|tag| tag.0 == name)?;
    let is_required = branch.possible_types() == TypeSet::OBJECT && branch.parts().iter().any(requires);
    (is_required && value.0.as_str().is_some()).then_some(value)
}

/// For each int-or-string that has only one of those types in this branch, a rule that says which.
pub fn type_rules<'a>(branch: &Demand<'a>, tag: &str, place: &Place<'a>) -> Vec<(&'a str, Checks<'a>)> {
    let value = required_tag(branch, tag).and_then(|value| value.0.as_str()).map(cel::literal).unwrap_or_default();
    let mut rules = Vec::new();
    if !is_plain_name(tag) || !place.field(tag).is_some_and(Place::is_typed) {
        return rules;
    }
    for (name, _) in place.fields.iter().filter(|it| it.1.types == TypeSet::INT_OR_STRING && is_plain_name(it.0)) {
        let (ty, words) = match project(branch, Member::Field(name)).map(|field| field.possible_types()) {
            Some(TypeSet::INTEGER) => ("int", "an integer"),
            Some(TypeSet::STRING) => ("string", "a string"),
            _ => continue,
        };
        let rule = format!("self.{tag} != {value} || !has(self.{name}) || type(self.{name}) == {ty}");
        rules.push((*name, Checks::rule(&rule, &format!("{name} must be {words} when {tag} is {value}"))));
    }
    rules
}

/// Whether a rule can name the field as it is.
fn is_plain_name(name: &str) -> bool {
    const RESERVED: &str = "as break const continue else false for function if import in let loop namespace null package \
        return true var void while";
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !name.contains("__")
        && !RESERVED.split(' ').any(|word| word == name)
}
