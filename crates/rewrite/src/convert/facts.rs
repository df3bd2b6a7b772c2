//! Takes a demand apart into what holds for every value, so that as little as possible is left in branches.

use crdcheck_yaml::Node;

use super::demand::{Demand, Json};
use super::distinct::distinct;
use super::type_set::TypeSet;

#[derive(Default)]
pub struct Facts<'a> {
    pub demands: Vec<Demand<'a>>,
    /// The descriptions of branches, which have no place in a CRD's junctors.
    pub branch_prose: Vec<String>,
}

impl<'a> Facts<'a> {
    /// Of the values that have one of `types`.
    pub fn of(demand: &Demand<'a>, types: TypeSet) -> Self {
        let mut facts = Self::default();
        facts.add(demand, types);
        facts
    }

    fn add(&mut self, demand: &Demand<'a>, types: TypeSet) {
        for part in demand.parts() {
            match &part {
                Demand::AnyOf(branches) => self.add_union(branches, false, types),
                Demand::OneOf(branches) => self.add_union(branches, true, types),
                Demand::Not(inner) if let Demand::Not(twice) = &**inner => self.add(twice, types),
                Demand::Written(_) => self.demands.push(part),
                _ if !self.demands.contains(&part) => self.demands.push(part),
                _ => {}
            }
        }
    }

    fn add_union(&mut self, branches: &[Demand<'a>], is_exclusive: bool, types: TypeSet) {
        let live = Vec::from_iter(branches.iter().filter(|branch| branch.possible_types().meets(types)).cloned());
        let live = if is_exclusive { live } else { distinct(live) };
        match &live[..] {
            [] => return self.demands.push(Demand::NOTHING),
            [only] => return self.add(only, types),
            _ => {}
        }
        self.branch_prose.extend(live.iter().filter_map(labelled_prose));
        let each: Vec<_> = live.iter().map(|branch| Facts::of(branch, types & branch.possible_types())).collect();
        self.branch_prose.extend(each.iter().flat_map(|facts| facts.branch_prose.clone()));
        let is_common = |part: &&Demand<'a>| each[1..].iter().all(|other| other.demands.contains(part));
        let common = each[0].demands.iter().filter(|part| !matches!(part, Demand::Written(_))).filter(is_common);
        self.add(&Demand::AllOf(common.cloned().collect()), types);

        if let Some(members) = all_members(&each, is_exclusive) {
            self.demands.push(Demand::Members(members.into()));
        } else if let Some(parts) = side_by_side(&live, &each, types) {
            self.add(&Demand::all(parts), types);
        } else {
            self.demands.push(if is_exclusive { Demand::OneOf(live.into()) } else { Demand::any(live) });
        }
    }
}

/// A union of lists of values is one list.
fn all_members<'a>(branches: &[Facts<'a>], is_exclusive: bool) -> Option<Vec<Json<'a>>> {
    let mut all = Vec::new();
    for branch in branches {
        all.extend(Demand::all(branch.demands.clone()).listed()?);
    }
    let (count, members) = (all.len(), distinct(all));
    if is_exclusive && members.len() < count { None } else { Some(members) }
}

/// Branches of different types need no junctor if each keyword ignores the other branches' types.
fn side_by_side<'a>(branches: &[Demand<'a>], each: &[Facts<'a>], types: TypeSet) -> Option<Vec<Demand<'a>>> {
    let (mut seen, mut parts) = (TypeSet::NONE, Vec::new());
    for (branch, facts) in branches.iter().zip(each) {
        let own = branch.possible_types() & types;
        if own.meets(seen) {
            return None;
        }
        seen = seen | own;
        for part in &facts.demands {
            match part {
                Demand::Types(_) | Demand::Written(_) | Demand::Outer(..) => {}
                _ if !part.judged_types().meets(own) => {}
                _ if own.covers(part.judged_types() & types) => parts.push(part.clone()),
                _ => return None,
            }
        }
    }
    parts.push(Demand::Types(seen));
    Some(parts)
}

/// A branch's description, as a list item that names the branch by its values, its tag or its field.
fn labelled_prose(branch: &Demand) -> Option<String> {
    let parts = branch.parts();
    let written = |keyword| {
        parts.iter().find_map(|part| if let Demand::Written(it) = part { it.0.get(keyword)?.as_str() } else { None })
    };
    if let Some(members) = branch.listed() {
        let names: Vec<_> = members.iter().map(|member| spelling(member.0)).collect();
        return Some(format!("- {}: {}", names.join(", "), written("description")?.trim()));
    }
    let prose = written("description")?.trim();
    let field =
        || parts.iter().find_map(|part| if let Demand::Required(names) = part { names.first().copied() } else { None });
    let label = tags(branch).first().map(|tag| spelling(tag.1.0)).or_else(field);
    Some(label.map_or_else(|| prose.to_owned(), |label| format!("- {label}: {prose}")))
}

/// The fields that can have only one value in this branch, with that value.
pub fn tags<'a>(branch: &Demand<'a>) -> Vec<(&'a str, Json<'a>)> {
    let mut tags = Vec::new();
    for part in branch.parts() {
        let Demand::Fields(fields) = part else { continue };
        for (name, field) in fields.named.iter() {
            if let Some([value]) = field.listed().as_deref() {
                tags.push((*name, *value));
            }
        }
    }
    tags
}

fn spelling(value: Node<'_>) -> &str {
    value.as_str().unwrap_or(value.resolved().source())
}
