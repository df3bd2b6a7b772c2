//! Makes one schema out of two that must both hold.

use crdcheck_yaml::{Fragment, Kind, Node};

use crate::conflict::Conflict;
use crate::draft::{Draft, conflict, items, kind, same, text, within_width};
use crate::hoist::Hoist;

/// Adds `inner` to `outer`, with new keywords just before `place`. `Ok(false)` if the result is only near the truth.
pub fn merge<'a>(outer: &mut Draft<'a>, inner: Draft<'a>, place: &str, name: Option<&str>) -> Result<bool, Conflict> {
    within_width(outer.entries.len() + inner.entries.len())?;
    let mut is_exact = keeps_closed(outer, &inner) && keeps_closed(&inner, outer);
    let mut leftover = Draft::default();
    for (keyword, value) in inner.entries {
        let Some(own) = outer.get(&keyword).cloned() else {
            outer.set_before(place, &keyword, value);
            continue;
        };
        match &*keyword {
            _ if same(&own, &value) => {}
            "description" | "title" => outer.describe(text(&value).unwrap_or_default()),
            "default" | "example" | "externalDocs" | "nullable" => is_exact = false,
            "type" => {
                let narrower =
                    narrower_type(&own, &value).ok_or_else(|| conflict(name, "type", [Some(&own), Some(&value)]))?;
                outer.set("type", narrower.clone());
            }
            "allOf" | "required" | "x-kubernetes-validations" => {
                let mut all = items(&own);
                within_width(all.len() + items(&value).len())?;
                all.extend(items(&value).into_iter().filter(|new| !items(&own).iter().any(|old| same(old, new))));
                outer.set(&keyword, Fragment::List(all));
            }
            "properties" => {
                let (mut all, new) = (Draft::of(&own), Draft::of(&value));
                within_width(all.entries.len() + new.entries.len())?;
                for (field, schema) in new.entries {
                    let merged = match all.get(&field) {
                        Some(own) => merge_nested(own, &schema, Some(&field), &mut is_exact)?,
                        None => schema,
                    };
                    all.set(&field, merged);
                }
                outer.set("properties", all.into());
            }
            "items" | "additionalProperties" if kind(&own) == Kind::Map && kind(&value) == Kind::Map => {
                outer.set(&keyword, merge_nested(&own, &value, name, &mut is_exact)?);
            }
            "items" | "additionalProperties" => return Err(conflict(name, &keyword, [Some(&own), Some(&value)])),
            _ if keyword.starts_with("x-kubernetes-") => {
                return Err(conflict(name, &keyword, [Some(&own), Some(&value)]));
            }
            _ => leftover.set(&keyword, value),
        }
    }
    if !leftover.is_empty() {
        let mut hoist = Hoist::new();
        let mut rest = [leftover];
        hoist.lift(outer, &mut rest, place, name)?;
        let [rest] = rest;
        outer.append(place, "allOf", rest.into());
        is_exact &= hoist.is_exact;
    }
    Ok(is_exact)
}

fn merge_nested<'a>(
    own: &Fragment<'a>,
    other: &Fragment<'a>,
    name: Option<&str>,
    is_exact: &mut bool,
) -> Result<Fragment<'a>, Conflict> {
    let (mut merged, other) = (Draft::of(own), Draft::of(other));
    *is_exact &= merged.flag("nullable") == other.flag("nullable");
    *is_exact &= merge(&mut merged, other, "", name)?;
    Ok(merged.into())
}

/// What `closed` says of undeclared fields would no longer cover the fields that only `other` declares. An
/// `exclusiveMinimum: true` would likewise come to apply to another's `minimum`.
fn keeps_closed(closed: &Draft, other: &Draft) -> bool {
    let own = closed.map("properties");
    let is_open = !closed.has("additionalProperties") || closed.flag("additionalProperties") == Some(true);
    let shares_bound = |flag, bound| closed.flag(flag) == Some(true) && other.has(bound);
    (is_open || other.map("properties").entries.iter().all(|(name, _)| own.has(name)))
        && !shares_bound("exclusiveMinimum", "minimum")
        && !shares_bound("exclusiveMaximum", "maximum")
}

/// The one of two types whose values all have the other too.
fn narrower_type<'f, 'a>(a: &'f Fragment<'a>, b: &'f Fragment<'a>) -> Option<&'f Fragment<'a>> {
    let covers = |wide: &Fragment, narrow: &Fragment| {
        (text(wide), text(narrow)) == (Some("number"), Some("integer")) || items(wide).iter().any(|it| same(it, narrow))
    };
    covers(a, b).then_some(b).or(covers(b, a).then_some(a))
}

/// Merges branches that must all hold into `draft`, in the place of their junctor. `Ok(false)` if that is a guess.
pub fn unwrap<'a>(draft: &mut Draft<'a>, junctor: &str, branches: &[Node<'a>]) -> Result<bool, Conflict> {
    // A branch may have the same junctor again, so the place is held under a name that no keyword has.
    const HOLDER: &str = "\0";
    within_width(branches.len())?;
    draft.swap(junctor, HOLDER, Fragment::Null);
    let mut is_exact = true;
    for &branch in branches {
        is_exact &= merge(draft, Draft::of_node(branch), HOLDER, None)? && branch.get("default").is_none();
    }
    draft.remove(HOLDER);
    Ok(is_exact)
}
