//! What a demand on an object or a list implies for one of its members, whichever branch holds.

use super::demand::{Demand, Fields};
use super::pattern;
use super::type_set::TypeSet;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Member<'a> {
    Field(&'a str),
    /// Any field that no schema names.
    OtherField,
    Item,
}

/// `None` if nothing declares the member.
pub fn project<'a>(demand: &Demand<'a>, member: Member) -> Option<Demand<'a>> {
    within(demand, member, false)
}

/// `is_shared` says that the member is declared outside this demand too, so it does not belong to one variant.
fn within<'a>(demand: &Demand<'a>, member: Member, is_shared: bool) -> Option<Demand<'a>> {
    match (demand, member) {
        (Demand::Fields(fields), Member::Field(name)) => fields.of(name),
        (Demand::Fields(fields), Member::OtherField) => {
            let all: Vec<_> = fields.patterned.iter().map(|it| &it.1).chain(&fields.others).cloned().collect();
            (!all.is_empty()).then(|| Demand::any(all))
        }
        (Demand::Items(items), Member::Item) => {
            Some(Demand::any([&items.first[..], std::slice::from_ref(&items.others)].concat()))
        }
        (Demand::Cut, _) => Some(Demand::ANYTHING),
        (Demand::AllOf(_), _) => {
            let (unions, plain): (Vec<_>, Vec<_>) =
                demand.parts().into_iter().partition(|part| matches!(part, Demand::AnyOf(_) | Demand::OneOf(_)));
            let mut all: Vec<_> = plain.iter().filter_map(|part| within(part, member, is_shared)).collect();
            for union in &unions {
                let is_shared = is_shared || all.iter().any(|it| !it.is_anything());
                all.extend(within(union, member, is_shared));
            }
            (!all.is_empty()).then(|| Demand::all(all))
        }
        (Demand::AnyOf(branches) | Demand::OneOf(branches), _) => of_union(branches, member, is_shared),
        _ => None,
    }
}

fn of_union<'a>(branches: &[Demand<'a>], member: Member, is_shared: bool) -> Option<Demand<'a>> {
    let holder = if member == Member::Item { TypeSet::ARRAY } else { TypeSet::OBJECT };
    let (mut all, mut is_in_each, mut is_free) = (Vec::new(), true, false);
    for branch in branches.iter().filter(|branch| branch.possible_types().meets(holder)) {
        match within(branch, member, is_shared) {
            Some(demand) if demand.is_nothing() => {
                is_in_each = false;
                all.push(demand);
            }
            Some(demand) => all.push(demand),
            // A variant that lists its fields leaves the rest to the other variants.
            None if member != Member::Item && !is_shared && lists_fields(branch) => is_in_each = false,
            None if member == Member::OtherField && branch.possible_types() != holder => {}
            None if member == Member::OtherField && !is_bare(branch) => {}
            None => is_free = true,
        }
    }
    if is_free {
        return (member == Member::OtherField || !all.is_empty()).then_some(Demand::ANYTHING);
    }
    if member == Member::OtherField && !is_in_each && all.iter().all(Demand::is_nothing) {
        return None;
    }
    // Outside the branches, one variant's default would be added to the other variants' values too.
    let union = (!all.is_empty()).then(|| Demand::any(all))?;
    Some(if is_in_each { union } else { union.without_default() })
}

fn lists_fields(branch: &Demand) -> bool {
    branch.parts().iter().any(|part| match part {
        Demand::Fields(fields) => !fields.named.is_empty(),
        Demand::AnyOf(all) | Demand::OneOf(all) => all.iter().any(lists_fields),
        _ => false,
    })
}

fn is_bare(branch: &Demand) -> bool {
    !branch.parts().iter().any(|part| matches!(part, Demand::Required(_) | Demand::Not(_) | Demand::Fields(_)))
}

impl<'a> Fields<'a> {
    /// All that is demanded of the field with this name.
    pub fn of(&self, name: &str) -> Option<Demand<'a>> {
        let patterned = self.patterned.iter().filter(|field| pattern::matches(field.0, name)).map(|field| &field.1);
        let all: Vec<_> = self.named.all(name).into_iter().chain(patterned).cloned().collect();
        if all.is_empty() { self.others.as_ref().map(Demand::without_default) } else { Some(Demand::all(all)) }
    }
}
